"""Renders the desk's pages that list, start, score and correct matches."""

from collections.abc import Sequence

from scorekeeper.club import Club, Match
from scorekeeper.club.records.matches import Kind, SheetLine, Side
from scorekeeper.errors import Ambiguous, NotFound, Unreadable
from scorekeeper.i18n import _
from scorekeeper.notation.names import lineup_of, people_called
from scorekeeper.views.pages.desk.frame import desk_body
from scorekeeper.views.pages.live import Body

_NAMES_OFFERED = 2_000
_RECENT_MATCHES = 30
_RECENT_PLAYERS = 12
_NOT_ENDINGS = (Kind.ROUND, Kind.ADJUSTMENT, Kind.JOIN, Kind.LEAVE, Kind.TERMS)


def matches(
    club: Club, is_organiser: bool, page: int = 1, player: str = "", tournament: str = ""
) -> Body:
    """Render the open matches and a page of results. ``player`` may be a part of a name."""
    names = club.live.player_names()
    if player and len(called := people_called(player, names)) == 1:
        player = called[0]
    filters = {"player": player, "tournament": tournament}
    values: dict[str, object] = {"filters": filters, "problem": None}
    try:
        values["finished"] = club.live.results(page, player, tournament)
        playing = club.matches.list(only_open=True, player=player or None)
        values["playing"] = playing if page == 1 and not tournament else ()
    except (Ambiguous, NotFound, Unreadable) as refusal:
        values["problem"] = refusal.text
    return desk_body(
        "matches",
        _("Matches"),
        is_organiser=is_organiser,
        names=names[:_NAMES_OFFERED],
        tournaments=club.live.tournament_names(),
        **values,
    )


def new_match(club: Club) -> Body:
    recent = reversed(club.matches.list(last=_RECENT_MATCHES))
    players = (name for each in recent for side in each.sides for name in lineup_of(side.name))
    return desk_body(
        "new_match",
        _("New match"),
        names=player_names(club),
        regulars=sorted(list(dict.fromkeys(players))[:_RECENT_PLAYERS]),
        rules=rules_to_choose_from(club),
        usual_rules=club.settings.get().rules,
    )


def match(club: Club, is_organiser: bool, match: int) -> Body:
    shown = club.matches.get(match)
    return desk_body(
        "match",
        _("Match {id}").format(id=shown.id),
        is_organiser=is_organiser,
        match=shown,
        example=_example(shown) if shown.is_open else "",
        ending=next((line for line in shown.lines if line.kind not in _NOT_ENDINGS), None),
        names=player_names(club) if shown.game.open_table else (),
        is_in_series=_is_in_series(club, shown),
        sides_in=_sides_in,
        as_typed=_as_typed,
        swapped_entries=_swapped_entries,
        later_round=_later_swiss_round(club, shown),
    )


def player_names(club: Club) -> Sequence[str]:
    """Return the names that a field offers as they are typed."""
    return club.live.player_names()[:_NAMES_OFFERED]


def rules_to_choose_from(club: Club) -> list[tuple[str, str]]:
    return [(each.name, each.title) for each in club.rules.list()]


def _example(match: Match) -> str:
    """Return what one side's field could hold."""
    entries = match.game.examples(["A", "B"])[0]
    return entries.partition("|")[0].partition(":")[2].strip()


def _is_in_series(club: Club, match: Match) -> bool:
    if not (match.placing and match.is_open):
        return False
    playing = club.tournaments.now_playing(match.placing.tournament).fixtures
    return any(each.match.id == match.id and each.best_of > 1 for each in playing)


def _later_swiss_round(club: Club, match: Match) -> int | None:
    """Return the Swiss round now being played, if it was paired after this match ended."""
    if not (match.placing and match.placing.round) or match.is_open:
        return None
    tournament = club.tournaments.now_playing(match.placing.tournament)
    if tournament.format != "swiss" or tournament.stage > 1:
        return None
    playing = max((each.round for each in tournament.fixtures), default=0)
    return playing if playing > match.placing.round else None


def _sides_in(match: Match, line: SheetLine) -> list[Side]:
    """Return the sides that a correction of this line has to score."""
    if line.kind is Kind.ROUND:
        scored = {score.name for score in line.scores}
        return [side for side in match.sides if side.name in scored]
    was_walkover = line.kind is Kind.WALKOVER
    return [side for side in match.sides if side.playing or was_walkover]


def _as_typed(line: SheetLine) -> dict[str | None, object]:
    """Return what was entered for each side, for a correction to start from."""
    if line.kind is Kind.RESULT:
        return {score.name: score.running for score in line.scores}
    return {score.name: score.entry for score in line.scores}


def _swapped_entries(line: SheetLine) -> list[str]:
    """Return the entries that turn a final score of two sides the other way round."""
    match line.kind, line.scores:
        case Kind.RESULT, (first, second) if first.running != second.running:
            return [f"{first.name}: {second.running}", f"{second.name}: {first.running}"]
    return []
