"""Renders the desk's pages that run a tournament."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Literal

from scorekeeper.club import Club, Tournament
from scorekeeper.club.records.matches import Status
from scorekeeper.club.tournaments.settings import CHANGEABLE
from scorekeeper.i18n import _, all_of, some_of
from scorekeeper.notation.names import lineup_of, written_side
from scorekeeper.views import tournament_phrases, whereabouts_phrases
from scorekeeper.views.pages.desk.frame import desk_body
from scorekeeper.views.pages.desk.matches import player_names
from scorekeeper.views.pages.desk.tournament_options import options
from scorekeeper.views.pages.links import tournament_path
from scorekeeper.views.pages.live import Body

Tab = Literal["tables", "entrants", "standings", "settings"]
Values = dict[str, object]

_LATEST_RESULTS = 8
_NAMES_IN_A_QUESTION = 20
_PLACES_TO_ORDER = 4


def tournaments(club: Club) -> Body:
    return desk_body("tournaments", _("Tournaments"), tournaments=club.tournaments.list()[::-1])


def tournament(club: Club, is_organiser: bool, name: str, tab: Tab) -> Body:
    """Render one tab of a tournament. Asked for a tab that it lacks, it shows its first."""
    shown = club.tournaments.show(name)
    tabs = _tabs(shown, is_organiser)
    tab = tab if tab in tabs else next(iter(tabs))
    address = f"/desk{tournament_path(shown.name)}?tab="
    withdrawn = {row.name for row in shown.ranks if row.withdrawn}
    return desk_body(
        "tournament",
        shown.name,
        tournament=shown,
        is_organiser=is_organiser,
        tab=tab,
        tabs=[(address + each, label) for each, label in tabs.items()],
        here=address + tab,
        sample=is_organiser and club.sample_evening.find(),
        withdrawn=withdrawn,
        active=[(each, shown.label(each)) for each in shown.entrants if each not in withdrawn],
        **_VALUES[tab](club, shown),
    )


def _tabs(tournament: Tournament, is_organiser: bool) -> dict[Tab, str]:
    tabs: dict[Tab, tuple[str, bool]] = {
        "tables": (_("Tables"), tournament.started or not is_organiser),
        "entrants": (_("Entrants"), is_organiser),
        "standings": (_("Standings"), tournament.started),
        "settings": (_("Settings"), is_organiser),
    }
    return {tab: label for tab, (label, is_offered) in tabs.items() if is_offered}


def _tables(club: Club, tournament: Tournament) -> Values:
    playing = [each for each in tournament.fixtures if each.match.is_open]
    return {
        "stages": all_of(dict.fromkeys(each.round_name for each in playing)) if playing else "",
        "next_draw": _next_draw(tournament),
        "ties": [] if playing else [*map(all_of, _ties(tournament, at_the_cut=True))],
        "absentees": _absentees(tournament) if tournament.due else [],
        "resting": club.tournaments.now_playing(tournament.name).rests,
        "latest": club.live.results(tournament=tournament.name).matches[:_LATEST_RESULTS],
    }


def _entrants(club: Club, tournament: Tournament) -> Values:
    def labels(names: list[str]) -> str:
        return some_of([*map(tournament.label, names[:_NAMES_IN_A_QUESTION])], len(names))

    return {
        "registration": club.registrations.get(tournament.name),
        "whereabouts": {
            each.entrant: whereabouts_phrases.describe(each, tournament)
            for each in club.live.entrants_of(tournament.name)
        },
        "size": tournament_phrases.forecast(tournament.forecast) if tournament.forecast else "",
        "replaceable": list(_replaceable(tournament)),
        "players": player_names(club),
        "labels": labels,
    }


def _standings(_club: Club, tournament: Tournament) -> Values:
    ties = _ties(tournament, at_the_cut=False)
    return {"ties": [*map(all_of, ties)], "longest_tie": max([_PLACES_TO_ORDER, *map(len, ties)])}


def _settings(_club: Club, tournament: Tournament) -> Values:
    return {
        "options": [
            each
            for each in options()
            if each.name in CHANGEABLE and tournament.format in each.formats
        ],
        "values": {**tournament.options, **tournament.settings},
        "results": sum(each.match.status is Status.FINISHED for each in tournament.fixtures),
    }


_VALUES: dict[Tab, Callable[[Club, Tournament], Values]] = {
    "tables": _tables,
    "entrants": _entrants,
    "standings": _standings,
    "settings": _settings,
}


def _next_draw(tournament: Tournament) -> str:
    """Return the words for the button that makes the draw which is due."""
    drawn = max((each.round for each in tournament.fixtures), default=0)
    if _has_rounds_left(tournament):
        return _("Draw round {number}").format(number=drawn + 1)
    return _("Seat the last table") if tournament.options.get("final") else _("Draw the knockout")


def _absentees(tournament: Tournament) -> list[str]:
    """List the entrants who did not come to the latest round, and have not withdrawn."""
    latest = max((each.round for each in tournament.fixtures), default=0)
    matches = (each.match for each in tournament.fixtures if each.round == latest)
    absent = {
        side.name
        for match in matches
        if match.ending and match.ending.is_walkover
        for side in match.sides
        if side.name != match.winner
    }
    return [row.name for row in tournament.ranks if row.name in absent and not row.withdrawn]


def _has_rounds_left(tournament: Tournament) -> bool:
    rounds = tournament.options.get("rounds")
    return isinstance(rounds, int) and all(each.round < rounds for each in tournament.fixtures)


def _ties(tournament: Tournament, *, at_the_cut: bool) -> list[list[str]]:
    """List those whom nothing separates once a stage is over, or only those level at its cut."""
    if _has_rounds_left(tournament) or tournament.shape == "tree":
        return []
    settings = tournament.options
    going_on = settings.get("advance") or settings.get("cut") or settings.get("final")
    cut = going_on if isinstance(going_on, int) and going_on and not tournament.finished else 1
    tables = [*tournament.groups.values()] if tournament.due else []
    ties = []
    for rows in tables or [tournament.ranks]:
        for rank, level in groupby(rows, key=lambda row: row.rank):
            names = [row.label for row in level if not row.withdrawn]
            if len(names) > 1 and (not at_the_cut or rank <= cut < rank + len(names) - 1):
                ties.append(names)
    return ties


def _replaceable(tournament: Tournament) -> Iterable[tuple[str, str]]:
    """Yield each entrant, and after a pair each of its partners, as a value and a label."""
    for name in tournament.entrants:
        yield written_side(lineup := lineup_of(name)), tournament.label(name)
        if len(lineup) > 1:
            yield from ((written_side((each,)), f"– {each}") for each in lineup)
