"""A scorekeeper, referee and tournament service for Xeri and Last Card."""

__version__ = "1.1.0"
