"""Recomputes everything that the database caches, and reports what differs."""
