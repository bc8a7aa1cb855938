"""Reads and writes the moves in a record of Diloti or Kontsina."""

from collections.abc import Sequence

from engine.cards import Card
from engine.sums.claims import SumClaim
from engine.sums.play import Round
from engine.sums.proofs import prove
from engine.sums.table import Move
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.games.capture.record import codes, opening_lines, seated_for
from scorekeeper.games.capture.scoring import no_proof_found
from scorekeeper.games.interface import Facts, Proof
from scorekeeper.i18n import _
from scorekeeper.notation.cards import take_card
from scorekeeper.notation.words import COMMA, Words, spellings

_TAKES = spellings("takes take captures παίρνει πιάνει μαζεύει pairnei pernei")
_DECLARES = spellings("declares declare raises δηλώνει ανεβάζει dilonei dhlwnei")
_WITH = spellings("with με me")
_BETWEEN_CARDS = spellings("and και kai") | {COMMA, "+"}


def read_move(text: str) -> Move:
    """Read ``3h``, ``9s takes 2d 7d`` or ``2d declares 9 with 7d``."""
    words = Words(text)
    card = take_card(words)
    if card and not words:
        return Move(card)
    if card and words.take(_TAKES):
        return Move(card, _take_cards(words, text))
    if card and words.take(_DECLARES) and (value := words.take_number()) is not None:
        words.take(_WITH)
        return Move(card, _take_cards(words, text), value)
    raise _not_a_move(text)


def _take_cards(words: Words, text: str) -> tuple[Card, ...]:
    cards = []
    while words:
        if card := take_card(words):
            cards.append(card)
        elif not words.take(_BETWEEN_CARDS):
            raise Unreadable(
                _("{word} is not a card. Write cards as Ah, 10d or K♠.").format(
                    word=quoted(words.peek().typed)
                )
            )
    if not cards:
        raise _not_a_move(text)
    return tuple(cards)


def _not_a_move(text: str) -> Unreadable:
    return Unreadable(
        _(
            '{line} is not a move. Write one to a line, as "3h", "9s takes 2d 7d" or '
            '"2d declares 9 with 7d".'
        ).format(line=quoted(text))
    )


def write_move(move: Move) -> str:
    if move.declares is not None:
        return f"{move.card.code} declares {move.declares} with {codes(move.touched)}"
    return f"{move.card.code} takes {codes(move.touched)}" if move.touched else move.card.code


def record_of(game: Round, players: Sequence[str]) -> list[str]:
    """Write a round as the referee reads it."""
    names = [name.replace("#", "♯") for name in players]  # A # would begin a comment.
    moves = [f"{names[play.seat]}: {write_move(play.move)}" for play in game.plays]
    return opening_lines(players, game.opening) + moves


def proof_of(claim: SumClaim, names: Sequence[str]) -> Proof:
    """Return a legal round for a claim that the check accepts."""
    if (found := prove(claim)) is None:
        raise no_proof_found()
    dealer, game = found
    facts: Facts = {
        "dealer": names[dealer],
        "table": [card.code for card in game.opening],
        "plays": [write_move(play.move) for play in game.plays],
    }
    return Proof(facts, record_of(game, seated_for(names, dealer)))
