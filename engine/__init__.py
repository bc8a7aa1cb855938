"""What the rules say. Pure: no database, terminal, file, clock or wording."""
