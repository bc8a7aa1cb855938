"""Reads a table's rows by its plan, with one reader for each shape."""
