"""Finds which columns of a list hold the scores, and which side each belongs to."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from scorekeeper.files.spreadsheets.cells import two_scores
from scorekeeper.files.spreadsheets.headings import Topic, topic_of_word
from scorekeeper.files.spreadsheets.shapes.sample import (
    Column,
    Content,
    Sample,
    from_the_left,
    have_sides,
    in_side_order,
    is_most,
)
from scorekeeper.files.spreadsheets.shapes.side_columns import NAME_TOPICS, Side

_TIME_OF_DAY = re.compile(r"[012]?[0-9]:[0-5][0-9]")
_CONCEDED = frozenset({"against", "conceded", "their", "κατα"})
_CLEARLY_SMALLER = 3
"""Numbers that are this many times smaller than the scores count something else."""
_CLEARLY_LARGER = 5
"""Numbers that are this many times the target are ratings, years or telephone numbers."""


class Scores(NamedTuple):
    columns: list[Column]
    """One for each side, or one that holds both scores."""
    is_sure: bool = True


def scores_by_headings(sample: Sample, sides: Sequence[Side]) -> Scores | None:
    """Return the columns headed as scores, if there is the right number of them."""
    every = sample.about(Topic.SCORE)
    numbered = [column for column in every if column.side is not None]
    scores = numbered if len(numbered) > 1 else every
    if len(scores) == len(sides):
        # Beside a cell of both scores, a column of points is the league table's.
        both = [column for column in scores if column.content is Content.TWO_SCORES]
        return None if both else Scores(scores)
    holds_both = len(scores) == 1 and (
        not scores[0].values or any(map(two_scores, scores[0].values))
    )
    return Scores(scores) if holds_both and len(sides) == 2 else None


def scores_by_content(sample: Sample, sides: Sequence[Side], target: int | None) -> Scores | None:
    """Return the columns whose numbers are likeliest to be scores, if there are enough."""
    names = set(chain(*sides))
    free = [each for each in sample.about(None, Topic.SCORE, *NAME_TOPICS) if each not in names]
    both = [
        column
        for column in free
        if column.content is Content.TWO_SCORES
        and (column.topic or not all(map(_TIME_OF_DAY.fullmatch, column.values)))
    ]
    if both and len(sides) == 2:
        final = [each for each in both if each.topic is Topic.SCORE or each.words == ["ft"]]
        return Scores((final or both)[:1], is_sure=len(final or both) == 1)
    numbers = [column for column in free if column.content is Content.NUMBER]
    for candidates in _narrowest_first(numbers, target):
        if len(candidates) >= len(sides):
            return _largest(candidates, len(sides))
    return None


def _narrowest_first(numbers: list[Column], target: int | None) -> Iterator[list[Column]]:
    yield [column for column in numbers if column.mentions(Topic.SCORE)]
    if target:
        numbers = [each for each in numbers if each.typical_number < _CLEARLY_LARGER * target]
    yield [column for column in numbers if not _counts_rows(column)]
    yield numbers


def _counts_rows(column: Column) -> bool:
    """Return whether its numbers go up by one at most, as those of rounds and matches do."""
    steps = {after - before for before, after in pairwise(column.numbers)}
    return len(column.numbers) > 2 and steps <= {0, 1} and 1 in steps


def _largest(candidates: list[Column], count: int) -> Scores:
    ranked = sorted(candidates, key=lambda column: -column.typical_number)
    chosen, others = ranked[:count], ranked[count:]
    is_sure = not others or _CLEARLY_SMALLER * others[0].typical_number < chosen[-1].typical_number
    return Scores(from_the_left(chosen), is_sure)


def reach_target(scores: Sequence[Column], target: int | None) -> bool:
    """Return whether most rows hold a score that ends a match."""
    highest = (
        max(map(int, re.findall("[0-9]{1,9}", " ".join(cells))), default=0)
        for cells in zip(*(column.cells for column in scores), strict=True)
    )
    return target is not None and is_most(target <= each < 2 * target for each in highest)


def match_up(sides: list[Side], scores: list[Column]) -> tuple[list[Side], list[Column]]:
    """Return the sides and their scores in step. Headings count for more than position."""
    if len(scores) != len(sides):
        return sides, scores
    conceded = [score for score in scores if not _CONCEDED.isdisjoint(score.words)]
    if len(sides) == 2 and len(conceded) == 1:
        own_first = sorted(sides, key=lambda side: side[0].topic is Topic.OPPONENT)
        return own_first, sorted(scores, key=conceded.__contains__)
    if have_sides(scores):
        if have_sides(side[0] for side in sides):
            sides = sorted(sides, key=lambda side: side[0].side or 0)
            return sides, in_side_order(scores)
        if not any(_side_named(score, sides) is not None for score in scores):
            return sides, in_side_order(scores)
    owners = {score: _side_named(score, sides) for score in scores}
    # Two scores that point to one side, as s1 and s2 do beside the partners p1 and p2, say nothing.
    claims = Counter(owners.values())
    named = {
        owner: score for score, owner in owners.items() if owner is not None and claims[owner] == 1
    }
    others = iter(score for score in scores if score not in named.values())
    return sides, [named.get(number) or next(others) for number in range(len(sides))]


def _side_named(score: Column, sides: Sequence[Side]) -> int | None:
    """Return the one side whose headings have the words of a heading such as ``north_score``."""
    words = [word for word in score.words if topic_of_word(word) is not Topic.SCORE]
    counts = [
        sum(any(_are_alike(word, other) for name in side for other in name.words) for word in words)
        for side in sides
    ]
    best = max(counts)
    return counts.index(best) if best and counts.count(best) == 1 else None


def _are_alike(word: str, other: str) -> bool:
    """Compare words without their endings: opp, opponents and opponent are alike."""
    length = max(3, min(len(word), len(other)) - 2)
    return word[:length] == other[:length]
