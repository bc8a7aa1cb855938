"""Last Card: its rules, a round play by play, and what the hands left over are worth."""
