"""Bringing records in from files, and writing them out."""
