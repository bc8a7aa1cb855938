"""Turns a loaded tournament into the frozen records that callers get."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from engine.tournament import schedule
from engine.tournament.series import game_key
from engine.tournament.stages.qualifying import Prospect
from engine.tournament.standings import Standing
from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.tournaments import Fixture, Pairing, Rank, Rest, Seat, Tournament
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.tournaments.forecasts import forecast_of
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.i18n import _


def outline(tournament: LoadedTournament) -> Tournament:
    state, row = tournament.state, tournament.row
    return Tournament(
        name=tournament.row.name,
        format=tournament.row.format,
        shape=state.format.shape,
        rules=tournament.rules.name,
        options=dict(state.options)
        | {name: getattr(row, name) for name in ("tables", "first_table", "minutes")},
        entrants=tuple(map(tournament.name_of, state.facts.entrants)),
        started=state.started,
        due=state.due,
        finished=state.finished,
        winner=None if state.champion is None else tournament.name_of(state.champion),
        teams={tournament.name_of(number): team for number, team in tournament.teams.items()},
        settings=tournament.settings | {"target": row.target, "max_rounds": row.max_rounds},
        stage=state.stage,
        stages=state.stages,
    )


def with_open_matches(tournament: LoadedTournament) -> Tournament:
    state = tournament.state
    playing = tournament.to_play_now()
    busy = {entrant for fixture in playing for entrant in fixture.entrants}
    return replace(
        outline(tournament),
        fixtures=_fixtures(tournament, playing),
        rests=_rests(tournament, (rest for rest in state.sitting_out if rest.entrant not in busy)),
        forecast=None if state.started else forecast_of(tournament),
    )


def with_standings(tournament: LoadedTournament) -> Tournament:
    state = tournament.state
    ranked = partial(_ranks, tournament, state.prospects(), tournament.with_known_xeris())
    ranks = ranked(state.standings())
    return replace(
        outline(tournament),
        ranks=ranks,
        first_stage=ranked(state.first_stage_standings()) if state.stage > 1 else ranks,
        groups={group: ranked(rows) for group, rows in state.group_standings().items()},
        forecast=None if state.started else forecast_of(tournament),
    )


def with_everything(tournament: LoadedTournament, *, abridged: bool = False) -> Tournament:
    """Return the whole tournament. ``abridged`` keeps only the open matches and the brackets."""
    state = tournament.state
    scheduled = [fixture for fixture in state.fixtures if fixture.key in tournament.matches]
    if abridged:
        playing = {fixture.key for fixture in tournament.to_play_now()}
        in_tree = {node.key for node in state.schedule.pairings}
        scheduled = [each for each in scheduled if each.key in playing or each.series in in_tree]
    fixtures = _fixtures(tournament, scheduled)
    series = defaultdict(list)
    for fixture, shown in zip(scheduled, fixtures, strict=True):
        series[fixture.series].append(shown)
    tree = tuple(
        Pairing(
            node.section,
            node.round,
            node.position,
            (_seat(tournament, node.slots[0]), _seat(tournament, node.slots[1])),
            node.wins,
            _seat(tournament, node.winner),
            tuple(series[node.key]),
            node.rounds_to_final,
            node.best_of,
        )
        for node in tournament.state.schedule.pairings
    )
    rests = _rests(tournament, tournament.state.schedule.rests)
    return replace(with_standings(tournament), fixtures=fixtures, tree=tree, rests=rests)


def _fixtures(
    tournament: LoadedTournament, fixtures: list[schedule.Fixture]
) -> tuple[Fixture, ...]:
    sheets = load_sheets(
        tournament.session, [tournament.matches[fixture.key].id for fixture in fixtures]
    )
    return tuple(
        Fixture(
            snapshot(sheet),
            tuple(_seat(tournament, slot) for slot in _in_sheet_order(tournament, fixture)),
            fixture.section,
            fixture.round,
            fixture.position,
            fixture.group,
            fixture.game,
            fixture.best_of,
            tournament.state.series_wins(fixture) if fixture.best_of > 1 else (0, 0),
        )
        for fixture, sheet in zip(fixtures, sheets, strict=True)
    )


def _in_sheet_order(
    tournament: LoadedTournament, fixture: schedule.Fixture
) -> Iterable[schedule.Slot]:
    return tournament.matches[fixture.key].sides or fixture.slots


def _seat(tournament: LoadedTournament, slot: schedule.Slot) -> Seat:
    match slot:
        case tuple():
            return Seat(tournament.name_of(*slot))
        case schedule.WinnerOf(key) | schedule.LoserOf(key) if key not in tournament.matches:
            return Seat(awaits=_("if needed"))
        case schedule.WinnerOf(key) | schedule.LoserOf(key):
            return Seat(awaits=_awaited(tournament, key, won=isinstance(slot, schedule.WinnerOf)))
        case schedule.PlaceIn(None, place):
            return Seat(awaits=_("place {place}").format(place=place))
        case schedule.PlaceIn(group, place):
            return Seat(awaits=_("group {group}, place {place}").format(group=group, place=place))
    return Seat()


def _awaited(tournament: LoadedTournament, key: str, *, won: bool) -> str:
    """Name the winner or loser to come. A series goes by the id of its next game."""
    first, best_of = tournament.matches[key], tournament.state.by_key[key].best_of
    if best_of == 1:
        return (_("winner of #{id}") if won else _("loser of #{id}")).format(id=first.id)
    games = (tournament.matches.get(game_key(key, game)) for game in range(1, best_of + 1))
    game = next((each for each in games if each and each.status != Status.FINISHED), first)
    return (_("winner of series #{id}") if won else _("loser of series #{id}")).format(id=game.id)


def _rests(tournament: LoadedTournament, rests: Iterable[schedule.Rest]) -> tuple[Rest, ...]:
    # A bye adds nothing to a ranking by points scored.
    worth = tournament.state.options.get("rank_by") != "points"
    return tuple(
        Rest(rest.round, tournament.name_of(rest.entrant), rest.points if worth else Fraction(0))
        for rest in rests
    )


def _ranks(
    tournament: LoadedTournament,
    prospects: Mapping[int, Prospect],
    with_known_xeris: Collection[int],
    rows: Iterable[Standing],
) -> tuple[Rank, ...]:
    active = set(tournament.state.facts.active)
    # The engine was given penalties as negative points, so that more is always better.
    sign = -1 if tournament.terms.lowest_wins else 1
    return tuple(
        Rank(
            row.rank,
            tournament.name_of(row.entrant),
            row.score,
            row.played,
            row.won,
            row.drawn,
            row.lost,
            sign * row.points_for,
            sign * row.points_against,
            row.xeris,
            row.tiebreaks,
            row.decided_by,
            withdrawn=row.entrant not in active,
            team=tournament.teams.get(row.entrant),
            prospect=prospects.get(row.entrant),
            xeris_known=row.entrant in with_known_xeris,
        )
        for row in rows
    )
