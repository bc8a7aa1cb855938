"""Results as HTML. Paper and the live pages share the same parts and the same style."""
