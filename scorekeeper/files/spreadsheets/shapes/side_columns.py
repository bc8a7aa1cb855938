"""Finds which columns of a list hold the names, and which of them are partners."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from scorekeeper.files.spreadsheets.cells import says_won
from scorekeeper.files.spreadsheets.headings import Topic
from scorekeeper.files.spreadsheets.shapes.sample import (
    Column,
    Content,
    Sample,
    from_the_left,
    have_sides,
    in_side_order,
    is_most,
)
from scorekeeper.notation.dates import is_weekday
from scorekeeper.notation.spelling import fold

Side = list[Column]
"""The column of a side's name, and perhaps that of a partner."""

NAME_TOPICS = (Topic.PLAYER, Topic.SIDE, Topic.OPPONENT, Topic.PARTNER, Topic.WINNER, Topic.LOSER)

_NOT_NAMES = set(fold("v vs vs. yes no true false ναι όχι home away draw").split())
_LONGEST_NAME_IN_WORDS = 7
_MOST_CANDIDATES = 16
_COMPASS = {"north": 0, "south": 0, "east": 1, "west": 1, "n": 0, "s": 0, "e": 1, "w": 1}


class Grouping(NamedTuple):
    sides: list[Side]
    is_sure: bool = True


def groupings_by_headings(sample: Sample) -> Iterator[Grouping]:
    """Yield the ways in which the headings make sides of the columns, the likeliest first."""
    for sides in _headed_sides(sample, allow_numbers=False):
        yield Grouping(sides)
    if sample.about(Topic.SCORE):  # The teams may be known by their numbers.
        for sides in _headed_sides(sample, allow_numbers=True):
            yield Grouping(sides)


def _headed_sides(sample: Sample, allow_numbers: bool) -> Iterator[list[Side]]:
    def about(*topics: Topic) -> list[Column]:
        found = sample.about(*topics)
        return [column for column in found if allow_numbers or column.content is not Content.NUMBER]

    if opponents := about(Topic.OPPONENT):
        own = about(Topic.PLAYER, Topic.SIDE) or about(Topic.WINNER)
        partners = about(Topic.PARTNER)
        if len(own + partners) == len(opponents) == 2:
            yield _left_to_right([in_side_order(own) + partners, in_side_order(opponents)])
        if len(own + opponents) > 1:
            yield _with_partners(sample, from_the_left(own + opponents))
    for topics in (
        [Topic.PLAYER],
        [Topic.SIDE],
        [Topic.PLAYER, Topic.SIDE],
        [Topic.WINNER, Topic.LOSER],
    ):
        if len(names := about(*topics)) > 1:
            yield _with_partners(sample, names)
            numbered = _grouped([name for name in names if name.side], lambda name: name.side)
            if len(numbered) > 1:
                in_turn = list(chain(*numbered))
                yield _with_partners(sample, from_the_left(in_turn))
                # In Player 1, Player 2, Player 1, Player 2 the numbers are seats, not sides.
                if in_turn == from_the_left(in_turn):
                    yield numbered
            return


def _with_partners(sample: Sample, names: list[Column]) -> list[Side]:
    partners = sample.about(Topic.PARTNER) or sample.merged_partners(names)
    if len(partners) != len(names):
        return [[column] for column in names + partners]
    if have_sides(names + partners):
        names, partners = in_side_order(names), in_side_order(partners)
    return _left_to_right([[name, partner] for name, partner in zip(names, partners, strict=True)])


def groupings_by_content(sample: Sample, names: Sequence[Column]) -> Iterator[Grouping]:
    """Yield the ways in which these columns of names could make sides, the likeliest first."""
    if len(names) > 2 and len(names) % 2:
        # One column has no partner. It is the odd one out if the same people recur in the others.
        recurring = [name for name in names if any(share_names(name, other) for other in names)]
        if len(recurring) == len(names) - 1:
            names = recurring
    if len(names) > 1:
        yield Grouping([[name] for name in names])
    if len(names) == 4:
        yield _as_two_partnerships(sample, names)
    if len(names) > 2:
        pairs = combinations(names, 2)
        first, second = max(pairs, key=lambda pair: len(pair[0].keys & pair[1].keys))
        yield Grouping([[first], [second]], is_sure=False)


def _as_two_partnerships(sample: Sample, names: Sequence[Column]) -> Grouping:
    neighbours = [list(names[:2]), list(names[2:])]
    by_seat = _grouped(names, lambda name: _COMPASS.get(" ".join(name.words)))
    if _is_two_pairs(by_seat) and all(" ".join(name.words) in _COMPASS for name in names):
        return Grouping(by_seat)
    by_first_word = _grouped(names, lambda name: tuple(name.words[:1]))
    if by_first_word == neighbours:  # north_1, north_2, east_1, east_2
        return Grouping(neighbours)
    by_start = _grouped(names, lambda name: tuple(name.words[:-1]))
    by_end = _grouped(names, lambda name: tuple(name.words[1:]))
    if neighbours in (by_start, by_end):
        return Grouping(neighbours)
    if _is_two_pairs(by_first_word):  # red_1, blue_1, red_2, blue_2, or two seats of two teams
        is_scored = all(
            any(column.numbers and name.words[0] in column.words for column in sample.columns)
            for name in names
        )
        return Grouping(by_first_word, is_sure=is_scored)
    gaps = [right.index - left.index for left, right in pairwise(names)]
    is_parted = gaps[1] > max(gaps[0], gaps[2])
    return Grouping(neighbours, is_parted or all(_keep_together(*pair) for pair in neighbours))


def _keep_together(first: Column, second: Column) -> bool:
    """Return whether names recur in two columns, and always beside the same name."""
    pairs = {(fold(a), fold(b)) for a, b in zip(first.cells, second.cells, strict=True)}
    return len(first.keys) == len(second.keys) == len(pairs) < len(first.cells) - 1


def name_columns(sample: Sample) -> list[Column]:
    """Return the columns whose cells look like the names of those who played."""
    titles = set(map(fold, sample.header.filled))
    found = [
        column
        for column in sample.about(None, Topic.MEMBER, *NAME_TOPICS)
        if column.content is Content.TEXT
        and is_most(map(_may_be_a_name, column.values))
        and not column.keys <= titles  # On a score sheet, such a column says who dealt or won.
    ][:_MOST_CANDIDATES]
    found = [column for column in found if not repeats_a_side(column, found)]
    if any(column.values[0][0].isupper() for column in found):  # Then remarks are in lower case.
        found = [column for column in found if any(cell[0].isupper() for cell in column.values)]
    full = [column for column in found if is_most(column.cells)]
    varied = [column for column in full if len(column.keys) > 1]
    # Partners may be missing from most rows, but they come in two columns. Remarks do not.
    for likelier in (full, varied):
        if len(found) % 2 and len(likelier) == len(found) - 1 > 1:
            return likelier
    return found


def repeats_a_side(column: Column, names: Sequence[Column]) -> bool:
    """Return whether a column repeats one of its row's names, as the winner's column does."""
    others = [other for other in names if other is not column]
    repeats = [
        fold(cell) in (fold(other.cells[row]) for other in others)
        for row, cell in enumerate(column.cells)
        if cell
    ]
    is_last_copy = all(
        other.index < column.index for other in others if other.cells == column.cells
    )
    return len(others) > 1 and bool(repeats) and all(repeats) and is_last_copy


def leaves_out_players(sample: Sample, sides: Sequence[Side]) -> bool:
    """Return whether a column that is left out has the same people or a like heading."""
    names = list(chain(*sides))
    stems = {tuple(name.words[:-1]) for name in names} - {()}
    return any(
        (tuple(column.words[:-1]) in stems or any(share_names(column, name) for name in names))
        and not repeats_a_side(column, names)
        for column in sample.about(None)
        if column not in names and column.content is Content.TEXT
    )


def share_names(one: Column, other: Column) -> bool:
    return one is not other and not one.keys.isdisjoint(other.keys)


def _may_be_a_name(cell: str) -> bool:
    return (
        len(cell.split()) <= _LONGEST_NAME_IN_WORDS
        and "@" not in cell
        and fold(cell) not in _NOT_NAMES
        and says_won(cell) is None
        and not is_weekday(cell)
    )


def _grouped(columns: Sequence[Column], key: Callable[[Column], Hashable]) -> list[Side]:
    groups: dict[Hashable, Side] = {}
    for column in columns:
        groups.setdefault(key(column), []).append(column)
    return list(groups.values())


def _is_two_pairs(sides: Sequence[Side]) -> bool:
    return [len(side) for side in sides] == [2, 2]


def _left_to_right(sides: list[Side]) -> list[Side]:
    return sorted(sides, key=lambda side: side[0].index)
