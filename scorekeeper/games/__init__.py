"""The games: for each, what is typed, how it scores, and how the rules are put into words."""
