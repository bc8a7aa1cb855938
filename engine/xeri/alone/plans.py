"""Finds an order of captures that gives each of three or four players their pile.

Each capture leads from the seat that captured before to the seat that makes it, so a round is a
path that uses every capture once. Once the captures of all players but one are chosen, the last
player's follow: every seat must be left as often as it is reached.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.capture.budget import Budget
from engine.capture.rules import JACKS, TABLE_CARDS
from engine.cards import Card
from engine.xeri.alone.cuts import XERI_STEP, PartPile, Role, cut
from engine.xeri.layouts import PileCounts
from engine.xeri.ranks import filled
from engine.xeri.rules import Rules

_SMALL_PILE = 6

Seating = tuple[int, ...]
"""The side in each seat, in playing order. The last one deals."""


class Plan(NamedTuple):
    seating: Seating
    roles: tuple[Role, ...]
    """The role of each seat."""
    path: tuple[int, ...]
    """The seats in the order in which they take over the captures."""

    def fits(self, rules: Rules, piles: Sequence[PartPile]) -> bool:
        return all(
            cut(rules, len(piles), role, piles[side]) is not None
            for side, role in zip(self.seating, self.roles, strict=True)
        )


class _Frame(NamedTuple):
    """Says how a round begins and ends."""

    first: int
    last: int
    """The seat that captures last, not counting a capture with the round's last card."""
    closes: bool
    """Whether the dealer captures with the last card. If not, cards are left on the table."""
    ends_on_xeri: bool

    def role(self, seat: int, seats: int) -> Role:
        to_end = seats - 1 - self.last
        closes = self.closes and seat == seats - 1 and not self.ends_on_xeri
        return Role(
            opening=TABLE_CARDS + 1 + seat if seat == self.first else 0,
            leftover=(to_end or seats) if seat == self.last and not self.closes else 0,
            closing=to_end if closes else None,
            ends_on_xeri=self.ends_on_xeri and seat == seats - 1,
            steps=(),
        )


def find_plan(
    rules: Rules, piles: Sequence[PartPile], seatings: Sequence[Seating], budget: Budget
) -> Plan | None:
    """Return a plan that these piles can follow, in one of the seatings."""
    seats = len(piles)
    budget.spend(seats)
    if not all(
        pile.counts.cards > _SMALL_PILE or _has_a_role(rules, seats, pile) for pile in piles
    ):
        return None
    for seating in seatings_for_xeris([pile.counts for pile in piles], seatings):
        seated = [piles[side] for side in seating]
        captures = [_most_captures(pile.counts) for pile in seated]
        xeris = [pile.counts.xeris + pile.counts.jack_xeris for pile in seated]
        for frame in _frames(rules, seats, xeris[-1]):
            if captures[frame.first] and captures[frame.last]:
                on_path = [*xeris[:-1], xeris[-1] - frame.ends_on_xeri]
                for roles, path in _paths(rules, seated, on_path, frame, budget):
                    return Plan(seating, roles, path)
    return None


def seatings_for_xeris(piles: Sequence[PileCounts], seatings: Sequence[Seating]) -> list[Seating]:
    """Return the seatings in which each xeri can follow a capture made two turns before it."""
    captures = list(map(_most_captures, piles))
    xeris = [pile.xeris + pile.jack_xeris for pile in piles]
    return [
        seating
        for seating in seatings
        if all(xeris[side] <= captures[seating[at - XERI_STEP]] for at, side in enumerate(seating))
    ]


def fewest_cards_for(xeris: Sequence[int]) -> int:
    """Return a number of cards that a round needs at least, if the sides make so many xeris.

    Between two xeris of one player, play goes twice round the table. Among four, once is enough if
    the player opposite captures a lone card in between, with a Jack or as a xeri.
    """
    seats, gaps = len(xeris), max(xeris) - 1
    short_gaps = min(gaps, JACKS + sum(xeris) - max(xeris)) if seats == 2 * XERI_STEP else 0
    return TABLE_CARDS + 1 + XERI_STEP + seats * (2 * gaps - short_gaps)


@lru_cache(maxsize=4096)
def _has_a_role(rules: Rules, seats: int, pile: PartPile) -> bool:
    """Tell whether a pile can be cut up at all, wherever its owner sits."""
    bare = {frame.role(seat, seats) for frame in _frames(rules, seats, 1) for seat in range(seats)}
    return any(_roles(rules, seats, role, pile) for role in bare)


def _most_captures(counts: PileCounts) -> int:
    """Count the captures that a pile has room for. Only a xeri or a Jack takes just two cards."""
    xeris = counts.xeris + counts.jack_xeris
    cards, jacks = counts.cards - 2 * xeris, counts.jacks - 2 * counts.jack_xeris
    room = xeris + min(cards // 2, (cards + jacks) // 3)
    return min(room, counts.pairs + jacks + counts.jack_xeris)


def _frames(rules: Rules, seats: int, dealers_xeris: int) -> Iterator[_Frame]:
    for first, last, closes in product(range(seats), range(seats), (False, True)):
        yield _Frame(first, last, closes, False)
        if closes and last == seats - 1 - XERI_STEP and rules.last_card_xeri and dealers_xeris:
            yield _Frame(first, last, closes, True)


def _paths(
    rules: Rules, piles: Sequence[PartPile], xeris: Sequence[int], frame: _Frame, budget: Budget
) -> Iterator[tuple[tuple[Role, ...], tuple[int, ...]]]:
    seats = len(piles)
    *others, largest = sorted(range(seats), key=lambda seat: piles[seat].counts.cards)
    options = []
    for seat in others:
        budget.spend()
        options.append(_roles(rules, seats, frame.role(seat, seats), piles[seat]))
        if not options[-1]:
            return
    spare = [
        (seat == frame.first)
        - (seat == frame.last)
        + xeris[seat]
        - xeris[(seat + XERI_STEP) % seats]
        for seat in range(seats)
    ]
    for chosen in product(*options):
        budget.spend()
        # How much more often each seat is reached than left. The largest pile takes those over.
        unanswered = spare.copy()
        for seat, role in zip(others, chosen, strict=True):
            unanswered[seat] += len(role.steps)
            for step in role.steps:
                unanswered[seat - step] -= 1
        if any(unanswered[seat] < 0 for seat in others):
            continue
        steps = tuple(step for step in range(1, seats) for _ in range(unanswered[largest - step]))
        role = frame.role(largest, seats)._replace(steps=steps)
        by_seat = {**dict(zip(others, chosen, strict=True)), largest: role}
        roles = tuple(by_seat[seat] for seat in range(seats))
        path = _path(roles, xeris, frame.first)
        if path and cut(rules, seats, role, piles[largest]) is not None:
            yield roles, path


@lru_cache(maxsize=1 << 14)
def _roles(rules: Rules, seats: int, bare: Role, pile: PartPile) -> tuple[Role, ...]:
    """Return every way to add steps to a role that the pile can play, the fewest first."""
    counts = pile.counts
    xeris = counts.xeris + counts.jack_xeris
    room = counts.cards - XERI_STEP * xeris - bare.opening - bare.leftover - (bare.closing or 0)
    found = (
        bare._replace(steps=steps)
        for steps in sorted(_steps(room, 1, seats), key=len)
        if len(steps) + xeris <= _most_captures(counts)
    )
    return tuple(role for role in found if cut(rules, seats, role, pile) is not None)


def _steps(room: int, lowest: int, seats: int) -> Iterator[tuple[int, ...]]:
    """Yield the steps of captures that fill so many cards, but for whole turns of the table."""
    if room >= 0 and room % seats == 0:
        yield ()
    for step in range(lowest, seats):
        size = step if step >= XERI_STEP else step + seats
        if size <= room:
            yield from ((step, *rest) for rest in _steps(room - size, step, seats))


def _path(roles: Sequence[Role], xeris: Sequence[int], first: int) -> tuple[int, ...] | None:
    """Chain the captures from the first on, by Hierholzer's method, if they all hang together."""
    onward: list[list[int]] = [[] for _ in roles]
    for seat, role in enumerate(roles):
        for step in (*role.steps, *[XERI_STEP] * xeris[seat]):
            onward[seat - step].append(seat)
    ahead, behind = [first], []
    while ahead:
        if onward[ahead[-1]]:
            ahead.append(onward[ahead[-1]].pop())
        else:
            behind.append(ahead.pop())
    return None if any(onward) else tuple(reversed(behind))


def playing_order(
    rules: Rules, plan: Plan, piles: Sequence[PartPile], cards: Sequence[Sequence[Card]]
) -> list[Card]:
    """Return the opening pile and every play of a round that follows the plan."""
    seats = len(piles)
    opening: list[Card] = []
    ending: list[Card] = []
    by_step: dict[tuple[int, int], list[list[Card]]] = {}
    for seat, (side, role) in enumerate(zip(plan.seating, plan.roles, strict=True)):
        parts = filled(cut(rules, seats, role, piles[side]) or (), cards[side])
        opening += parts.pop(0) if role.opening else []
        ending += parts.pop(0) if role.leftover or role.closing is not None else []
        ending += parts.pop() if role.ends_on_xeri else []
        for part in parts:
            by_step.setdefault((seat, len(part) % seats), []).append(part)
    order = opening
    for before, seat in zip((None, *plan.path), plan.path, strict=False):
        if before is not None:
            order += by_step[seat, (seat - before) % seats].pop()
        order += [card for part in by_step.pop((seat, 0), ()) for card in part]
    return order + ending
