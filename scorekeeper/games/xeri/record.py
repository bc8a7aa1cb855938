"""Writes a round out play by play, and reads the players of such a record."""

from collections.abc import Iterable, Sequence

from engine.cards import Card
from engine.xeri.claims import RoundClaim
from engine.xeri.play import Round
from engine.xeri.proofs import prove
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.games.interface import Proof
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, read_lineup, side_name
from scorekeeper.notation.spelling import fold


def read_players(text: str) -> tuple[str, ...]:
    """Return who sits in each seat. Two partnerships are seated alternately."""
    separator = "|" if "|" in text else "," if "," in text else None
    lineups = [read_lineup(name) for name in text.split(separator) if name.strip()]
    people = [fold(name) for lineup in lineups for name in lineup]
    if len(lineups) != 2 and not len(lineups) == len(people) == 4:
        raise Unreadable(
            _("{players} is not two players or four. Put commas between the names.").format(
                players=quoted(text)
            )
        )
    if len(set(people)) < len(people):
        raise Unreadable(_("{players} names someone twice.").format(players=quoted(text)))
    return _seated(lineups)


def side_names(players: Sequence[str]) -> tuple[str, str]:
    """Return the names of the side that leads and the side that deals."""
    return "+".join(players[0::2]), "+".join(players[1::2])


def proof_of(claim: RoundClaim, names: Sequence[str]) -> Proof:
    """Return a legal round for a claim that the check accepts."""
    dealer, game = prove(claim)
    players = _seated([tuple(names[side].split("+")) for side in (1 - dealer, dealer)])
    facts = {
        "dealer": names[dealer],
        "table": [card.code for card in game.opening],
        "plays": [card.code for card in game.order],
    }
    bottom = {"bottom": game.bottom.code} if game.bottom else {}
    return Proof(facts | bottom, record_of(game, players))


def record_of(game: Round, players: Sequence[str]) -> list[str]:
    """Write a round as the referee reads it, with one line of plays for each deal."""
    separator = " | " if any("," in name for name in players) else ", "
    # A # would begin a comment.
    lines = [f"players: {separator.join(players).replace('#', '♯')}"]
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
