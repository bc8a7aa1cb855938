"""Whether a format can be played with these options and this many entrants."""

from collections.abc import Mapping

from engine.tournament import errors
from engine.tournament.facts import Options
from engine.tournament.format import MOST_ENTRANTS, MOST_IN_A_LEAGUE, Format

RANGES = {
    "rounds": range(1, MOST_IN_A_LEAGUE + 1),
    "legs": range(1, 9),
    "groups": range(1, MOST_ENTRANTS // 2 + 1),
    "advance": range(1, MOST_IN_A_LEAGUE + 1),
    "best_of": range(1, 16, 2),
    "table_size": range(2, 13),
    "final": range(2, 13),
}


def check_options(kind: Format, options: Options) -> None:
    taken = tuple(kind.defaults(kind.least_entrants))
    for option in options:
        if option not in taken:
            raise errors.OptionNotTaken(option, taken)
    for name in options.get("tiebreaks", ()):
        if name not in kind.tiebreaks:
            raise errors.UnknownTiebreak(name, kind.tiebreaks)
    _check_ranges(options, RANGES, None)


def check_entrant_count(kind: Format, options: Options, entrants: int) -> None:
    if entrants < kind.least_entrants:
        raise errors.TooFewEntrants(entrants, kind.least_entrants)
    _check_ranges(options, kind.limits(kind.defaults(entrants) | options, entrants), entrants)


def _check_ranges(options: Options, ranges: Mapping[str, range], entrants: int | None) -> None:
    for option, allowed in ranges.items():
        value = options.get(option)
        if isinstance(value, int) and value not in allowed:
            raise errors.OptionOutOfRange(option, value, allowed, entrants)
