"""Reads what people type: names, cards, entries, dates and rule files."""
