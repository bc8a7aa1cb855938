"""Renders the form that makes a tournament, and what it shows while it is being filled in."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from engine.tournament.formats import FORMATS, format_named
from scorekeeper.club import Club, Tournament
from scorekeeper.club.tournaments.copying import ties_at_the_edges
from scorekeeper.errors import Refusal
from scorekeeper.games.rule_sets import RuleSet
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.notation.names import lineup_of, written_side
from scorekeeper.notation.spelling import fold
from scorekeeper.notation.teams import read_entrant
from scorekeeper.views import tournament_phrases
from scorekeeper.views.pages.desk.frame import desk_body
from scorekeeper.views.pages.desk.tournament_options import format_choices, options
from scorekeeper.views.pages.live import Body
from scorekeeper.views.pages.templating import render


class GameChoice(NamedTuple):
    """The rules that some formats can be played under."""

    formats: list[str]
    rules: list[tuple[str, str]]
    usual: str


class Reading(NamedTuple):
    """How a list of entrants was read, or else why it could not be."""

    entrants: Sequence[str] = ()
    warnings: Sequence[str] = ()
    problem: str = ""


def new_tournament(
    club: Club, like: str, best_of_season: str, first: int, last: int, season: str
) -> Body:
    """Render the form, for a night of ``season`` if one is named.

    It starts with the settings of ``like``, and with those in places ``first`` to ``last`` of
    that tournament or of ``best_of_season``.
    """
    given: dict[str, object] = {"format": "swiss"}
    entrants, usual_rules = [], club.settings.get().rules
    places = slice(max(first - 1, 0), last)
    ranked: list[tuple[int, str]] = []
    if best_of_season:
        given = {"format": "single"}
        ranked = [(row.rank, row.name) for row in club.seasons.standings(best_of_season).rows]
        entrants = [written_side((name,)) for _rank, name in ranked[places]]
    elif like:
        model = club.tournaments.standings(like)
        given = {**model.settings, "format": model.format, "seed": None}
        entrants, usual_rules = _by_place(model)[places], model.rules
        ranked = [(row.rank, model.label(row.name)) for row in model.ranks if not row.withdrawn]
    return desk_body(
        "new_tournament",
        _("New tournament"),
        name=_free_name(club),
        given=given,
        season=season,
        seasons=[(name, name) for name in club.live.season_names()],
        entrant_list="\n".join(entrants),
        ties=list(dict.fromkeys(ties_at_the_edges(best_of_season or like, ranked, places))),
        formats=format_choices(),
        games=_game_choices(club.rules.list(), usual_rules),
        options=options(),
    )


def preview(club: Club, reading: Reading, chosen: str | None, given: Mapping[str, Any]) -> str:
    """Show the entrants as they were read, and how long each format would take with them.

    ``given`` has the terms and the options of the format that is ``chosen``, if one is.
    """
    entrants = [read_entrant(each) for each in reading.entrants]
    is_known = club.imports.known_names()
    people = [name for entrant in entrants for name in entrant.lineup]
    newcomers = {name for name in people if not is_known(name)}
    sizes: dict[str, Sequence[str]] = dict.fromkeys(FORMATS, ())
    plan, plan_warnings = "", []
    for name in FORMATS if chosen and entrants else ():
        if format_named(name).partners_drawn and len(people) > len(entrants):
            plan_warnings += [_("In a mêlée people enter alone, not in pairs.")] * (name == chosen)
            continue
        try:
            size = club.live.forecast(name, len(entrants), **_carried(given, name, chosen))
        except Refusal as refusal:
            plan_warnings += [refusal.text] * (name == chosen)
            continue
        sizes[name] = tournament_phrases.size(size) if size else ()
        if size and name == chosen:
            plan = tournament_phrases.forecast(size)
    return render(
        "desk/tournament_preview",
        entrants=entrants,
        # In a new club everyone is new, and marking them would say nothing.
        newcomers=newcomers if len(newcomers) < len(set(people)) else set(),
        warnings=reading.warnings,
        problem=reading.problem,
        sizes=sizes,
        plan=plan,
        plan_warnings=plan_warnings,
    )


def _carried(given: Mapping[str, Any], name: str, chosen: str | None) -> Mapping[str, Any]:
    """Return what would still be filled in if this format were chosen instead."""
    if name == chosen:
        return given
    dropped = {each.name for each in options() if name not in each.formats}
    if chosen in FORMATS and format_named(chosen).many_sided != format_named(name).many_sided:
        dropped.add("rules")
    return {key: value for key, value in given.items() if key not in dropped}


def _by_place(tournament: Tournament) -> list[str]:
    ranked = [row.name for row in tournament.ranks if not row.withdrawn] or tournament.entrants
    teams = {name: f"{team}: " for name, team in tournament.teams.items()}
    return [teams.get(name, "") + written_side(lineup_of(name)) for name in ranked]


def _free_name(club: Club) -> str:
    taken = set(map(fold, club.live.tournament_names()))
    base = _("Tournament of {date}").format(date=today())
    names = (f"{base} ({number})" if number > 1 else base for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def _game_choices(rule_sets: Sequence[RuleSet], usual: str) -> list[GameChoice]:
    for_many = [each for each in rule_sets if _seats_many(each)]
    return [
        GameChoice(
            [name for name in FORMATS if format_named(name).many_sided == many_sided],
            [(each.name, each.title) for each in offered],
            usual if any(each.name == usual for each in offered) else "lastcard",
        )
        for many_sided, offered in ((False, rule_sets), (True, for_many))
    ]


def _seats_many(rules: RuleSet) -> bool:
    with suppress(Refusal):
        rules.game.check_sides([("A",), ("B",), ("C",), ("D",)])
        return True
    return False
