"""The root of the engine's errors."""


class RuleError(Exception):
    """Something the rules forbid. Subclasses carry the facts, and the caller words them."""
