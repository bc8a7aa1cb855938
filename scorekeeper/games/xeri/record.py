"""Writes a round out play by play."""

from collections.abc import Sequence

from engine.xeri.claims import XeriClaim
from engine.xeri.play import Round
from engine.xeri.proofs import prove
from scorekeeper.games.capture.record import codes, opening_lines, seated_for
from scorekeeper.games.interface import Proof


def proof_of(claim: XeriClaim, names: Sequence[str]) -> Proof:
    """Return a legal round for a claim that the check accepts."""
    dealer, game = prove(claim)
    return proof_from(game, seated_for(names, dealer), names[dealer])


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
    lines = opening_lines(players, game.opening, game.sides)
    if game.bottom:
        lines.append(f"bottom: {game.bottom.code}")
    plays, dealt = game.order, game.seats * game.rules.hand_size
    return lines + [f"plays: {codes(plays[at : at + dealt])}" for at in range(0, len(plays), dealt)]
