"""Answers what a card may do on a table, to settle an argument.

A question is ``6h?`` for the table of the round, or ``A on 9, their 8?`` for any other. Suits may
be left out, and a declaration is given by its owner and its value. It may also be a sentence, such
as ``can a 9 take 4 and 5?``.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.cards import PACK, Card, Rank
from engine.sums.rules import PlayRules
from engine.sums.table import HIGHEST_VALUE, Declaration, Foul, IllegalMove, Move, Table
from scorekeeper.errors import Illegal, OverLimit, Unreadable, quoted
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.cards import RANK_WORDS, number_rank, take_card, take_ranks
from scorekeeper.notation.words import COMMA, QUESTION_MARKS, Words, spellings

_ON = spellings("on σε στο se sto")
_OPENING = spellings("what can may does i we τι μπορεί μπορώ το ο η ένα μια ti mporei to")
_TAKES = spellings("take takes capture captures παίρνει πάρει πιάνει πιάσει pairnei parei")
_BEFORE_TAKES = spellings("να na")
_BETWEEN_CARDS = spellings("and plus the an και κι το τον την τα ένα kai to") | {COMMA, "+"}
_OWNERS = (
    spellings("own my mine δική δικό μου diki"),
    spellings("their theirs opponent αντιπάλου αντίπαλος antipalou"),
    spellings("partner our συμπαίκτη συμπαίχτη sympaikti"),
)
"""The words for the owner of a declaration, by seat. The asker sits in the first."""
_GROUP = spellings("group οικογένεια σόι oikogeneia soi")
_PLAIN = spellings("plain απλή apli")
_MOST_LISTED = 30
_MOST_ON_TABLE = 20


class Question(NamedTuple):
    card: Card
    table: Table
    seat: int
    unsuited: frozenset[Card]
    """The cards whose suits were made up, and so are not shown."""

    def name(self, card: Card) -> str:
        return card.rank.code if card in self.unsuited else str(card)


def read_question(text: str, table: Table | None, seat: int) -> Question:
    """Read a question, which is about this table and seat unless it gives a table of its own."""
    words = Words(text.rstrip(QUESTION_MARKS))
    while words.take(_OPENING) or _take_article(words) or words.take(_BETWEEN_CARDS):
        pass
    asked = _take_cards(words)
    is_sentence = words.take(_TAKES) or words.take(_BEFORE_TAKES, _TAKES)
    has_own_table = words.take(_ON) or (is_sentence and table is None and bool(words))
    if len(asked) != 1 or not (has_own_table or (table is not None and (is_sentence or not words))):
        raise _not_a_question(text)
    if table is not None and not (has_own_table and words):
        (card,), unsuited = _with_suits(asked, table.cards)
        return Question(card, table, seat, unsuited)
    loose, declared = _take_table(words, text, is_sentence)
    if len(loose) + len(declared) > _MOST_ON_TABLE:
        raise OverLimit(_("Ask about {limit} cards at most.").format(limit=_MOST_ON_TABLE))
    (card, *cards), unsuited = _with_suits([*asked, *loose], ())
    # Only a declaration's value matters here, so any other card can stand for its pile.
    tokens = (each for each in PACK if each != card and each not in cards)
    declarations = tuple(each._replace(cards=(next(tokens),)) for each in declared)
    return Question(card, Table(tuple(cards), declarations), 0, unsuited)


def answers(rules: PlayRules, question: Question) -> list[str]:
    """Return a sentence for each thing that the card may do."""
    card, table, seat, _unsuited = question
    if table.declarations and not rules.has_declarations:
        raise IllegalMove(Foul.NO_DECLARATIONS, card)
    moves = list(islice(rules.moves(table, seat, card), _MOST_LISTED * _MOST_LISTED))
    options = list(dict.fromkeys(_describe(question, move) for move in moves))
    if len(options) > _MOST_LISTED:
        return [*options[:_MOST_LISTED], _("There are more, which are not listed.")]
    return options


def _describe(question: Question, move: Move) -> str:
    touched, rest = question.table.divided(move.touched)
    parts = [" ".join(map(question.name, sorted(touched.loose)))]
    parts += [
        _("the declaration of {value}").format(value=each.value) for each in touched.declarations
    ]
    if move.declares is not None:
        wording = _("Declare {value} with {cards}, if another {value} is in the hand.")
    elif not move.touched:
        wording = _("Be laid.")
    else:
        wording = _("Take {cards}.") if rest.cards else _("Take {cards}, clearing the table.")
    return wording.format(value=move.declares, cards=all_of(filter(None, parts)))


def _take_cards(words: Words) -> Sequence[Card | Rank]:
    if card := take_card(words):
        return [card]
    if ranks := take_ranks(words):
        return ranks
    rank = number_rank(words.take_number() or 0)
    return [rank] if rank else []


def _take_article(words: Words) -> bool:
    """Move past the "a" of "a 9". A capital A is an ace, and so is an "a" before anything else."""
    after = words.peek(1).key
    is_article = words.peek().typed == "a" and (after.isdigit() or after in RANK_WORDS)
    return is_article and words.take({"a"})


def _take_table(
    words: Words, text: str, is_sentence: bool
) -> tuple[list[Card | Rank], list[Declaration]]:
    loose: list[Card | Rank] = []
    declared = []
    while words:
        owner = next((seat for seat, names in enumerate(_OWNERS) if words.take(names)), None)
        if owner is not None:
            is_group = not words.take(_PLAIN) and bool(words.take(_GROUP))
            value = words.take_number()
            if not value or value > HIGHEST_VALUE:
                raise _not_a_question(text)
            declared.append(Declaration((), value, owner, is_group))
        elif not (words.take(_BETWEEN_CARDS) or (is_sentence and _take_article(words))):
            if not (cards := _take_cards(words)):
                raise _not_a_question(text)
            loose += cards
    return loose, declared


def _with_suits(
    given: Sequence[Card | Rank], taken: Sequence[Card]
) -> tuple[list[Card], frozenset[Card]]:
    """Give a free suit to each bare rank. Return all the cards, and those that had no suit."""
    named = [*taken, *(each for each in given if isinstance(each, Card))]
    for twice in (card for card in named if named.count(card) > 1):
        raise IllegalMove(Foul.ALREADY_OUT, twice)
    free = {rank: _free_cards(rank, named) for rank in Rank}
    cards = [each if isinstance(each, Card) else next(free[each]) for each in given]
    return cards, frozenset(cards).difference(named)


def _free_cards(rank: Rank, named: Sequence[Card]) -> Iterator[Card]:
    yield from (card for card in PACK if card.rank is rank and card not in named)
    raise Illegal(_("The pack has only four cards of rank {rank}.").format(rank=rank.code))


def _not_a_question(text: str) -> Unreadable:
    return Unreadable(
        _(
            '{line} is not a question. Ask as in "6 on 2 4 6?" or "A on 9, their 8?". '
            'During a round, "6h?" is enough.'
        ).format(line=quoted(text))
    )
