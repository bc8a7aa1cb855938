"""The meanings that a column can have, and how a user's ``columns`` and ``shape`` are read."""

import re
from enum import StrEnum
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.club.records.layouts import Choice, Shape
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.spreadsheets.headings import Topic, heading_words, read_heading
from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.i18n import N_, _, one_of
from scorekeeper.notation.spelling import fold


class Role(StrEnum):
    IGNORE = "ignore"
    DATE = "date"
    SIDE = "side"
    """A name of one side. Two columns of the same side hold partners."""
    SURNAME = "surname"
    SCORE = "score"
    SIDES = "sides"
    SCORES = "scores"
    WINNER = "winner"
    """The winning side's names, or which of the numbered sides won."""
    LOSER = "loser"
    PLAYER = "player"
    """The scores of whoever the heading names."""
    NAMES = "names"
    ROUND = "round"
    DEALER = "dealer"
    ENDING = "ending"
    ABSENT = "absent"
    LEFT = "left"
    RULES = "rules"
    HOUSE_RULES = "house-rules"
    TARGET = "target"
    MAX_ROUNDS = "max-rounds"
    KEY = "key"


NUMBERED_ROLES = (Role.SIDE, Role.SCORE, Role.SURNAME)
DETAIL_ROLES = {
    Topic.ENDING: Role.ENDING,
    Topic.ABSENT: Role.ABSENT,
    Topic.LEFT: Role.LEFT,
    Topic.RULES: Role.RULES,
    Topic.HOUSE_RULES: Role.HOUSE_RULES,
    Topic.TARGET: Role.TARGET,
    Topic.MAX_ROUNDS: Role.MAX_ROUNDS,
    Topic.KEY: Role.KEY,
}
"""The columns that are known by their headings alone."""

_ROLE_OF_TOPIC = {
    **DETAIL_ROLES,
    **dict.fromkeys((Topic.PLAYER, Topic.SIDE, Topic.PARTNER), Role.SIDE),
    Topic.DATE: Role.DATE,
    Topic.SURNAME: Role.SURNAME,
    Topic.SCORE: Role.SCORE,
    Topic.WINNER: Role.WINNER,
    Topic.LOSER: Role.LOSER,
    Topic.ROUND: Role.ROUND,
    Topic.DEALER: Role.DEALER,
    Topic.UNUSED: Role.IGNORE,
}
_ROLE_LABELS = {
    Role.IGNORE: N_("Not read"),
    Role.DATE: N_("Date"),
    Role.SIDE: N_("Side {number}"),
    Role.SURNAME: N_("Surname {number}"),
    Role.SCORE: N_("Score {number}"),
    Role.SIDES: N_("Both sides"),
    Role.SCORES: N_("Both scores"),
    Role.WINNER: N_("Winner"),
    Role.LOSER: N_("Loser"),
    Role.PLAYER: N_("Scores of the name above"),
    Role.NAMES: N_("Names of the rows"),
    Role.ROUND: N_("Round"),
    Role.DEALER: N_("Dealer"),
    Role.ENDING: N_("Ending"),
    Role.ABSENT: N_("Who was absent"),
    Role.LEFT: N_("Who left"),
    Role.RULES: N_("Rules"),
    Role.HOUSE_RULES: N_("House rules"),
    Role.TARGET: N_("Target"),
    Role.MAX_ROUNDS: N_("Round limit"),
    Role.KEY: N_("Key of an export"),
}
_SHAPE_LABELS = {
    Shape.MATCHES: N_("A row for each match"),
    Shape.WINNERS: N_("A row for each match, with a winner and no scores"),
    Shape.PEOPLE: N_("A column for each person, and a row for each match"),
    Shape.CROSS: N_("A cross table"),
    Shape.SHEET: N_("The score sheet of one match, with a row for each round"),
}


class Meaning(NamedTuple):
    role: Role
    side: int | None = None

    def __str__(self) -> str:
        return f"{self.role}{self.side or ''}"

    def as_choice(self) -> Choice:
        return Choice(str(self), _(_ROLE_LABELS[self.role]).format(number=self.side))


Meanings = dict[int, Meaning]
"""The meanings of the columns that are read, by their position from 0."""

IGNORED = Meaning(Role.IGNORE)


def all_meanings(sides: int) -> list[Meaning]:
    """Return every meaning that a column can have, in a table of so many sides."""
    return [
        Meaning(role, side)
        for role in Role
        for side in (range(1, sides + 1) if role in NUMBERED_ROLES else [None])
    ]


def shape_choice(shape: Shape) -> Choice:
    return Choice(shape.value, _(_SHAPE_LABELS[shape]))


def read_shape(text: str) -> Shape:
    try:
        return Shape(fold(text.strip()))
    except ValueError:
        raise Unreadable(
            _("{text} is not a shape. Write {shapes}.").format(
                text=quoted(text), shapes=one_of(Shape)
            ),
            field="shape",
        ) from None


class GivenColumns(NamedTuple):
    """The user's ``columns``: ``date,side1,score1`` from the left, or ``C=side1,Notes=ignore``."""

    in_order: list[Meaning]
    by_name: dict[str, Meaning]

    @classmethod
    def read(cls, text: str) -> "GivenColumns":
        items = [item.rpartition("=") for item in re.split("[,;]", text)]
        return cls(
            [_read_meaning(word) for _name, equals, word in items if not equals],
            {name.strip(): _read_meaning(word) for name, equals, word in items if equals},
        )

    def applied_to(self, guessed: Meanings, header: Row) -> Meanings:
        """Return the meanings. A list from the left replaces the guess, and names amend it."""
        meanings = dict(enumerate(self.in_order)) or dict(guessed)
        for name, meaning in self.by_name.items():
            # A side may have two columns of names, and so may the winner and the loser.
            if meaning.role in (Role.DATE, Role.SCORE, Role.SCORES):
                meanings = {index: old for index, old in meanings.items() if old != meaning}
            meanings[_column_called(name, header)] = meaning
        return {index: meaning for index, meaning in meanings.items() if meaning != IGNORED}


def column_letter(index: int) -> str:
    """Return A for the first column and AA for the 27th."""
    more, last = divmod(index, 26)
    return (column_letter(more - 1) if more else "") + chr(ord("A") + last)


def _column_called(name: str, header: Row) -> int:
    for names in (header.cells, map(column_letter, range(26 * 27))):
        if name and fold(name) in (keys := list(map(fold, names))):
            return keys.index(fold(name))
    raise Unreadable(
        _("There is no column {name}. Write its letter or its heading.").format(name=quoted(name)),
        field="columns",
    )


def _read_meaning(text: str) -> Meaning:
    """Read a meaning by its own name, or by a heading that has it, such as ``Ομάδα 1``."""
    word = "-".join(heading_words(text))
    if word in ("", "skip"):
        return IGNORED
    if word in set(Role) - set(NUMBERED_ROLES):
        return Meaning(Role(word))
    topic, side = read_heading(text.strip())
    role = _ROLE_OF_TOPIC.get(topic) if topic else None
    if role and role not in NUMBERED_ROLES:
        return Meaning(role)
    if role and side and side <= limits.SIDES:
        return Meaning(role, side)
    raise Unreadable(
        _("{text} is not a meaning that a column can have. Write {meanings}.").format(
            text=quoted(text), meanings=one_of(all_meanings(sides=2))
        ),
        field="columns",
    )
