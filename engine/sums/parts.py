"""Finds the parts of a capture or a declaration: the sets of cards that add up to its value."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine.cards import Card


class Term(NamedTuple):
    """Stands for a loose card or a declaration that may be counted in a sum."""

    value: int
    cards: tuple[Card, ...]


@cache
def ways_to_make(value: int, highest: int) -> tuple[tuple[int, ...], ...]:
    """Return every list of numbers up to ``highest`` that adds up to the value, largest first."""
    if not value:
        return ((),)
    return tuple(
        (first, *rest)
        for first in range(min(value, highest), 0, -1)
        for rest in ways_to_make(value - first, first)
    )


def splits_into_parts(values: Iterable[int], value: int) -> bool:
    """Tell whether the numbers fall wholly into parts that each add up to the value.

    >>> splits_into_parts([2, 4, 6], 6), splits_into_parts([4, 4, 4], 6)
    (True, False)
    """
    numbers = tuple(sorted(values, reverse=True))
    return not sum(numbers) % value and _splits(numbers, value)


@lru_cache(maxsize=4096)
def _splits(numbers: tuple[int, ...], value: int) -> bool:
    if not numbers:
        return True
    for part in ways_to_make(value, numbers[0]):
        if part[0] == numbers[0] and all(part.count(n) <= numbers.count(n) for n in part):
            rest = list(numbers)
            for number in part:
                rest.remove(number)
            if _splits(tuple(rest), value):
                return True
    return False


def parts_among(terms: Sequence[Term], value: int, start: int = 0) -> Iterator[tuple[Card, ...]]:
    """Yield the cards of every set of terms that adds up to the value."""
    if not value:
        yield ()
        return
    for index in range(start, len(terms)):
        if terms[index].value <= value:
            for rest in parts_among(terms, value - terms[index].value, index + 1):
                yield terms[index].cards + rest


def unions(
    firsts: Iterable[tuple[Card, ...]], parts: Sequence[tuple[Card, ...]]
) -> Iterator[tuple[Card, ...]]:
    """Yield each of ``firsts`` with every choice of further, separate parts, the fullest first."""
    seen: set[frozenset[Card]] = set()

    def extended(cards: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
        if (taken := frozenset(cards)) not in seen:
            seen.add(taken)
            for part in parts:
                if taken.isdisjoint(part):
                    yield from extended(cards + part)
            yield cards

    for first in firsts:
        yield from extended(first)
