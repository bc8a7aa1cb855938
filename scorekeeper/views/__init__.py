"""Results, laid out: as JSON, in a terminal, and as pages."""
