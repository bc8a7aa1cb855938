"""Xeri and its relatives: what is typed, and how the rules are put into words."""
