"""Xeri: its rules, its play, and which results a round can have."""
