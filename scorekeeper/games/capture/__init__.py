"""Reads, scores and explains what the capture games have in common. It is not a game itself."""
