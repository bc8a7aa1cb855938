"""The sentences that come back with the result of a change."""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.notices import Notice


class Notices(NamedTuple):
    """What a change did, what is worth checking, and what comes next. Each is also a string."""

    news: tuple[Notice, ...] = ()
    warnings: tuple[Notice, ...] = ()
    upcoming: tuple[Notice, ...] = ()


def as_notices(sentences: Iterable[str]) -> tuple[Notice, ...]:
    return tuple(map(Notice, sentences))
