"""Every result that play on a pack of a few ranks can reach.

The walk asks the play engine for every move in every position, declarations included, and shares
no code with the search. It merges only positions that differ by suit. It ignores whether an owner
holds the declared card, which can only add results, and the search's examples are replayed on the
engine that does check it.
"""

from functools import cache, partial
from itertools import combinations_with_replacement

from engine.cards import PACK, RANK_BY_CODE, Card, Suit
from engine.sums.play import Round
from engine.sums.table import Table

SUITS = list(Suit)


def pack_of(ranks):
    return tuple(card for card in PACK if card.rank in map(RANK_BY_CODE.get, ranks.split()))


def every_ending(rules, declarations=True):
    """Return each (leader's count of each rank, leader's xeris, dealer's xeris) that can happen."""
    ranks = sorted({card.rank for card in rules.cards})
    size = len(rules.cards)

    counts = partial(_counts, ranks)

    @cache
    def outcomes(table, side, rank):
        card = Card(rank, SUITS[-1])
        return {
            (
                _renamed(rules.after(table, side, move)),
                counts((card, *move.touched)) if move.captures else None,
            )
            for move in rules.moves(table, side, card)
            if declarations or move.declares is None
        }

    positions = {}
    for opening in combinations_with_replacement(ranks, 4):
        table = _renamed(Table(tuple(Card(rank, SUITS[0]) for rank in opening)))
        if not rules.opening_fault(table.loose):
            unseen = tuple(4 - count for count in counts(table.loose))
            positions[table, unseen] = {((0,) * len(ranks), 0, 0, 1)}
    for number in range(5, size + 1):
        side, earlier, positions = (number + 1) % 2, positions, {}
        counted = rules.has_xeris and (number > 5 or rules.first_card_xeri)
        counted = counted and (number < size or rules.last_card_xeri)
        for (table, unseen), pasts in earlier.items():
            for at, rank in enumerate(ranks):
                fewer = (*unseen[:at], unseen[at] - 1, *unseen[at + 1 :])
                for after, taken in outcomes(table, side, rank) if unseen[at] else ():
                    xeri = counted and after == Table()
                    positions.setdefault((after, fewer), set()).update(
                        pasts
                        if taken is None
                        else [(pile, led, dealt + xeri, 1) for pile, led, dealt, _ in pasts]
                        if side
                        else [
                            (_sum(pile, taken), led + xeri, dealt, 0)
                            for pile, led, dealt, _ in pasts
                        ]
                    )
    return {
        (pile if last else _sum(pile, counts(table.loose)), led, dealt)
        for (table, _), pasts in positions.items()
        for pile, led, dealt, last in pasts
        if not table.declarations
    }


def _counts(ranks, some):
    return tuple(sum(card.rank is rank for card in some) for rank in ranks)


def _renamed(table):
    left = {card.rank: iter(SUITS) for card in table.cards}

    def fresh(some):
        return tuple(Card(card.rank, next(left[card.rank])) for card in sorted(some))

    ordered = sorted(table.declarations, key=lambda each: (each[1:], sorted(each.cards)))
    return Table(
        fresh(table.loose), tuple(each._replace(cards=fresh(each.cards)) for each in ordered)
    )


def _sum(ours, more):
    return tuple(map(int.__add__, ours, more))


def replayed(rules, example, seats=2):
    """Play an example on the engine, and return the first side's pile and both sides' xeris."""
    game = Round(rules, seats, example.opening)
    for move in example.moves:
        game.play(move)
    assert game.finished
    first = 1 - example.dealer
    return game.piles[first], (game.xeris[first], game.xeris[1 - first])
