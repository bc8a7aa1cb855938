"""What people type, read into values: names, cards, entries, dates and rule files."""
