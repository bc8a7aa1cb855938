"""Reads the team names that a tournament's entrants may have, as in ``Aces: Maria+Eleni``."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import Ambiguous, quoted
from scorekeeper.i18n import _, one_of
from scorekeeper.notation.names import (
    Lineup,
    read_lineup,
    read_name,
    side_name,
    sides_called,
    unquoted,
)

Teams = Sequence[str | None]
"""The team name of each side in a list, or ``None`` for a side that has none."""


class Entrant(NamedTuple):
    lineup: Lineup
    team: str | None = None


def read_entrant(text: str) -> Entrant:
    team, colon, people = text.partition(":")
    if not colon:
        return Entrant(read_lineup(text))
    # Before a colon, an ampersand cannot join partners.
    return Entrant(read_lineup(people), read_name(unquoted(team.strip()), whole=True))


def with_team(name: str, team: str | None) -> str:
    """Write a side in full, as in ``Aces (Maria+Eleni)``."""
    return f"{team} ({name})" if team else name


def all_names(lineups: Sequence[Lineup], teams: Teams) -> list[Lineup]:
    """Return every name that each side answers to."""
    if not any(teams):
        return list(lineups)
    return [(*each, team) if team else each for each, team in zip(lineups, teams, strict=True)]


def people_meant(typed: str, lineups: Sequence[Lineup], teams: Teams) -> str:
    """Turn a team's name, or a part of one, into the name of its side. Leave other text alone."""
    found = sides_called(typed, all_names(lineups, teams)) if any(teams) else []
    if len(found) > 1:
        sides = (with_team(side_name(lineups[each]), teams[each]) for each in found)
        raise Ambiguous(
            _("{name} could be {sides}. Type more of the name.").format(
                name=quoted(typed), sides=one_of(sides)
            )
        )
    return side_name(lineups[found[0]]) if found else typed
