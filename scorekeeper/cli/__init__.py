"""The command line. Each command reads its arguments, calls the club and picks a view."""
