"""Works out a table's shape and the meaning of each column. ``detection`` is the way in."""
