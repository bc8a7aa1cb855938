"""Rules on a pack of a few ranks, and every result that play on it can reach.

The walk shares no code with the search. It plays every card in every position, and only merges
positions that differ by suit or by which ordinary rank is which.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from engine.capture.rules import Pack
from engine.cards import CARD_BY_CODE, PACK, Rank
from scorekeeper.games.rule_sets import load_rules

XERI = load_rules("xeri").game.rules
_ORDINARY = (Rank.TWO, Rank.TEN, Rank.FIVE, Rank.ACE, Rank.SIX)


def cards(text):
    return [CARD_BY_CODE[code] for code in text.split()]


def small_rules(size, **house_rules):
    ranks = (Rank.JACK, *_ORDINARY)[: size // 4]
    pack = Pack({card: XERI.pack.worth[card] for card in PACK if card.rank in ranks})
    return XERI._replace(pack=pack, **house_rules)


def by_rank(rules):
    ranks = defaultdict(list)
    for card in sorted(rules.pack.cards):
        ranks[card.rank].append(card)
    return [ranks.pop(Rank.JACK), *ranks.values()]


class Ending(NamedTuple):
    """The leader's pile by rank, and (xeris, Jack xeris) for the leader and then the dealer."""

    jacks: int
    others: tuple[int, ...]
    xeris: tuple[int, int, int, int]


class _Position(NamedTuple):
    ranks: tuple  # (cards unseen, cards bound for the leader, is on top); the Jack comes first
    on_table: int  # 0, 1, or 2 for more
    owner: int  # who will get the cards now on the table: a guess, which play must bear out
    last_to_capture: int | None
    xeris: tuple[int, int, int, int]
    dealer_showed: bool


def every_ending(rules, seats=2):
    unseen = ((4, 0, False),) * (rules.pack.size // 4)
    shown = not rules.show_bottom_card
    positions = {_Position(unseen, 0, owner, None, (0, 0, 0, 0), shown) for owner in (0, 1)}
    for number in range(1, rules.pack.size + 1):
        positions = {
            after
            for position, rank in product(positions, range(len(unseen)))
            if position.ranks[rank][0]
            for after in _lay(rules, seats, position, rank, number)
        }
    return {
        Ending(end.ranks[0][1], tuple(sorted(rank[1] for rank in end.ranks[1:])), end.xeris)
        for end in positions
        if end.dealer_showed and end.owner == end.last_to_capture
    }


def _lay(rules, seats, position, rank, number):
    is_jack, matches, side = rank == 0, position.ranks[rank][2], (number + 1) % 2
    if number == 4 and _deals_again(rules, is_jack, matches):
        return
    captures = number > 4 and position.on_table and (is_jack or matches)
    if captures and side != position.owner:
        return
    ranks = [(unseen, led, False) for unseen, led, _ in position.ranks]
    ranks[rank] = (ranks[rank][0] - 1, ranks[rank][1] + (position.owner == 0), not captures)
    ranks = (ranks[0], *sorted(ranks[1:]))
    to_come = rules.pack.size - number
    in_last_hand = number > 4 and to_come % seats == 0 and to_come < seats * rules.hand_size
    showed = position.dealer_showed or (in_last_hand and not is_jack)
    if not captures:
        yield _Position(ranks, min(position.on_table + 1, 2), *position[2:5], showed)
        return
    xeris = list(position.xeris)
    may_count = position.on_table == 1 and (to_come or rules.last_card_xeri)
    if may_count and (matches or rules.jack_on_any_xeri):
        xeris[2 * side + (is_jack and matches)] += 1
    for owner in (0, 1):
        yield _Position(ranks, 0, owner, side, tuple(xeris), showed)


def _deals_again(rules, is_jack, matches):
    return (is_jack and rules.redeal_on_jack) or (matches and rules.redeal_on_pair)


def every_ending_alone(rules, seats):
    """Each rank's cards by seat, the Jack first, and each seat's (xeris, Jack xeris)."""
    unseen = (((0,) * seats, False),) * (rules.pack.size // 4)
    positions = {
        _Position(unseen, 0, owner, None, ((0, 0),) * seats, True) for owner in range(seats)
    }
    for number in range(1, rules.pack.size + 1):
        positions = {
            after
            for position in positions
            for rank, (taken, _) in enumerate(position.ranks)
            if sum(taken) < 4
            for after in _lay_alone(rules, seats, position, rank, number)
        }
    return {
        ((end.ranks[0][0], *sorted(taken for taken, _ in end.ranks[1:])), end.xeris)
        for end in positions
        if end.owner == end.last_to_capture
    }


def _lay_alone(rules, seats, position, rank, number):
    is_jack, matches, seat = rank == 0, position.ranks[rank][1], (number - 5) % seats
    captures = number > 4 and position.on_table and (is_jack or matches)
    if (captures and seat != position.owner) or (
        number == 4 and _deals_again(rules, is_jack, matches)
    ):
        return
    ranks = [(taken, False) for taken, _ in position.ranks]
    ranks[rank] = _one_more(ranks[rank][0], position.owner), not captures
    ranks = (ranks[0], *sorted(ranks[1:]))
    if not captures:
        yield _Position(ranks, min(position.on_table + 1, 2), *position[2:])
        return
    xeris = list(position.xeris)
    may_count = position.on_table == 1 and (number < rules.pack.size or rules.last_card_xeri)
    if may_count and (matches or rules.jack_on_any_xeri):
        xeris[seat] = _one_more(xeris[seat], int(is_jack and matches))
    for owner in range(seats):
        yield _Position(ranks, 0, owner, seat, tuple(xeris), True)


def _one_more(counts, at):
    return (*counts[:at], counts[at] + 1, *counts[at + 1 :])
