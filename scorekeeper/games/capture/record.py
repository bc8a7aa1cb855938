"""Reads and writes what every capture game's record begins with: the players and the table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cards import Card
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, read_lineup, side_name
from scorekeeper.notation.spelling import fold


class Seats(NamedTuple):
    """Says who sits in each seat, and how many sides they make."""

    players: tuple[str, ...]
    sides: int

    @property
    def side_names(self) -> tuple[str, ...]:
        """The sides' names in playing order. The last one deals."""
        return tuple("+".join(self.players[side :: self.sides]) for side in range(self.sides))


def read_players(text: str, most_sides: int = 2, alone: bool = False) -> Seats:
    """Read who plays. Four are two partnerships, seated alternately, unless they play ``alone``."""
    separator = "|" if "|" in text else "," if "," in text else None
    lineups = [read_lineup(name) for name in text.split(separator) if name.strip()]
    people = [fold(name) for lineup in lineups for name in lineup]
    sides = len(lineups) if alone or len(lineups) != 4 else 2
    if not 2 <= sides <= most_sides or 2 < len(lineups) < len(people):
        if most_sides > 2:
            wording = _(
                "{players} is not two, three or four players. Put commas between the names."
            )
        elif alone and sides > 2:
            wording = _("These rules have two sides, so {players} cannot play each alone.")
        else:
            wording = _("{players} is not two players or four. Put commas between the names.")
        raise Unreadable(wording.format(players=quoted(text)))
    if len(set(people)) < len(people):
        raise Unreadable(_("{players} names someone twice.").format(players=quoted(text)))
    return Seats(_seated(lineups), sides)


def seated_for(names: Sequence[str], dealer: int) -> tuple[str, ...]:
    """Return who sits in each seat when this one of two sides deals."""
    return _seated([tuple(names[side].split("+")) for side in (1 - dealer, dealer)])


def opening_lines(players: Sequence[str], table: Iterable[Card], sides: int = 2) -> list[str]:
    separator = " | " if any("," in name for name in players) else ", "
    keyword = "alone" if sides == 4 else "players"
    # A # would begin a comment.
    return [f"{keyword}: {separator.join(players).replace('#', '♯')}", f"table: {codes(table)}"]


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def _seated(lineups: Sequence[Lineup]) -> tuple[str, ...]:
    if all(len(lineup) == 2 for lineup in lineups):
        return tuple(lineup[turn] for turn in (0, 1) for lineup in lineups)
    return tuple(map(side_name, lineups))
