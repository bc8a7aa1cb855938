"""The refusal of arguments that do not go together."""

from scorekeeper.errors import Unreadable


class WrongArguments(Unreadable):
    """The arguments do not go together, or one that is needed is missing."""
