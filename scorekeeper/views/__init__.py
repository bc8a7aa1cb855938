"""Lays out the club's records as JSON, as terminal output and as pages."""
