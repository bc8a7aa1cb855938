"""Lists the ways to cut one side's pile into captures, before any rank is chosen.

A capture is written as a pattern, first card first:

    J      a Jack
    x, d   one other card: of any rank, or of a rank that differs from the card before
    X, D   the same, and then the card of its rank that captures it
    *      where the pattern may grow by one card for each side, which keeps its owner
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.capture.rules import TABLE_CARDS
from engine.xeri.rules import Rules

XERI, JACK_XERI, JACK_ON_LONE_CARD = "X", "JJ", "xJ"

Streak = tuple[str, ...]
"""The captures that a side makes in a row, until the other side captures."""

Layout = tuple[Streak, ...]


class Role(NamedTuple):
    """Describes one side's part in a round: whether it captured first, how often, and last."""

    opening: int
    """If it captured first, that capture's least size: 5 if it led, 6 if it dealt. Otherwise 0."""
    takeovers: int
    """How often it captured next after the other side, which takes an odd number of cards."""
    last: bool


class PileCounts(NamedTuple):
    """Describes a pile by its counts alone. ``pairs`` leaves out the Jacks."""

    cards: int
    jacks: int
    pairs: int
    xeris: int
    jack_xeris: int

    @property
    def most_streaks(self) -> int:
        """The most streaks that the pile can hold.

        Each streak begins with a capture of three cards or more, which needs a Jack or a pair that
        is not part of a xeri.
        """
        room = (self.cards - 2 * (self.xeris + self.jack_xeris)) // 3
        spare_jacks = self.jacks - 2 * self.jack_xeris
        return min(room, self.pairs + spare_jacks - self.xeris) if spare_jacks >= 0 else -1


class Capture(NamedTuple):
    pattern: str
    cards: int
    jacks: int
    pairs: int


def pairs_in(pattern: str) -> int:
    return pattern.count("X") + pattern.count("D")


def singles_in(pattern: str) -> int:
    return pattern.count("x") + pattern.count("d")


@cache
def captures_of(*patterns: str) -> tuple[Capture, ...]:
    counts = [(each, singles_in(each), each.count("J"), pairs_in(each)) for each in patterns]
    return tuple(
        Capture(pattern, singles + jacks + 2 * pairs, jacks, pairs)
        for pattern, singles, jacks, pairs in counts
    )


@cache
def openings(rules: Rules, size: int, sides: int = 2) -> tuple[Capture, ...]:
    """Return the patterns of a round's first capture, which has at least ``size`` cards."""
    # Jacks lie as high in the opening pile as they may, since there they separate equal ranks.
    bases = ["xxx", "xxJ", "xJJ", "JJJ"]
    middle = "d" * (size - TABLE_CARDS - 1)
    patterns = [base + middle + end for end in ("d*J", "*D") for base in bases]
    if not rules.redeal_on_jack:
        tables = ["xxxJ", "xJxJ", "JJxJ", *([] if rules.redeal_on_pair else ["JJJJ"])]
        by_pair = (middle or "d" * sides)[1:] + "*D"
        patterns += [table + end for end in (middle + "*J", by_pair) for table in tables]
    return captures_of(*patterns)


def _takeovers() -> tuple[Capture, ...]:
    return captures_of("xd*J", "Jx*J", "J*D", "x*D")


def _follow_ups(rules: Rules) -> tuple[Capture, ...]:
    """Return the captures of even size that are not xeris."""
    lone = () if rules.jack_on_any_xeri else (JACK_ON_LONE_CARD,)
    return captures_of(*lone, "xdd*J", "Jxd*J", "Jx*D", "xd*D")


def _endings(rules: Rules) -> tuple[Capture, ...]:
    """Return the ways to end: cards left on the table, or a last capture denied its xeri."""
    denied = () if rules.last_card_xeri else (XERI, JACK_XERI, JACK_ON_LONE_CARD)
    return captures_of("x*", "xd*", "", "J*", "Jx*", *denied)


def layouts(rules: Rules, role: Role, counts: PileCounts) -> Iterator[Layout]:
    """Yield every layout that fits the counts, leaving out mere reorderings.

    Those that need few pairs come first.
    """
    needed = [openings(rules, role.opening)] if role.opening else []
    needed += [_takeovers()] * role.takeovers
    streaks = len(needed)
    if not streaks:
        yield from [()] if not any(counts) else []
        return
    if role.last:
        needed.append(_endings(rules))
    elif (counts.cards - role.opening - role.takeovers) % 2:
        return
    for xeris in xeri_patterns(rules, counts):
        made = "".join(xeris)
        cards = counts.cards - 2 * len(xeris)
        jacks, pairs = counts.jacks - made.count("J"), counts.pairs - pairs_in(made)
        for captures in choices(needed, _follow_ups(rules), cards, jacks, pairs):
            for patterns in grown(captures, cards):
                if role.opening and not rules.redeal_on_pair:
                    patterns[0] = with_free_top(patterns[0])
                layout = _in_order(patterns, xeris, streaks, role.last)
                if not role.last or _may_end(rules, layout, xeris):
                    yield layout


def xeri_patterns(rules: Rules, counts: PileCounts) -> Iterator[Streak]:
    spare_jacks = counts.jacks - 2 * counts.jack_xeris if rules.jack_on_any_xeri else 0
    for by_jack in range(min(counts.xeris, spare_jacks) + 1):
        yield (
            (XERI,) * (counts.xeris - by_jack)
            + (JACK_XERI,) * counts.jack_xeris
            + (JACK_ON_LONE_CARD,) * by_jack
        )


def choices(
    needed: Sequence[Sequence[Capture]],
    optional: Sequence[Capture],
    cards: int,
    jacks: int,
    pairs: int,
    sides: int = 2,
) -> Iterator[tuple[Capture, ...]]:
    """Yield one capture of each needed kind, plus optional ones, so that every Jack is used."""
    if not needed:
        if cards % sides:
            return
        if not jacks:
            yield ()
    kind = needed[0] if needed else optional
    for index, capture in enumerate(kind):
        if capture.cards <= cards and capture.jacks <= jacks and capture.pairs <= pairs:
            # Captures of one kind are interchangeable, so they are tried in one order only.
            onward = kind[index:]
            for rest in choices(
                [onward if other is kind else other for other in needed[1:]],
                optional if needed else onward,
                cards - capture.cards,
                jacks - capture.jacks,
                pairs - capture.pairs,
                sides,
            ):
                yield (capture, *rest)


def grown(captures: Sequence[Capture], cards: int, sides: int = 2) -> Iterator[list[str]]:
    """Yield every way to share the remaining cards among the captures."""
    growing = [index for index, capture in enumerate(captures) if "*" in capture.pattern]
    steps = (cards - sum(capture.cards for capture in captures)) // sides
    for longer in combinations_with_replacement(growing, steps):
        yield [
            capture.pattern.replace("*", "d" * sides * longer.count(at))
            for at, capture in enumerate(captures)
        ]


def with_free_top(opening: str) -> str:
    """Let the top card of the opening pile have the rank of the card under it."""
    top = TABLE_CARDS - 1
    return opening[:top] + {"d": "x", "D": "X", "J": "J"}[opening[top]] + opening[top + 1 :]


def _in_order(patterns: list[str], xeris: Streak, streaks: int, last: bool) -> Layout:
    """Arrange the captures in streaks, with the xeris as early as possible.

    That order suits both of the rules about a round's end.
    """
    ending = [patterns.pop(streaks)] if last else []
    parts = [[pattern] for pattern in patterns[:streaks]]
    parts[0] += [*xeris, *patterns[streaks:]]
    parts[-1] += ending
    return tuple(map(tuple, parts))


def _may_end(rules: Rules, layout: Layout, xeris: Streak) -> bool:
    final = layout[-1]
    ends_on_xeri = len(layout) == 1 and xeris and final[1:] == (*xeris, "")
    if ends_on_xeri and not rules.last_card_xeri:
        return False
    # The shown card is in the dealer's last hand, which therefore is not four Jacks.
    hand_of_jacks = rules.hand_size == 4 and "".join(final).endswith("JxJxJxJ")
    return not (rules.show_bottom_card and hand_of_jacks)
