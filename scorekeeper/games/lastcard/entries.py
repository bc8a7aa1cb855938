"""Reads what follows the colon in a Last Card entry: ``out``, ``Kh 3s`` or ``blocked, 12``."""

from typing import NamedTuple

from engine.cards import Card
from scorekeeper.errors import Ambiguous, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.cards import take_card
from scorekeeper.notation.spelling import did_you_mean
from scorekeeper.notation.words import COMMA, Words, spellings

CARDS = spellings("card cards φύλλο φύλλα χαρτί χαρτιά κάρτα κάρτες fyllo fylla filla")

_OUT = spellings("out won wins βγήκε βγήκα έξω κέρδισε vgike bgike vgika")
_BLOCKED = spellings("blocked μπλοκ μπλόκο μπλόκαρε κόλλησε αδιέξοδο mplok blok")
POINTS = spellings("point points pt pts πόντος πόντοι πόντους pontoi pontous")
_FILLERS = spellings("total left σύνολο synolo") | {COMMA}
_SUGGESTED = ("out", "blocked", "cards", "points", "total", "βγήκε", "μπλόκο", "φύλλα", "πόντοι")


class HandClaim(NamedTuple):
    """Holds one player's entry, which has been read but not yet checked."""

    out: bool = False
    blocked: bool = False
    cards: tuple[Card, ...] = ()
    size: int | None = None
    number: int | None = None


def read_entry(text: str) -> HandClaim:
    words, claim = Words(text), HandClaim()
    while words:
        if card := take_card(words):
            claim = claim._replace(cards=(*claim.cards, card))
        elif (number := words.take_number()) is not None:
            if words.take(CARDS):
                claim = claim._replace(size=_only(number, claim.size, text))
            else:
                words.take(POINTS)
                claim = claim._replace(number=_only(number, claim.number, text))
        elif words.take(_OUT):
            claim = claim._replace(out=True)
        elif words.take(_BLOCKED):
            claim = claim._replace(blocked=True)
        elif not words.take(_FILLERS):
            raise _unreadable(words.peek().typed)
    if claim == HandClaim():
        raise _unreadable(text)
    return claim


def _only(number: int, earlier: int | None, text: str) -> int:
    if earlier is not None:
        raise Ambiguous(
            _("{entry} has two numbers. Give their sum, or the cards with their suits.").format(
                entry=quoted(text)
            )
        )
    return number


def _unreadable(typed: str) -> Unreadable:
    return Unreadable(
        _("{word} cannot be read. Write out, the cards left (Kh 3s) or their points (13).").format(
            word=quoted(typed)
        ),
        did_you_mean(typed, _SUGGESTED),
    )
