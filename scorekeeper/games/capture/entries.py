"""Reads what follows the colon in a Xeri entry, in English or Greek."""

from enum import Enum, auto
from itertools import count
from typing import Any

from engine.capture.claims import SideClaim
from engine.capture.piles import Tally
from engine.cards import Card, Rank, Suit
from scorekeeper.errors import Ambiguous, Impossible, Unreadable, quoted
from scorekeeper.games.capture import vocabulary as known
from scorekeeper.games.capture.wording import ITEM_OF_RANK, RANK_ITEMS, counted
from scorekeeper.i18n import _
from scorekeeper.notation.cards import (
    RANK_PLURALS,
    RANK_WORDS,
    cards_with_suit_first,
    number_rank,
    starts_card,
    take_card,
    take_ranks,
)
from scorekeeper.notation.words import COMMA, NUMBER_WORDS, Words, did_you_mean_word


class ClubCounts(Enum):
    """Says which phrases give a number of clubs, and so are not a card."""

    NONE = auto()
    LABEL_FIRST = auto()
    """``clubs 8`` is a count, and so is ``11 clubs``, which cannot be a card."""
    ALL = auto()
    """``8 clubs`` is a count too."""


def read_entry(text: str, clubs: ClubCounts = ClubCounts.NONE) -> SideClaim:
    """Read one side's entry. Raises a refusal if it cannot be read or contradicts itself."""
    return _Reader(text, clubs).read()


class _Reader:
    def __init__(self, text: str, clubs: ClubCounts) -> None:
        self._text = text
        self._words = Words(text)
        self._club_counts = clubs
        self._items: dict[str, Any] = {}
        self._listed: list[Card] = []
        self._unsuited: list[Rank] = []
        self._lone_numbers: list[int] = []
        self._clash: tuple[str, int, int] | None = None
        self._jacks_touch_xeri = False
        self._aces_or_articles = 0
        """How often "a" stands before "most". It is an ace only in an entry that has a tally."""

    def read(self) -> SideClaim:
        readers = (
            self._filler,
            self._all_of_a_rank,
            self._clubs,
            self._card,
            self._count,
            self._ranks,
            self._phrase,
        )
        while self._words:
            self._note_unclear_xeri()
            if not any(reader() for reader in readers):
                raise self._unknown_word()
        self._place_lone_numbers()
        tally, items = self._tally(), self._items
        if "card_points" in items:
            self._set("points", items.pop("card_points"))
            items["points_without_bonus"] = True
        self._refuse_clash()
        if not (items or self._listed or tally):
            raise Unreadable(
                _("{entry} does not say what was taken.").format(entry=quoted(self._text)), _hint()
            )
        return SideClaim(listed=tuple(self._listed), tally=tally, **items)

    def _filler(self) -> bool:
        words = self._words
        joins_items = words.peek(-1).key.isalpha() and words.take({"+"})
        return joins_items or words.take(*known.WE_HAVE) or words.take(known.FILLERS)

    def _all_of_a_rank(self) -> bool:
        """Read ``all the aces`` or ``all four aces``."""
        words = self._words
        between = words.peek(1).key
        gap = 1 + (
            between in known.PLURAL_ARTICLE or between == "4" or NUMBER_WORDS.get(between) == 4
        )
        if words.peek().key not in known.ALL or words.peek(gap).key not in RANK_PLURALS:
            return False
        self._set(ITEM_OF_RANK[RANK_WORDS[words.peek(gap).key]], len(Suit))
        words.skip(gap + 1)
        return True

    def _clubs(self) -> bool:
        """Read a number of clubs, under rules that score them."""
        words = self._words
        if self._club_counts is ClubCounts.NONE:
            return False
        first, second = words.peek().key, words.peek(1).key
        if first in known.CLUB_WORDS and second.isdigit():
            # In "hearts 3, clubs 8" it is one card among others that are written the same way.
            if number_rank(second) and cards_with_suit_first(self._text) > 1:
                return False
            words.skip()
            number = self._take_number()
        elif second in known.CLUB_WORDS and (first.isdigit() or first in NUMBER_WORDS):
            if self._club_counts is not ClubCounts.ALL and starts_card(words):
                return False
            number = self._take_number()
            words.skip()
        else:
            return False
        self._set("clubs", number)
        return True

    def _card(self) -> bool:
        if card := take_card(self._words):
            self._listed.append(card)
        return card is not None

    def _count(self) -> bool:
        """Read an item that begins with its number."""
        words = self._words
        if (total := words.take_sum()) is not None:
            self._set(self._take_unit() or "total", total)
            words.take({"="})
            return True
        if words.peek().key in NUMBER_WORDS:
            return self._count_in_words()
        ends_a_list = words.peek().key == "10" and words.peek(1).key in known.ONE_XERI | {"j"}
        if (number := words.take_number()) is None:
            return False
        if words.peek().key in known.TOTAL and not self._number_stands_alone(1):
            words.skip()
            self._set("total", number)
        elif not (ends_a_list and self._has_unsuited_cards()) and (item := self._take_unit()):
            self._set(item, number)
        else:
            self._lone_numbers.append(number)
        return True

    def _count_in_words(self) -> bool:
        words = self._words
        number = NUMBER_WORDS[words.peek().key]
        words.skip()
        if item := self._take_unit(singular=number <= 1):
            self._set(item, number)
        else:
            words.skip(-1)
        return item is not None

    def _ranks(self) -> bool:
        """Read cards without suits, such as ``A``, ``king`` or ``AKQ``."""
        words = self._words
        word, after = words.peek().key, words.peek(1).key
        if word in known.JACK and after in known.XERIS | {"-"}:
            return False
        if word == "a" and self._comes_before_most():
            self._aces_or_articles += 1
            words.skip()
            return True
        ranks = take_ranks(words)
        self._unsuited += ranks
        return bool(ranks)

    def _comes_before_most(self) -> bool:
        keys = (self._words.peek(ahead).key for ahead in count())
        return next(key for key in keys if key not in known.ARTICLE) in known.MOST

    def _phrase(self) -> bool:
        """Read an item that begins with a word."""
        words = self._words
        while words.peek().key in known.ARTICLE and any(
            words.peek(1).key in keys for keys in (known.ARTICLE, known.MOST, known.FEWER)
        ):
            words.skip()
        if flag := self._take_one_of(known.FLAGS):
            self._items[flag] = True
            return True
        first = words.peek()
        singular = first.key in known.ONE_XERI or words.peek(1).key in known.ONE_XERI
        item = "total" if words.take(known.TOTAL) else self._take_unit()
        if item is None:
            return False
        if singular and item.endswith("xeris") and not self._ends_on_a_digit():
            self._set(item, 1)
        elif (number := self._trailing_number(item)) is not None:
            self._set(item, number)
        else:
            raise Unreadable(
                _("{word} needs its number in {entry}.").format(
                    word=quoted(first.typed), entry=quoted(self._text)
                ),
                _hint(),
            )
        return True

    def _take_number(self) -> int:
        words = self._words
        if (number := words.take_number()) is None:
            if (number := NUMBER_WORDS.get(words.peek().key)) is None:
                raise self._unknown_word()
            words.skip()
        return number

    def _take_unit(self, singular: bool = True) -> str | None:
        """Read the words that say what a number counts. ``singular`` allows ``ace`` for aces."""
        words = self._words
        if item := self._take_one_of(known.UNITS):
            return item
        word = words.peek().key
        if word not in RANK_PLURALS:
            # In "26 ace of hearts" and "26 two xeris", the word begins the next item.
            is_number = word in NUMBER_WORDS and words.peek(1).key in known.AFTER_A_COUNT
            if not singular or word not in RANK_WORDS or is_number or starts_card(words):
                return None
        words.skip()
        return ITEM_OF_RANK[RANK_WORDS[word]]

    def _trailing_number(self, item: str) -> int | None:
        words = self._words
        words.take({"="})
        if (number := words.take_sum()) is None:
            number = words.take_number()
        if item == "total" and not self._number_stands_alone(1):
            words.take(known.POINTS)
        return number

    def _number_stands_alone(self, ahead: int) -> bool:
        number, after = self._words.peek(ahead), self._words.peek(ahead + 1)
        is_counted = after.key in known.AFTER_A_COUNT | known.FACES | RANK_PLURALS
        return number.key.isdigit() and not (is_counted or after.touches_previous)

    def _take_one_of(self, phrases: known.Phrases) -> str | None:
        key = self._words.peek().key
        for item, phrase in phrases:
            if key in phrase[0] and self._words.take(*phrase):
                return item
        return None

    def _ends_on_a_digit(self) -> bool:
        """Tell whether one digit ends the item. ``xeri 2`` is a count, as no xeri totals 2."""
        key = self._words.peek().key
        return len(key) == 1 and key.isdigit() and self._words.peek(1).key in (COMMA, "")

    def _has_unsuited_cards(self) -> bool:
        return bool(self._unsuited) or Rank.TEN in self._lone_numbers

    def _note_unclear_xeri(self) -> None:
        """Watch for ``K J xeri``, ``K A xeri`` and ``2 jacks xeri``, where a card may be meant."""
        before, word, after, last = (self._words.peek(ahead).key for ahead in range(-1, 3))
        ends_a_list = self._unsuited and before != COMMA and word in ("a", "j")
        counts_jacks = after in known.JACK & RANK_PLURALS and last in known.ONE_XERI
        self._jacks_touch_xeri |= counts_jacks or bool(ends_a_list and after in known.XERIS)

    def _set(self, item: str, number: int) -> None:
        # Xeris are counted as they happen, so a second mention may be one more or the same again.
        if number and item.endswith("xeris") and self._items.get(item) == number:
            raise Ambiguous(
                _("{entry} says xeri more than once. Give the number, as in {example}.").format(
                    entry=quoted(self._text), example=quoted(counted(item, 2 * number))
                )
            )
        if (earlier := self._items.setdefault(item, number)) != number:
            self._clash = item, earlier, number

    def _place_lone_numbers(self) -> None:
        """Take numbers among cards without suits for cards, and one other number for the total."""
        numbers = self._lone_numbers
        if self._unsuited or numbers.count(Rank.TEN) > 1:
            self._unsuited += filter(None, map(number_rank, numbers))
            numbers = [number for number in numbers if not number_rank(number)]
        if len(numbers) > 1:
            raise Ambiguous(
                _("{entry} does not say what its numbers count.").format(entry=quoted(self._text)),
                _hint(),
            )
        for number in numbers:
            self._set("total", number)

    def _tally(self) -> Tally | None:
        items = self._items
        counts = {rank: items.pop(item) for item, rank in RANK_ITEMS.items() if item in items}
        faces = items.pop("faces", None)
        if not (counts or self._unsuited) and faces is None:
            return None
        self._unsuited += [Rank.ACE] * self._aces_or_articles
        if self._jacks_touch_xeri:
            raise Ambiguous(
                _("{entry} could be read in two ways. Put a comma before the xeris.").format(
                    entry=quoted(self._text)
                )
            )
        for rank in counts.keys() & self._unsuited:
            raise Ambiguous(
                _("{entry} gives both {first} and {second}. Keep the right one.").format(
                    entry=quoted(self._text),
                    first=counted(ITEM_OF_RANK[rank], counts[rank]),
                    second=" ".join([rank.code] * self._unsuited.count(rank)),
                )
            )
        return Tally(tuple(counts.items()), faces, tuple(sorted(self._unsuited)))

    def _refuse_clash(self) -> None:
        if self._clash:
            item, first, second = self._clash
            raise Impossible(
                _("{entry} gives both {first} and {second}. Keep the right one.").format(
                    entry=quoted(self._text),
                    first=counted(item, first),
                    second=counted(item, second),
                )
            )

    def _unknown_word(self) -> Unreadable:
        word = self._words.peek()
        return Unreadable(
            _("{word} cannot be read in {entry}.").format(
                word=quoted(word.typed), entry=quoted(self._text)
            ),
            did_you_mean_word(word, *known.SUGGESTED) or _hint(),
        )


def _hint() -> str:
    return _(
        'Write it like "the cards, 2 aces, 7 faces, good ten, 1 xeri" or "28 cards, 13 points".'
    )
