"""Finds the names that a file seems to spell in two ways."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sqlmodel import Session

from scorekeeper.club.sheets import player_lookup
from scorekeeper.notation.names import Lineup
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Notice

_RARE = 2
"""A name in more results than this is taken to be meant."""


def typo_warnings(session: Session, results_of: Mapping[Lineup, int]) -> Iterator[Notice]:
    """Warn of each new name that the file has rarely, and that is close to one it has often."""
    uses, names = Counter[str](), dict[str, str]()
    for lineup, count in results_of.items():
        for name in lineup:
            uses[fold(name)] += count
            names.setdefault(fold(name), name)
    rare = {key: name for key, name in names.items() if uses[key] <= _RARE}
    usual = {key: name for key, name in names.items() if key not in rare}
    if rare and usual:
        is_known = player_lookup.known_names(session)
        new = {key: name for key, name in rare.items() if not is_known(name)}
        yield from player_lookup.similar_name_warnings(new, usual)
