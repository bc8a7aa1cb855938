"""Reads what follows the colon in a Last Card entry: ``out``, ``Kh 3s`` or ``blocked, 12``."""

from typing import NamedTuple

from engine.cards import Card, Rank
from scorekeeper.errors import Ambiguous, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.cards import (
    RANK_PLURALS,
    RANK_WORDS,
    number_rank,
    starts_card,
    take_card,
    take_ranks,
)
from scorekeeper.notation.words import (
    COMMA,
    NUMBER_WORDS,
    Word,
    Words,
    did_you_mean_word,
    spellings,
)

CARDS = spellings("card cards φύλλο φύλλα χαρτί χαρτιά κάρτα κάρτες fyllo fylla filla")

_OUT = spellings("out won wins βγήκε βγήκα έξω κέρδισε vgike bgike vgika")
_BLOCKED = spellings("blocked μπλοκ μπλόκο μπλόκαρε κόλλησε αδιέξοδο mplok blok")
POINTS = spellings("point points pt pts πόντος πόντοι πόντους pontoi pontous")
_FILLERS = spellings("total left σύνολο synolo") | {COMMA}
_SUGGESTED = "out blocked cards points total βγήκε μπλόκο φύλλα πόντοι"
_SMALL_COUNTS = frozenset("12345678")


class HandClaim(NamedTuple):
    """Holds one player's entry, which has been read but not yet checked."""

    out: bool = False
    blocked: bool = False
    cards: tuple[Card, ...] = ()
    size: int | None = None
    number: int | None = None
    ranks: tuple[Rank, ...] = ()
    """The cards that are given without their suits."""


def read_entry(text: str) -> HandClaim:
    words, claim = Words(text), HandClaim()
    lone_numbers: list[int] = []
    while words:
        if card := take_card(words):
            claim = claim._replace(cards=(*claim.cards, card))
        elif ranks := _take_counted_rank(words) or _take_unsuited(words):
            claim = claim._replace(ranks=(*claim.ranks, *ranks))
        elif words.peek().key.isdigit():
            claim = _with_number(claim, words, lone_numbers, text)
        elif words.take(_OUT):
            claim = claim._replace(out=True)
        elif words.take(_BLOCKED):
            claim = claim._replace(blocked=True)
        elif not words.take(_FILLERS):
            raise _unreadable(words.peek())
    claim = _with_lone_numbers(claim, lone_numbers, text)
    if claim == HandClaim():
        raise _unreadable(Word("", text, touches_previous=False))
    return claim


def _with_number(claim: HandClaim, words: Words, lone_numbers: list[int], text: str) -> HandClaim:
    """Read a number and its unit. One that may be a card is put aside in ``lone_numbers``."""
    total = words.take_sum()
    number = words.take_number() if total is None else total
    if number is None:
        raise _unreadable(words.peek())
    if words.take(CARDS):
        return claim._replace(size=_only(number, claim.size, text))
    if words.take(POINTS) or total is not None or not number_rank(number):
        return claim._replace(number=_only(number, claim.number, text))
    lone_numbers.append(number)
    return claim


def _with_lone_numbers(claim: HandClaim, numbers: list[int], text: str) -> HandClaim:
    """Take one number alone for the hand's points, and those of ``K 3`` or ``5 3`` for cards."""
    if claim.ranks or len(numbers) > 1:
        return claim._replace(ranks=(*claim.ranks, *map(Rank, numbers)))
    return claim._replace(number=_only(numbers[0], claim.number, text)) if numbers else claim


def _take_unsuited(words: Words) -> list[Rank]:
    """Read a card without its suit, unless the word is a number, as in ``two cards``."""
    is_number = words.peek().key in NUMBER_WORDS and words.peek(1).key in CARDS | POINTS
    return [] if is_number else take_ranks(words)


def _take_counted_rank(words: Words) -> list[Rank]:
    """Read a phrase such as ``2 kings``, ``two kings`` or ``a king``."""
    count, name = words.peek().key, words.peek(1).key
    number = int(count) if count in _SMALL_COUNTS else NUMBER_WORDS.get(count, 0)
    if not number or name not in (RANK_WORDS if number == 1 else RANK_PLURALS):
        return []
    words.skip()
    if starts_card(words):
        words.skip(-1)
        return []
    words.skip()
    return [RANK_WORDS[name]] * number


def _only(number: int, earlier: int | None, text: str) -> int:
    if earlier is not None:
        raise Ambiguous(
            _("{entry} has two numbers. Give their sum, or list the cards.").format(
                entry=quoted(text)
            )
        )
    return number


def _unreadable(word: Word) -> Unreadable:
    return Unreadable(
        _("{word} cannot be read. Write out, the cards left (K 3) or their points (13).").format(
            word=quoted(word.typed)
        ),
        did_you_mean_word(word, _SUGGESTED),
    )
