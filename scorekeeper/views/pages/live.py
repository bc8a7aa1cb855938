"""Renders the service's pages. Each has a fixed frame, and a body that follows changes."""

import time
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from scorekeeper.club import Club, Match
from scorekeeper.club.records.standings import Order
from scorekeeper.errors import NotFound, Refusal, Unreadable
from scorekeeper.games.interface import Game
from scorekeeper.i18n import _, current_language, using_language
from scorekeeper.notation.names import Lineup, lineup_of, name_fit, people_called
from scorekeeper.views.pages.names import with_short_names
from scorekeeper.views.pages.templating import STATIC, render

_NAMES_SHOWN = 300
_NAMES_TO_TAP = 16
_REMATCHES_OFFERED = 3
_STATIC = frozenset(file.name for file in STATIC.iterdir())


class Body(NamedTuple):
    title: str
    html: str


class Period(NamedTuple):
    """The days that a visitor has limited a page to."""

    since: date | None = None
    until: date | None = None

    @property
    def query(self) -> dict[str, date]:
        """What a link needs in order to keep the period."""
        return {key: day for key, day in self._asdict().items() if day}


ALL_TIME = Period()


def whole_page(body: Body, page: str, version: str | None = None, query: str = "") -> str:
    """Put a body into the frame. The page follows changes only if it has a ``version``.

    The page gets the style and the script that are named after it, if there are any. The
    language switch keeps the choices in ``query``.
    """
    style, script = (name if name in _STATIC else None for name in (f"{page}.css", f"{page}.js"))
    values = frame_values(body, version, query)
    return render("live/frame", page=page, style=style, script=script, **values)


def frame_values(body: Body, version: str | None, query: str) -> dict[str, object]:
    """Return what the public frame and the desk's both need."""
    kept = [(key, value) for key, value in parse_qsl(query) if key != "lang"]
    return {"body": body, "version": version, "query": kept, "now": round(time.time(), 1)}


def board(club: Club, hidden: tuple[str, ...] = ()) -> Body:
    """Render the board, without the finished tournaments that are named in ``hidden``."""
    play = club.live.current_play()
    ongoing = [each for each in play.tournaments if not each.tournament.finished]
    finished = [
        each.tournament
        for each in play.tournaments
        if each.tournament.finished and each.tournament.name not in hidden
    ]
    values = {"ongoing": ongoing, "finished": finished, "friendlies": play.friendlies}
    return _body("board", _("Board"), hidden=hidden, club_name=club.settings.get().name, **values)


def standings(
    club: Club, rules: str | None, by: Order, pairs: bool, period: Period = ALL_TIME
) -> Body:
    known = club.live.known_rules(rules) if rules else None
    since, until = period
    table = club.standings.table(rules=known, since=since, until=until, by=by, pairs=pairs)
    seasons = club.live.season_names()
    values = {"table": table, "pairs": pairs, "seasons": seasons, "period": period}
    return _body("standings", _("Standings"), **values)


def season(club: Club, name: str) -> Body:
    shown = club.seasons.standings(name)
    return _body("season", shown.name, season=shown)


def matches(
    club: Club, page: int = 1, player: str = "", tournament: str = "", period: Period = ALL_TIME
) -> Body:
    """Render the open matches and a page of results. ``player`` may be a part of a name."""
    candidates = people_called(player, club.live.player_names()) if player else []
    if len(candidates) == 1:
        player, candidates = candidates[0], []
    chosen = {"player": player, "tournament": tournament, **period.query}
    filters = {key: value for key, value in chosen.items() if value}
    try:
        finished, problem = club.live.results(page, player, tournament, *period), None
    except (NotFound, Unreadable) as refusal:
        finished, problem = None, refusal.text
    return _body(
        "matches",
        _("Matches"),
        playing=() if filters or page > 1 else club.matches.list(only_open=True),
        finished=finished,
        filters=filters,
        period=period,
        tournaments=club.live.tournament_names(),
        candidates=candidates[:_NAMES_SHOWN],
        problem=problem,
    )


def players(club: Club, typed: str = "") -> Body:
    names = search_players(club, typed)
    return _body("players", _("Players"), names=names, typed=typed, most=_NAMES_SHOWN)


def search_players(club: Club, typed: str) -> list[str]:
    """Return the names that have a word which begins like ``typed``, in either alphabet."""
    return [name for name in club.live.player_names() if name_fit(typed, name) is not None]


def match(club: Club, match: int) -> Body:
    return _match_body("match", club.matches.get(match))


def entry(club: Club, match: int) -> Body:
    shown, written, tournament_id, rematch = club.live.scored_match(match)
    shown = with_short_names(shown)
    playing = ((seat, side) for seat, side in enumerate(shown.sides) if side.playing)
    sides = tuple((seat, side.name, side.label) for seat, side in playing)
    form = _form(shown.game, sides, current_language()) if shown.is_open else ""
    table = f"{tournament_id}-{shown.placing.table}" if shown.placing else ""
    return _match_body("entry", shown, form=form, written=written, table=table, rematch=rematch)


def table(club: Club, tournament: int, number: int) -> Body:
    """Render the page that waits for a match to be seated at a table, and then opens its form."""
    path = form_at_table(club, tournament, number)
    return _body("table", _("Table {number}").format(number=number), path=path)


def form_at_table(club: Club, tournament: int, number: int) -> str | None:
    """Return the address of the form for the match that is at a table now, if there is one."""
    match = club.live.match_at_table(tournament, number)
    return f"/matches/{match}/enter?code=table" if match else None


def start(club: Club) -> Body:
    """Render the page of the club link, on which a family starts its matches and rematches."""
    playing, ended = club.live.friendlies()
    settings, everyone = club.settings.get(), club.live.player_names()
    sides = (side.name for match in (*playing, *ended) for side in match.sides)
    recent = list(dict.fromkeys(name for side in sides for name in lineup_of(side)))
    offered = set(everyone if len(everyone) <= _NAMES_TO_TAP else recent[:_NAMES_TO_TAP])
    return _body(
        "start",
        settings.name or _("Start a match"),
        playing=[with_short_names(match) for match in playing],
        ended=[with_short_names(match) for match in ended[:_REMATCHES_OFFERED]],
        names=[name for name in everyone if name in offered],
        other_names=[name for name in everyone if name not in offered][:_NAMES_SHOWN],
        games=[(rules, _ways_to_seat_four(rules.game)) for rules in club.rules.list()],
        usual=settings.rules,
    )


def sign_up(club: Club, tournament: int) -> Body:
    """Render the page of a sign-up link. It lists no name that the organiser has not approved."""
    name = club.registrations.tournament_name(tournament)
    shown, registration = club.live.outline(name), club.registrations.get(name)
    is_for_singles = shown.format in ("melee", "tables") or (
        shown.entrants and not any("+" in entrant for entrant in shown.entrants)
    )
    return _body(
        "sign_up", name, tournament=shown, registration=registration, in_pairs=not is_for_singles
    )


def tournaments(club: Club) -> Body:
    newest_first, seasons = club.tournaments.list()[::-1], club.live.season_names()
    return _body("tournaments", _("Tournaments"), tournaments=newest_first, seasons=seasons)


def tournament(club: Club, name: str) -> Body:
    shown, is_abridged = club.live.tournament(name)
    return _body("tournament", shown.name, tournament=shown, is_abridged=is_abridged)


def refusal(message: str) -> Body:
    return _body("refusal", _("This page cannot be shown"), message=message)


@lru_cache(maxsize=512)
def _form(game: Game, sides: tuple[tuple[int, str, str], ...], language: str) -> str:
    """Render the form once, since it is most of a page that changes after every round.

    Each side is given as its seat, its name and its label.
    """
    with using_language(language):
        forms, examples = (
            game.entry_forms(len(sides)),
            game.examples([name for _seat, name, _label in sides]),
        )
        return render("live/round_form", forms=forms, example=examples[0], sides=sides)


def _ways_to_seat_four(game: Game) -> list[str]:
    """Return whether four people can play a game in ``pairs``, each ``alone``, or both."""
    ways: dict[str, list[Lineup]] = {
        "pairs": [("A", "B"), ("C", "D")],
        "alone": [("A",), ("B",), ("C",), ("D",)],
    }
    allowed = []
    for way, lineups in ways.items():
        with suppress(Refusal):
            game.check_sides(lineups)
            allowed.append(way)
    return allowed


def _match_body(template: str, match: Match, **values: object) -> Body:
    return _body(template, _("Match {id}").format(id=match.id), match=match, **values)


def _body(template: str, title: str, **values: object) -> Body:
    return Body(title, render(f"live/{template}", title=title, **values))
