"""Tournaments. The engine derives each from its stored draw and its matches' outcomes."""
