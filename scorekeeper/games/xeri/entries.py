"""Reads what follows the colon in a Xeri entry, in English or Greek."""

from collections.abc import Container
from typing import Any

from engine.cards import Card
from engine.xeri.claims import SideClaim
from scorekeeper.errors import Ambiguous, Impossible, Unreadable, quoted
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.cards import take_card
from scorekeeper.notation.spelling import did_you_mean
from scorekeeper.notation.words import COMMA, Words, spellings

_CARDS_WORDS = (
    "cards card χαρτιά χαρτί φύλλα φύλλο κάρτες κάρτα "
    "xartia hartia chartia xarti fylla filla fyllo kartes"
)
_POINTS_WORDS = "points point pts pt πόντοι πόντος πόντους πόντο pontoi pontos pontous ponto ponti"
_XERI_WORDS = "xeri ξερή kseri pişti"
_XERIS_WORDS = "xeris ξερές xeres kseres kseris piştis"
_TOTAL_WORDS = "total σύνολο synolo sinolo sunolo"
_SPLIT_WORDS = "split κομμένα kommena"
_USUAL_WORDS = "cards points xeri xeris total split χαρτιά φύλλα πόντοι ξερή ξερές σύνολο κομμένα"
_MOST_WORDS = "most περισσότερα πολλά perissotera polla"

_CARDS = spellings(_CARDS_WORDS)
_POINTS = spellings(_POINTS_WORDS)
_ONE_XERI = spellings(_XERI_WORDS)
_XERIS = _ONE_XERI | spellings(_XERIS_WORDS)
_TOTAL = spellings(_TOTAL_WORDS)
_SPLIT = spellings(_SPLIT_WORDS)
_MOST = spellings(_MOST_WORDS)
_CLUBS = spellings("clubs ♣ σπαθιά τριφύλλια spathia spa8ia")
_JACK = spellings("jack jacks j βαλέ βαλές βαλέδες φάντη vale vales valedes bale bales fanti")
_WITH = spellings("with με me")
_ARTICLE = spellings("a the τα τον πιο ta ton pio")
_JOINERS = _WITH | spellings("and και kai pile μπάζα") | {COMMA}

_NUMBER_WORDS = {
    word: number
    for number, words in enumerate(
        (
            "no zero καμία καμιά κανένα κανένας μηδέν χωρίς kamia kanena",
            "a one μία μια ένα ένας mia ena",
            "two δύο dyo dio duo",
            "three τρεις τρία treis tris tria",
            "four τέσσερις τέσσερα tesseris tessera",
            "five πέντε pente",
            "six έξι exi eksi",
            "seven επτά εφτά epta efta",
            "eight οκτώ οχτώ okto oxto",
            "nine εννέα εννιά ennea ennia",
            "ten δέκα deka",
        )
    )
    for word in spellings(words)
}

_Phrase = tuple[Container[str], ...]

# Longer phrases stand before those that they begin with.
_UNITS: tuple[tuple[str, _Phrase], ...] = (
    ("cards", (_CARDS,)),
    ("points", (_POINTS,)),
    ("jack_xeris", (_JACK, _XERIS)),
    ("jack_xeris", (_JACK, {"-"}, _XERIS)),
    ("jack_xeris", (_XERIS, _WITH, _JACK)),
    ("jack_xeris", (_XERIS, _WITH, _ARTICLE, _JACK)),
    ("xeris", (_XERIS,)),
)
_FLAGS: tuple[tuple[str, _Phrase], ...] = (
    ("most_cards", (_MOST, _CARDS)),
    ("most_clubs", (_MOST, _CLUBS)),
    ("split", (_SPLIT, _CARDS)),
    ("split", (_SPLIT,)),
    ("split", (_CARDS, _SPLIT)),
)
_AFTER_A_COUNT = _CARDS | _POINTS | _XERIS | _JACK


def read_entry(text: str) -> SideClaim:
    return _Reader(text).read()


def counted(item: str, number: int) -> str:
    """Write a figure as an entry would give it. ``item`` is a field of ``SideClaim``."""
    match item:
        case "cards":
            pattern = ngettext("{number} card", "{number} cards", number)
        case "points":
            pattern = ngettext("{number} point", "{number} points", number)
        case "xeris":
            pattern = ngettext("{number} xeri", "{number} xeris", number)
        case "jack_xeris":
            pattern = ngettext("{number} jack xeri", "{number} jack xeris", number)
        case _:
            pattern = _("total {number}")
    return pattern.format(number=number)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._words = Words(text)
        self._items: dict[str, Any] = {}
        self._listed: list[Card] = []
        self._lone_numbers: list[int] = []
        self._clash: tuple[str, int, int] | None = None

    def read(self) -> SideClaim:
        words = self._words
        while words:
            if not (words.take(_JOINERS) or self._card() or self._count() or self._phrase()):
                raise self._unknown_word()
        self._take_lone_number()
        self._refuse_clash()
        if not self._items and not self._listed:
            raise Unreadable(
                _("{entry} does not say what was taken.").format(entry=quoted(self._text)), _hint()
            )
        return SideClaim(listed=tuple(self._listed), **self._items)

    def _card(self) -> bool:
        if card := take_card(self._words):
            self._listed.append(card)
        return card is not None

    def _count(self) -> bool:
        """Read an item that begins with its number."""
        words = self._words
        number = words.take_number()
        if number is None:
            if words.peek().key not in _NUMBER_WORDS or words.peek(1).key not in _AFTER_A_COUNT:
                return False
            number = _NUMBER_WORDS[words.peek().key]
            words.skip()
            if not (item := self._take_one_of(_UNITS)):
                raise self._unknown_word()
        elif words.peek().key in _TOTAL and not self._number_stands_alone(1):
            words.skip()
            item = "total"
        elif not (item := self._take_one_of(_UNITS)):
            self._lone_numbers.append(number)
            return True
        self._set(item, number)
        return True

    def _phrase(self) -> bool:
        """Read an item that begins with a word."""
        words = self._words
        while words.peek().key in _ARTICLE and words.peek(1).key in _ARTICLE | _MOST:
            words.skip()
        if flag := self._take_one_of(_FLAGS):
            self._items[flag] = True
            return True
        first = words.peek()
        singular = first.key in _ONE_XERI or words.peek(1).key in _ONE_XERI
        item = "total" if words.take(_TOTAL) else self._take_one_of(_UNITS)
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

    def _trailing_number(self, item: str) -> int | None:
        words = self._words
        words.take({"="})
        number = words.take_number()
        if item == "total" and not self._number_stands_alone(1):
            words.take(_POINTS)
        return number

    def _number_stands_alone(self, ahead: int) -> bool:
        number, after = self._words.peek(ahead), self._words.peek(ahead + 1)
        return number.key.isdigit() and not (after.key in _AFTER_A_COUNT or after.touches_previous)

    def _take_one_of(self, phrases: tuple[tuple[str, _Phrase], ...]) -> str | None:
        key = self._words.peek().key
        for item, phrase in phrases:
            if key in phrase[0] and self._words.take(*phrase):
                return item
        return None

    def _ends_on_a_digit(self) -> bool:
        """Tell whether one digit ends the item. ``xeri 2`` is a count, as no xeri totals 2."""
        key = self._words.peek().key
        return len(key) == 1 and key.isdigit() and self._words.peek(1).key in (COMMA, "")

    def _set(self, item: str, number: int) -> None:
        # Xeris are tallied as they come, so a second mention may be one more or the same again.
        if number and item.endswith("xeris") and self._items.get(item) == number:
            raise Ambiguous(
                _("{entry} says xeri more than once. Give the number, as in {example}.").format(
                    entry=quoted(self._text), example=quoted(counted(item, 2 * number))
                )
            )
        if (earlier := self._items.setdefault(item, number)) != number:
            self._clash = item, earlier, number

    def _take_lone_number(self) -> None:
        if len(self._lone_numbers) > 1:
            raise Ambiguous(
                _("{entry} does not say what its numbers count.").format(entry=quoted(self._text)),
                _hint(),
            )
        for number in self._lone_numbers:
            self._set("total", number)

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
        known = (_CARDS_WORDS, _POINTS_WORDS, _XERI_WORDS, _XERIS_WORDS, _TOTAL_WORDS, _SPLIT_WORDS)
        return Unreadable(
            _("{word} cannot be read in {entry}.").format(
                word=quoted(word.typed), entry=quoted(self._text)
            ),
            did_you_mean(word.key, _USUAL_WORDS.split())
            or did_you_mean(word.key, " ".join(known).split())
            or _hint(),
        )


def _hint() -> str:
    return _('Write it like "28 cards, 13 points, 1 xeri", or list cards like "Ah 10d K♠".')
