"""One stored match and its score sheet. Nothing here knows about tournaments."""
