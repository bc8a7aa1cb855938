"""Reads and writes CSV files and workbooks.

An import takes four steps:

1. ``file_formats`` opens the file as tables of text.
2. ``shapes`` works out each table's shape and what each column means, and makes a ``Plan``.
3. ``readers`` follows the plan, and turns every row into a result, a bad row or a skipped row.
4. ``importing`` hands those rows to the club, which checks and stores them.
"""
