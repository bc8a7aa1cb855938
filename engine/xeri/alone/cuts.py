"""Cuts one player's pile into the captures that a plan asks of it.

A capture's *step* is how many seats its owner sits after whoever captured before. Players take
turns, so the step is the capture's size, less whole turns of the table. A xeri has a step of two.
The patterns are those of ``engine.xeri.layouts``.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.cards import Suit
from engine.xeri.layouts import (
    JACK_ON_LONE_CARD,
    JACK_XERI,
    XERI,
    Capture,
    Layout,
    PileCounts,
    captures_of,
    choices,
    grown,
    openings,
    pairs_in,
    with_free_top,
    xeri_patterns,
)
from engine.xeri.ranks import Shape, can_fill, fits_any_shape
from engine.xeri.rules import Rules

XERI_STEP = 2


class Role(NamedTuple):
    """Describes one player's part in a round."""

    opening: int
    """The least size of the round's first capture, if it is this player's. Otherwise 0."""
    leftover: int
    """The least number of cards left on the table at the end, if they go to this player."""
    closing: int | None
    """The step of a capture that this player makes with the round's last card, if it is no xeri."""
    ends_on_xeri: bool
    """Whether this player makes a xeri with the round's last card."""
    steps: tuple[int, ...]
    """The step of each other capture that takes over from another player and is no xeri."""


class PartPile(NamedTuple):
    """Describes a pile whose size and Jacks are settled, while its other ranks may not all be."""

    counts: PileCounts
    """Its ``pairs`` are the most that the pile can come to hold."""
    ranks: tuple[int, ...]
    """How many cards it has of each settled rank that it holds, in rising order."""


@lru_cache(maxsize=1 << 15)
def cut(rules: Rules, sides: int, role: Role, pile: PartPile) -> Layout | None:
    """Return one way to cut the pile up, with each capture as a streak of its own.

    The role's parts come first and in its order. Then come any captures that follow one of the
    player's own, and last the xeris.
    """
    for layout in _layouts(rules, sides, role, pile.counts):
        if fits_any_shape(layout) or any(can_fill(layout, shape) for shape in _shapes(pile)):
            return layout
    return None


def _layouts(rules: Rules, sides: int, role: Role, counts: PileCounts) -> Iterator[Layout]:
    needed = [openings(rules, role.opening, sides)] if role.opening else []
    if role.leftover:
        needed.append(captures_of(*(head + "d" * (role.leftover - 1) + "*" for head in "xJ")))
    if role.closing is not None:
        denied = role.closing == XERI_STEP and not rules.last_card_xeri
        no_xeris = captures_of(XERI, JACK_XERI, JACK_ON_LONE_CARD) if denied else ()
        needed.append((*_captures(rules, sides, role.closing), *no_xeris))
    needed += [_captures(rules, sides, step) for step in role.steps]
    made_before_the_end = counts.xeris + counts.jack_xeris - role.ends_on_xeri
    on_path = role.opening or role.steps or made_before_the_end
    follow_ups = _captures(rules, sides, 0) if on_path else ()
    for xeris in xeri_patterns(rules, counts):
        made = "".join(xeris)
        cards = counts.cards - len(xeris) * XERI_STEP
        jacks, pairs = counts.jacks - made.count("J"), counts.pairs - pairs_in(made)
        if min(cards, jacks, pairs) < 0:
            continue
        for captures in _with_follow_ups(needed, follow_ups, (cards, jacks, pairs), sides):
            for patterns in grown(captures, cards, sides):
                if role.opening and not rules.redeal_on_pair:
                    patterns[0] = with_free_top(patterns[0])
                yield tuple((pattern,) for pattern in (*patterns, *xeris))


def _with_follow_ups(
    needed: list[tuple[Capture, ...]],
    follow_ups: tuple[Capture, ...],
    stock: tuple[int, int, int],
    sides: int,
) -> Iterator[tuple[Capture, ...]]:
    """Yield the needed captures, with any that follow the player's own and hold the other cards."""
    yield from choices(needed, follow_ups, *stock, sides)
    # A follow-up without a Jack helps too, where nothing else can grow or keep equal ranks apart.
    yield from choices([*needed, follow_ups], follow_ups, *stock, sides)


@cache
def _captures(rules: Rules, sides: int, step: int) -> tuple[Capture, ...]:
    """Return the patterns of a capture with this step that is not a xeri."""
    size = step if step > XERI_STEP else step + sides
    lone = [JACK_ON_LONE_CARD] if step == XERI_STEP and not rules.jack_on_any_xeri else []
    middle = "d" * (size - 3)
    return captures_of(*lone, *(head + middle + end for end in ("d*J", "*D") for head in "xJ"))


@lru_cache(maxsize=1024)
def _shapes(pile: PartPile) -> list[Shape]:
    """Return the shapes that the pile can have once all its ranks are settled."""
    unsettled = pile.counts.cards - pile.counts.jacks - sum(pile.ranks)
    return [
        Shape(*map(ranks.count, range(len(Suit) + 1)))
        for more in _partitions(unsettled, len(Suit))
        if sum(count // 2 for count in (*pile.ranks, *more)) <= pile.counts.pairs
        for ranks in [(*pile.ranks, *more)]
    ]


def _partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    if not total:
        yield ()
    for part in range(1, min(total, largest) + 1):
        yield from ((part, *rest) for rest in _partitions(total - part, part))
