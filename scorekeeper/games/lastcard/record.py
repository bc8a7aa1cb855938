"""Reads the moves and hands in a referee's record, in English or Greek."""

from typing import NamedTuple

from engine.cards import Card
from engine.lastcard.moves import Draw, Leave, Move, Pass, Play
from engine.lastcard.position import Pile, unseen
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.games.lastcard.entries import CARDS, POINTS
from scorekeeper.i18n import _
from scorekeeper.notation.cards import read_cards, take_card, take_suit
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.words import COMMA, Words, spellings

PLAYERS = spellings("players παίκτες παίχτες paiktes paixtes")
TOP = spellings("top πάνω επάνω κορυφή pano")
HOLDS = spellings("holds has κρατά κρατάει έχει krata krataei")

_DRAW = spellings("draw draws τραβώ τραβάω τραβά τραβάει τράβηξε travao travaei")
_PASS = spellings("pass passes πάσο paso")
_LEAVE = spellings("leave leaves left φεύγει φεύγω έφυγε αποχωρεί fevgei feugei")
_LAST = spellings("last τελευταίο τελευταία teleftaio teleutaio")
_FILLERS = spellings("naming names ζητά ζητάει ζητάω") | {COMMA}
_SUGGESTED = (
    "draw",
    "pass",
    "leaves",
    "last card",
    "clubs",
    "diamonds",
    "hearts",
    "spades",
    "τραβάω",
    "πάσο",
)


class TypedMove(NamedTuple):
    move: Move
    drawn: int | None = None
    """The number in ``draw 2``."""


def read_move(text: str) -> TypedMove:
    words = Words(text)
    if (leaves := words.take(_LEAVE)) or words.take(_PASS):
        if words:
            raise _unreadable(words.peek().typed)
        return TypedMove(Leave() if leaves else Pass())
    if not words.take(_DRAW):
        return TypedMove(_read_play(words, text))
    # In "draw 3h" the number is a rank.
    counted = words.peek(1).key in CARDS | {COMMA, ""}
    drawn = words.take_number() if counted else None
    words.take(CARDS)
    words.take({COMMA})
    return TypedMove(Draw(_read_play(words, text) if words else None), drawn)


def read_leaver(line: str) -> str | None:
    """Return the name in a line such as ``Ben leaves``, or ``None`` for any other line."""
    name, _space, last = line.rpartition(" ")
    return name if name and fold(last) in _LEAVE else None


def read_hand(text: str) -> Pile:
    """Read a hand that is given by its size or by its cards."""
    words = Words(text)
    size = words.take_number()
    words.take(CARDS)
    return tuple(read_cards(text)) if size is None or words else unseen(size)


def read_worth(text: str) -> int | None:
    """Return the number in a text such as ``13 points``, or ``None`` for any other text."""
    words = Words(text)
    points = words.take_number()
    return points if words.take(POINTS) and not words else None


def _read_play(words: Words, text: str) -> Play:
    cards: list[Card] = []
    suit, calls = None, False
    while words:
        if card := take_card(words):
            cards.append(card)
        elif words.take(_LAST, CARDS) or words.take(_LAST):
            calls = True
        elif suit is None and (named := take_suit(words)):
            suit = named
        elif not words.take(_FILLERS):
            raise _unreadable(words.peek().typed)
    if not cards:
        raise Unreadable(
            _("{move} names no card. Put the cards first, as in: As, diamonds, last card.").format(
                move=quoted(text)
            )
        )
    return Play(tuple(cards), suit, calls)


def _unreadable(typed: str) -> Unreadable:
    return Unreadable(
        _("{word} cannot be read here. Write the cards played (5h 6h), or draw.").format(
            word=quoted(typed)
        ),
        did_you_mean(typed, _SUGGESTED),
    )
