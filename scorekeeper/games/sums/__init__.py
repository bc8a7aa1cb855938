"""Diloti and Kontsina, the games in which a card captures others that add up to it."""
