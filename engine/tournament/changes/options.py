"""Changing a tournament's options while it runs."""

from collections.abc import Collection, Mapping
from typing import cast

from engine.tournament.changes.draws import without_arrangements, without_newest_draw
from engine.tournament.changes.guards import undisturbed
from engine.tournament.checks import check_entrant_count, check_options, check_size
from engine.tournament.facts import Facts, Options
from engine.tournament.knockout import knockout_defaults
from engine.tournament.progress import Progress
from engine.tournament.schedule import Section

_ZERO_FOR_NONE = ("cut", "final")
_SHAPING_THE_BRACKET = ("cut", "groups", "advance", "legs")


def with_options(
    progress: Progress, changes: Mapping[str, object], begun: Collection[str]
) -> Facts:
    """Change some options, and take back the unplayed draws that no longer fit them."""
    facts = progress.facts._replace(options=_merged(progress.facts.options, changes))
    check_options(progress.format, facts.options)
    after = Progress(facts)
    if len(facts.entrants) >= progress.format.least_entrants:
        check_entrant_count(after)
    if after.forecast().most_matches > progress.forecast().most_matches:
        check_size(after)

    def differs(option: str) -> bool:
        return after.options.get(option) != progress.options.get(option)

    for _ in range(len(facts.draws) - _draws_that_stand(progress, after)):
        facts = without_newest_draw(facts)
    if not Progress(facts).rounds_left:
        facts = without_arrangements(facts)
    if differs("groups"):
        facts = facts._replace(late_entries=())
    if any(map(differs, _SHAPING_THE_BRACKET)):
        facts = facts._replace(swaps=())
    elif differs("consolation"):
        kept = (swap for swap in facts.swaps if swap.section is not Section.CONSOLATION)
        facts = facts._replace(swaps=tuple(kept))
    return undisturbed(progress, facts, begun)


def _merged(options: Options, changes: Mapping[str, object]) -> Options:
    """Apply the changes. When the cut goes, the options of its knockout go with it."""
    dropped = {
        option
        for option, value in changes.items()
        if value is None or (value == 0 and option in _ZERO_FOR_NONE)
    }
    if "cut" in dropped and "cut" in options:
        dropped |= knockout_defaults().keys() - changes.keys()
    merged = {**options, **changes}
    return cast(Options, {key: value for key, value in merged.items() if key not in dropped})


def _draws_that_stand(before: Progress, after: Progress) -> int:
    """A second stage stays drawn only if there still is one and the same rounds lead up to it."""
    drawn = len(before.facts.draws)
    old, new = (each.format.draws(each.options) for each in (before, after))
    return drawn if old == new and after.stages >= before.stage else min(drawn, old, new)
