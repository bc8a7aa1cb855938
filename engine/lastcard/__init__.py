"""The rules of Last Card, its play, and the scoring of the hands left at the end of a round."""
