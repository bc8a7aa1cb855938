"""Reads people's names and the sides that they form, such as ``Maria`` or ``Maria+Eleni``."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import permutations

from scorekeeper import limits
from scorekeeper.errors import Ambiguous, NotFound, OverLimit, Unreadable, quoted
from scorekeeper.i18n import _, all_of, one_of
from scorekeeper.notation.spelling import did_you_mean, fold

Lineup = tuple[str, ...]
"""The one or two people of a side."""

# Control characters, line breaks, lone surrogates and the marks that reverse a line's direction.
_FORBIDDEN = re.compile(
    r"[:|+&\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def read_name(text: str) -> str:
    text = text.strip()
    if len(text) > limits.NAME_CHARACTERS:
        raise OverLimit(
            _("The name {name} is longer than {limit} characters.").format(
                name=quoted(text), limit=limits.NAME_CHARACTERS
            )
        )
    if _FORBIDDEN.search(text):
        raise Unreadable(
            _(
                "{name} cannot be a name. A name may not contain : | + & or control characters."
            ).format(name=quoted(text))
        )
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not fold(name).strip():
        raise Unreadable(_("A name is missing."))
    return name


def read_lineup(text: str) -> Lineup:
    people = tuple(read_name(part) for part in re.split("[+&]", text))
    if len(people) > 2:
        raise Unreadable(
            _("{side} names more than two people. A side is one player or two partners.").format(
                side=quoted(text)
            )
        )
    return people


def side_name(lineup: Lineup) -> str:
    return "+".join(lineup)


def sides_called(typed: str, lineups: Sequence[Lineup], prefixes: bool = True) -> list[int]:
    """The sides that answer to either partner, both, or a prefix. An exact name wins."""
    keys = [fold(name) for name in read_lineup(typed)]
    folded = [[fold(name) for name in lineup] for lineup in lineups]
    for fits in (str.__eq__, str.startswith) if prefixes else (str.__eq__,):
        found = [
            index
            for index, people in enumerate(folded)
            if any(all(map(fits, order, keys)) for order in permutations(people, len(keys)))
        ]
        if found:
            return found
    return []


def find_side(typed: str, lineups: Sequence[Lineup]) -> int:
    found = sides_called(typed, lineups)
    if len(found) == 1:
        return found[0]
    if found:
        raise Ambiguous(
            _("{name} could be {sides}. Type more of the name.").format(
                name=quoted(typed), sides=one_of(side_name(lineups[index]) for index in found)
            )
        )
    raise NotFound(
        _("{name} is not at this table: the sides are {sides}.").format(
            name=quoted(typed), sides=all_of(map(side_name, lineups))
        ),
        did_you_mean(typed, [name for lineup in lineups for name in lineup]),
    )
