"""Stores the results and score sheets that were read from spreadsheets."""
