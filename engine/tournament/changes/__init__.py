"""The changes that an organiser can make. Each checks a tournament and returns its new facts."""
