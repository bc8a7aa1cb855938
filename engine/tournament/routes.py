"""Says where each winner and loser of a knockout goes next, without looking at any result."""

from collections import defaultdict
from functools import lru_cache
from typing import cast

from engine.tournament.facts import Draw, Facts, Options, Swap
from engine.tournament.format import Shape
from engine.tournament.formats import format_named
from engine.tournament.outcomes import Entrant
from engine.tournament.progress import Progress
from engine.tournament.schedule import Fixture, LoserOf, Status, WinnerOf


class Routes:
    """A knockout as it was drawn, before anything was played.

    A slot holds the same side whatever else happens, unless a match that leads to it has no winner.
    """

    def __init__(self, facts: Facts) -> None:
        fixtures = Progress(facts).fixtures
        self.queue_order = {fixture.key: place for place, fixture in enumerate(fixtures)}
        self._onward: defaultdict[str, dict[str, Fixture]] = defaultdict(dict)
        for fixture in fixtures:
            for key in fed_by(fixture):
                self._onward[key][fixture.key] = fixture

    def onward(self, key: str) -> list[Fixture]:
        """Return the matches that this one's sides go on to, if each is one game that is needed."""
        fixtures = list(self._onward.get(key, {}).values())
        is_plain = all(each.best_of == 1 and each.status is Status.WAITING for each in fixtures)
        return fixtures if is_plain else []


def fed_by(fixture: Fixture) -> list[str]:
    """Return the keys of the pairings whose winners or losers this match waits for."""
    return [slot.key for slot in fixture.slots if isinstance(slot, WinnerOf | LoserOf)]


def routes_of(facts: Facts) -> Routes | None:
    """Return the routes of a knockout of single games. A consolation's depend on the results."""
    options = facts.options
    is_knockout = format_named(facts.format).shape is Shape.TREE
    if not is_knockout or options.get("consolation") or options.get("best_of", 1) > 1:
        return None
    return _routes(facts.format, tuple(options.items()), facts.entrants, facts.draws, facts.swaps)


@lru_cache(maxsize=4)
def _routes(
    name: str,
    options: tuple[tuple[str, object], ...],
    entrants: tuple[Entrant, ...],
    draws: tuple[Draw, ...],
    swaps: tuple[Swap, ...],
) -> Routes:
    return Routes(Facts(name, cast(Options, dict(options)), entrants, draws, swaps=swaps))
