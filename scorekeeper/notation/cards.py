"""Reads cards as people write them: ``Ah``, ``K♠``, ``ten of diamonds`` or ``ντάμα κούπα``."""

from itertools import permutations
from typing import TypeVar

from engine.cards import Card, Rank, Suit
from scorekeeper.errors import Ambiguous, Unreadable, quoted
from scorekeeper.i18n import _
from scorekeeper.notation.words import COMMA, Word, Words, spellings

_Value = TypeVar("_Value")


def _index(table: dict[_Value, str]) -> dict[str, _Value]:
    return {key: value for value, text in table.items() for key in spellings(text)}


# Greek Α and Κ look like the Latin letters, and no normalisation joins them.
_RANK_SIGNS = _index(
    {Rank.ACE: "a α", Rank.TEN: "10 t τ", Rank.JACK: "j", Rank.QUEEN: "q", Rank.KING: "k κ"}
) | {str(number): Rank(number) for number in range(2, 10)}
_RANK_NAMES = _index(
    {
        Rank.ACE: "ace άσσος άσος άσσο άσο assos asos asso aso",
        Rank.TWO: "two deuce δύο δυάρι dyo dio duo",
        Rank.THREE: "three τρία τριάρι tria",
        Rank.FOUR: "four τέσσερα τεσσάρι tessera",
        Rank.FIVE: "five πέντε πεντάρι pente",
        Rank.SIX: "six έξι εξάρι exi eksi",
        Rank.SEVEN: "seven επτά εφτά επτάρι εφτάρι epta efta",
        Rank.EIGHT: "eight οκτώ οχτώ οκτάρι οχτάρι okto oxto",
        Rank.NINE: "nine εννέα εννιά εννιάρι ennea ennia",
        Rank.TEN: "ten δέκα δεκάρι deka dekari",
        Rank.JACK: "jack knave βαλές βαλέ φάντης φάντη vales bales vale bale fantis",
        Rank.QUEEN: "queen ντάμα dama ntama",
        Rank.KING: "king ρήγας ρήγα παπάς παπά rigas riga papas papa",
    }
)
_RANKS = _RANK_SIGNS | _RANK_NAMES
_RANK_PLURALS = _index(
    {
        Rank.ACE: "aces άσσοι άσοι άσσους άσους assoi asoi assous asous",
        Rank.TWO: "twos deuces δυάρια dyaria diaria duaria",
        Rank.THREE: "threes τριάρια triaria",
        Rank.FOUR: "fours τεσσάρια tessaria",
        Rank.FIVE: "fives πεντάρια pentaria",
        Rank.SIX: "sixes εξάρια exaria eksaria",
        Rank.SEVEN: "sevens επτάρια εφτάρια eptaria eftaria",
        Rank.EIGHT: "eights οκτάρια οχτάρια oktaria oxtaria",
        Rank.NINE: "nines εννιάρια enniaria",
        Rank.TEN: "tens δεκάρια dekaria",
        Rank.JACK: "jacks knaves βαλέδες φάντηδες φάντες valedes baledes fantides fantes",
        Rank.QUEEN: "queens ντάμες dames ntames",
        Rank.KING: "kings ρηγάδες ρήγες παπάδες rigades riges papades",
    }
)
RANK_WORDS = _RANK_NAMES | _RANK_PLURALS
"""The ranks by their names, in the singular and the plural."""
RANK_PLURALS = frozenset(_RANK_PLURALS)

_SUIT_LETTERS = _index({Suit.CLUBS: "c", Suit.DIAMONDS: "d", Suit.HEARTS: "h", Suit.SPADES: "s μ"})
_UNCLEAR_LETTERS = {"σ": (Suit.CLUBS, Suit.SPADES), "κ": (Suit.DIAMONDS, Suit.HEARTS)}
# Σπαθί means "sword", but the suit is clubs.
_SUIT_NAMES = _index(
    {
        Suit.CLUBS: "♣ ♧ club clubs σπαθί σπαθιά τριφύλλι τριφύλλια spathi spathia spa8i spa8ia",
        Suit.DIAMONDS: "♦ ♢ diamond diamonds καρό καρά karo",
        Suit.HEARTS: "♥ ♡ ❤ heart hearts κούπα κούπες καρδιά καρδιές koupa koupes kardia",
        Suit.SPADES: "♠ ♤ spade spades μπαστούνι μπαστούνια mpastouni mpastounia bastouni",
    }
)
_SUIT_SIGNS = {*_SUIT_LETTERS, *_UNCLEAR_LETTERS}

_GOOD = spellings("good καλό kalo")
_THE = spellings("the το to")
GOOD_CARDS = {Rank.TEN: Card(Rank.TEN, Suit.DIAMONDS), Rank.TWO: Card(Rank.TWO, Suit.CLUBS)}


def read_cards(text: str) -> list[Card]:
    """Read text that holds nothing but cards."""
    words, cards = Words(text), []
    while words:
        if card := take_card(words):
            cards.append(card)
        elif not words.take({COMMA}):
            raise Unreadable(
                _("{word} is not a card. Write cards as Ah, 10d or K♠.").format(
                    word=quoted(words.peek().typed)
                )
            )
    return cards


def take_card(words: Words) -> Card | None:
    """Read the next card and move past it. Return ``None``, without moving, if there is none."""
    for reader in _READERS:
        if found := reader(words):
            card, length = found
            words.skip(length)
            return card
    return None


def starts_card(words: Words) -> bool:
    """Tell whether a card with its suit comes next, without moving."""
    return any(reader(words) for reader in _READERS)


def take_ranks(words: Words) -> list[Rank]:
    """Read cards without suits, such as ``K``, ``king`` or ``AKQ``, and move past them.

    Digits are left to the caller, since a number may be something other than a card.
    """
    word = words.peek().key
    if word in _RANKS and not word.isdigit():
        ranks = [_RANKS[word]]
    else:
        ranks = [_RANK_SIGNS[letter] for letter in word] if set(word) <= set("akqj") else []
    words.skip(bool(ranks))
    return ranks


def number_rank(number: int | str) -> Rank | None:
    """Return the rank that a number from 2 to 10 stands for, or ``None`` for any other number."""
    return _RANK_SIGNS.get(str(number))


def cards_with_suit_first(text: str) -> int:
    """Count the cards in a text that are written with the suit first, as in ``hearts 3``."""
    words, count = Words(text), 0
    while words:
        suit_first = words.peek().key in _SUIT_NAMES and words.peek().key.isalpha()
        if take_card(words):
            count += suit_first
        else:
            words.skip()
    return count


def take_suit(words: Words) -> Suit | None:
    """Read a suit that stands alone, given by its name, symbol or letter, and move past it."""
    word = words.peek()
    if word.key not in _SUIT_NAMES and word.key not in _SUIT_SIGNS:
        return None
    words.skip()
    return _suit(word.key, word)


def _suit(key: str, word: Word) -> Suit:
    if key in _UNCLEAR_LETTERS:
        first, second = _UNCLEAR_LETTERS[key]
        raise Ambiguous(
            _("In {word}, {letter} could be {first} or {second}. Write the suit in full.").format(
                word=quoted(word.typed), letter=key, first=first.symbol, second=second.symbol
            )
        )
    return _SUIT_NAMES.get(key) or _SUIT_LETTERS[key]


def _two_letters(words: Words) -> tuple[Card, int] | None:
    word = words.peek()
    if len(word.key) == 2:
        for rank, suit in permutations(word.key):
            if rank in _RANK_SIGNS and suit in _SUIT_SIGNS:
                return Card(_RANK_SIGNS[rank], _suit(suit, word)), 1
    return None


def _rank_then_suit(words: Words) -> tuple[Card, int] | None:
    rank = _RANKS.get(words.peek().key)
    gap = 2 if words.peek(1).key == "of" else 1
    suit, after = words.peek(gap), words.peek(gap + 1)
    # In "9 ♠K" the symbol belongs to the King.
    leads_next_card = not suit.touches_previous and after.touches_previous and after.key in _RANKS
    if rank is None or leads_next_card:
        return None
    if suit.key in _SUIT_NAMES or (suit.touches_previous and suit.key in _SUIT_SIGNS):
        return Card(rank, _suit(suit.key, suit)), gap + 1
    return None


def _suit_then_rank(words: Words) -> tuple[Card, int] | None:
    suit, rank = words.peek(), words.peek(1)
    is_suit = suit.key in _SUIT_NAMES or (rank.touches_previous and suit.key in _SUIT_SIGNS)
    if is_suit and rank.key in _RANKS:
        return Card(_RANKS[rank.key], _suit(suit.key, suit)), 2
    return None


def _good_card(words: Words) -> tuple[Card, int] | None:
    """Read ``good ten``, ``the good ten``, or the Greek word order ``το δέκα το καλό``."""
    first, second, third, fourth = (words.peek(ahead).key for ahead in range(4))
    if first in _GOOD:
        rank, length = second, 2
    elif first in _THE and second in _GOOD:
        rank, length = third, 3
    elif second in _THE and third in _GOOD and _RANKS.get(fourth) not in GOOD_CARDS:
        rank, length = first, 3
    elif first in _THE and third in _THE and fourth in _GOOD:
        rank, length = second, 4
    else:
        return None
    card = GOOD_CARDS.get(_RANKS[rank]) if rank in _RANKS else None
    return (card, length) if card else None


_READERS = (_two_letters, _rank_then_suit, _suit_then_rank, _good_card)
