"""The ways one side's pile can fall into captures, before any rank is chosen.

A capture is written as a pattern, first card first:

    J      a Jack
    x, d   one other card: of any rank, or of a rank that differs from the card before
    X, D   the same, and then the card of its rank that captures it
    *      where the pattern may grow by two cards at a time, which keeps its owner
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.xeri.rules import TABLE_CARDS, Rules

XERI, JACK_XERI, JACK_ON_LONE_CARD = "X", "JJ", "xJ"

Stint = tuple[str, ...]
"""A side's captures from when it takes over until the other side does."""

Layout = tuple[Stint, ...]


class Role(NamedTuple):
    """A side's part in the course of a round."""

    opening: int
    """The least size of the round's first capture if this side made it: 5 led, 6 dealt; else 0."""
    takeovers: int
    """How often it captured next after the other side, which takes an odd number of cards."""
    last: bool


class Tally(NamedTuple):
    """A pile by its counts. ``pairs`` leaves the Jacks out."""

    cards: int
    jacks: int
    pairs: int
    xeris: int
    jack_xeris: int

    @property
    def most_stints(self) -> int:
        """Each begins with three cards or more, ended by a Jack or pair that no xeri needs."""
        room = (self.cards - 2 * (self.xeris + self.jack_xeris)) // 3
        spare_jacks = self.jacks - 2 * self.jack_xeris
        return min(room, self.pairs + spare_jacks - self.xeris) if spare_jacks >= 0 else -1


class _Run(NamedTuple):
    pattern: str
    cards: int
    jacks: int
    pairs: int


def pairs_in(pattern: str) -> int:
    return pattern.count("X") + pattern.count("D")


def singles_in(pattern: str) -> int:
    return pattern.count("x") + pattern.count("d")


@cache
def _runs(*patterns: str) -> tuple[_Run, ...]:
    counts = [(each, singles_in(each), each.count("J"), pairs_in(each)) for each in patterns]
    return tuple(
        _Run(pattern, singles + jacks + 2 * pairs, jacks, pairs)
        for pattern, singles, jacks, pairs in counts
    )


@cache
def _openings(size: int) -> tuple[_Run, ...]:
    # Jacks lie as high in the opening pile as they may, where they part two cards of a rank.
    bases = ["xxx", "xxJ", "xJJ", "JJJ"]
    middle = "d" * (size - TABLE_CARDS - 1)
    return _runs(*(base + middle + end for end in ("d*J", "*D") for base in bases))


def _takeovers() -> tuple[_Run, ...]:
    return _runs("xd*J", "Jx*J", "J*D", "x*D")


def _follow_ups(rules: Rules) -> tuple[_Run, ...]:
    """Captures of even size that are no xeri."""
    lone = () if rules.jack_on_any_xeri else (JACK_ON_LONE_CARD,)
    return _runs(*lone, "xdd*J", "Jxd*J", "Jx*D", "xd*D")


def _endings(rules: Rules) -> tuple[_Run, ...]:
    """What is left on the table, or a last capture that the rules deny its xeri."""
    denied = () if rules.last_card_xeri else (XERI, JACK_XERI, JACK_ON_LONE_CARD)
    return _runs("x*", "xd*", "", "J*", "Jx*", *denied)


def layouts(rules: Rules, role: Role, tally: Tally) -> Iterator[Layout]:
    """Every layout that fits the counts, up to order. Those that need few pairs come early."""
    needed = [_openings(role.opening)] if role.opening else []
    needed += [_takeovers()] * role.takeovers
    stints = len(needed)
    if not stints:
        yield from [()] if not any(tally) else []
        return
    if role.last:
        needed.append(_endings(rules))
    elif (tally.cards - role.opening - role.takeovers) % 2:
        return
    for xeris in _xeri_patterns(rules, tally):
        made = "".join(xeris)
        cards = tally.cards - 2 * len(xeris)
        jacks, pairs = tally.jacks - made.count("J"), tally.pairs - pairs_in(made)
        for runs in _choices(needed, _follow_ups(rules), cards, jacks, pairs):
            for patterns in _grown(runs, cards):
                if role.opening and not rules.redeal_on_pair:
                    patterns[0] = _with_free_top(patterns[0])
                layout = _in_order(patterns, xeris, stints, role.last)
                if not role.last or _may_end(rules, layout, xeris):
                    yield layout


def _xeri_patterns(rules: Rules, tally: Tally) -> Iterator[Stint]:
    spare_jacks = tally.jacks - 2 * tally.jack_xeris if rules.jack_on_any_xeri else 0
    for by_jack in range(min(tally.xeris, spare_jacks) + 1):
        yield (
            (XERI,) * (tally.xeris - by_jack)
            + (JACK_XERI,) * tally.jack_xeris
            + (JACK_ON_LONE_CARD,) * by_jack
        )


def _choices(
    needed: Sequence[Sequence[_Run]], optional: Sequence[_Run], cards: int, jacks: int, pairs: int
) -> Iterator[tuple[_Run, ...]]:
    """One run from each needed kind and any optional ones, such that every Jack is placed."""
    if not needed:
        if cards % 2:
            return
        if not jacks:
            yield ()
    kind = needed[0] if needed else optional
    for index, run in enumerate(kind):
        if run.cards <= cards and run.jacks <= jacks and run.pairs <= pairs:
            # Runs of one kind are interchangeable, so they are tried in one order only.
            onward = kind[index:]
            for rest in _choices(
                [onward if other is kind else other for other in needed[1:]],
                optional if needed else onward,
                cards - run.cards,
                jacks - run.jacks,
                pairs - run.pairs,
            ):
                yield (run, *rest)


def _grown(runs: Sequence[_Run], cards: int) -> Iterator[list[str]]:
    """Every way to share the remaining cards among the runs."""
    growing = [index for index, run in enumerate(runs) if "*" in run.pattern]
    steps = (cards - sum(run.cards for run in runs)) // 2
    for grown in combinations_with_replacement(growing, steps):
        yield [run.pattern.replace("*", "dd" * grown.count(at)) for at, run in enumerate(runs)]


def _with_free_top(opening: str) -> str:
    top = TABLE_CARDS - 1
    return opening[:top] + {"d": "x", "D": "X"}[opening[top]] + opening[top + 1 :]


def _in_order(patterns: list[str], xeris: Stint, stints: int, last: bool) -> Layout:
    """Xeris come as early as they can, which suits both rules about a round's end."""
    ending = [patterns.pop(stints)] if last else []
    parts = [[pattern] for pattern in patterns[:stints]]
    parts[0] += [*xeris, *patterns[stints:]]
    parts[-1] += ending
    return tuple(map(tuple, parts))


def _may_end(rules: Rules, layout: Layout, xeris: Stint) -> bool:
    final = layout[-1]
    ends_on_xeri = len(layout) == 1 and xeris and final[1:] == (*xeris, "")
    if ends_on_xeri and not rules.last_card_xeri:
        return False
    # The shown card is in the dealer's last hand, which therefore is not four Jacks.
    hand_of_jacks = rules.hand_size == 4 and "".join(final).endswith("JxJxJxJ")
    return not (rules.show_bottom_card and hand_of_jacks)
