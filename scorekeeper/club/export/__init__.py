"""Writes a whole club as the JSON export's records, and loads such records back."""
