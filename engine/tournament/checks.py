"""Checks whether a format can be played with these options and this many entrants."""

from collections import Counter
from collections.abc import Mapping

from engine.tournament import errors
from engine.tournament.facts import Facts, Options
from engine.tournament.format import MOST_ENTRANTS, MOST_IN_A_LEAGUE, MOST_MATCHES, Format, Shape
from engine.tournament.knockout import knockout_defaults
from engine.tournament.progress import Progress

RANGES = {
    "rounds": range(1, MOST_IN_A_LEAGUE + 1),
    "legs": range(1, 9),
    "groups": range(1, MOST_ENTRANTS // 2 + 1),
    "advance": range(1, MOST_IN_A_LEAGUE + 1),
    "cut": range(2, MOST_ENTRANTS + 1),
    "best_of": range(1, 16, 2),
    "final_best_of": range(1, 16, 2),
    "table_size": range(2, 13),
    "final": range(2, 13),
}
CHOICES = {"rank_by": ("score", "points"), "pairing": ("halves", "ladder")}


def check_options(kind: Format, options: Options) -> None:
    """Refuse an option that the format does not take, or a value that is never allowed."""
    taken = tuple(kind.defaults(kind.least_entrants))
    for option, value in options.items():
        if option not in taken:
            raise errors.OptionNotTaken(option, taken)
        if option in CHOICES and value not in CHOICES[option]:
            raise errors.UnknownChoice(option, str(value), CHOICES[option])
        if value and option in knockout_defaults() and "cut" in taken and "cut" not in options:
            raise errors.OptionNeedsCut(option)
    for name in options.get("tiebreaks", ()):
        if name not in kind.tiebreaks:
            raise errors.UnknownTiebreak(name, kind.tiebreaks)
    _check_ranges(options, RANGES, None)


def check_entrant_count(progress: Progress) -> None:
    """Refuse a number of entrants that is too small, or that does not suit the options."""
    kind, options, entrants = progress.format, progress.facts.options, len(progress.facts.entrants)
    if entrants < kind.least_entrants:
        raise errors.TooFewEntrants(entrants, kind.least_entrants)
    _check_ranges(options, kind.limits(progress.options, entrants), entrants)


def check_size(progress: Progress) -> None:
    """Refuse more entrants or more matches than a tournament may have."""
    _check_most_entrants(progress)
    if (matches := progress.forecast().most_matches) > MOST_MATCHES:
        raise errors.TooManyMatches(matches, MOST_MATCHES)


def check_stored(facts: Facts) -> None:
    """Refuse facts that no tournament could have come to.

    The limit on matches is not applied, because a tournament may be older than the limit.
    """
    progress = Progress(facts)
    check_options(progress.format, facts.options)
    _check_most_entrants(progress)
    for entrant, times in Counter(facts.entrants).most_common(1):
        if times > 1:
            raise errors.AlreadyEntered(entrant)
    named = {entrant for draw in facts.draws for entrant in draw.absentees}
    named.update(*(tie.order for tie in facts.settled_ties))
    if (
        not named <= set(facts.entrants)
        or any(not 1 <= tie.stage <= progress.stages for tie in facts.settled_ties)
        or any(min(swap.first, swap.second) < 0 for swap in facts.swaps)
        or (facts.late_entries and not _late_entries_fit(progress))
    ):
        raise errors.InconsistentFacts


def _late_entries_fit(progress: Progress) -> bool:
    entrants, late = progress.facts.entrants, progress.facts.late_entries
    count = progress.options.get("groups")
    groups = range(1, count + 1) if count else [None]
    return (
        progress.format.shape is Shape.CROSS_TABLE
        and len(entrants) - len(late) >= 2 * len(groups)
        and entrants[-len(late) :] == tuple(entry.entrant for entry in late)
        and all(entry.group in groups and 1 <= entry.round <= MOST_MATCHES for entry in late)
    )


def _check_most_entrants(progress: Progress) -> None:
    entrants, most = len(progress.facts.entrants), progress.format.most_entrants
    if entrants > most:
        raise errors.TooManyEntrants(entrants, most)


def _check_ranges(options: Options, ranges: Mapping[str, range], entrants: int | None) -> None:
    for option, allowed in ranges.items():
        value = options.get(option)
        if isinstance(value, int) and value not in allowed:
            raise errors.OptionOutOfRange(option, value, allowed, entrants)
