"""Writes a round out play by play, and reads the players of such a record."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cards import Card
from engine.xeri.claims import RoundClaim
from engine.xeri.play import Round
from engine.xeri.proofs import prove
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.games.interface import Proof
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, read_lineup, side_name
from scorekeeper.notation.spelling import fold


class Table(NamedTuple):
    """Says who sits in each seat, and how many sides they make."""

    players: tuple[str, ...]
    sides: int

    @property
    def side_names(self) -> tuple[str, ...]:
        """The sides' names in playing order. The last one deals."""
        return tuple("+".join(self.players[side :: self.sides]) for side in range(self.sides))


def read_players(text: str, most_sides: int = 2, alone: bool = False) -> Table:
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
    return Table(_seated(lineups), sides)


def proof_of(claim: RoundClaim, names: Sequence[str]) -> Proof:
    """Return a legal round for a claim that the check accepts."""
    dealer, game = prove(claim)
    players = _seated([tuple(names[side].split("+")) for side in (1 - dealer, dealer)])
    return proof_from(game, players, names[dealer])


def proof_from(game: Round, players: Sequence[str], dealer: str) -> Proof:
    facts = {
        "dealer": dealer,
        "table": [card.code for card in game.opening],
        "plays": [card.code for card in game.order],
    }
    bottom = {"bottom": game.bottom.code} if game.bottom else {}
    seating = {"players": list(players)} if game.sides > 2 else {}
    return Proof(facts | bottom | seating, record_of(game, players))


def record_of(game: Round, players: Sequence[str]) -> list[str]:
    """Write a round as the referee reads it, with one line of plays for each deal."""
    separator = " | " if any("," in name for name in players) else ", "
    keyword = "alone" if game.sides == 4 else "players"
    # A # would begin a comment.
    lines = [f"{keyword}: {separator.join(players).replace('#', '♯')}"]
    lines.append(f"table: {codes(game.opening)}")
    if game.bottom:
        lines.append(f"bottom: {game.bottom.code}")
    plays, dealt = game.order, game.seats * game.rules.hand_size
    return lines + [f"plays: {codes(plays[at : at + dealt])}" for at in range(0, len(plays), dealt)]


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def _seated(lineups: Sequence[Lineup]) -> tuple[str, ...]:
    if all(len(lineup) == 2 for lineup in lineups):
        return tuple(lineup[turn] for turn in (0, 1) for lineup in lineups)
    return tuple(map(side_name, lineups))
