"""Last Card: its rule files, its entries, its referee, and all of them in words."""
