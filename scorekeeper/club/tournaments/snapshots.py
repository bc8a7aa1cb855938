"""Turns a loaded tournament into the frozen records that callers get."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from engine.tournament import schedule
from engine.tournament.standings import Standing
from scorekeeper.club.records.tournaments import Fixture, Pairing, Rank, Rest, Seat, Tournament
from scorekeeper.club.sheets.loading import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.i18n import _


def outline(tournament: LoadedTournament) -> Tournament:
    state = tournament.state
    return Tournament(
        name=tournament.row.name,
        format=tournament.row.format,
        shape=state.format.shape,
        rules=tournament.rules.name,
        options=dict(state.options) | {"tables": tournament.row.tables},
        entrants=tuple(map(tournament.name_of, state.facts.entrants)),
        started=state.started,
        due=state.due,
        finished=state.finished,
        winner=None if state.champion is None else tournament.name_of(state.champion),
    )


def with_open_matches(tournament: LoadedTournament) -> Tournament:
    ready = tournament.to_play_now()
    rounds = {fixture.round for fixture in tournament.state.ready}
    free = set(tournament.state.facts.active).difference(
        *(side for fixture in ready for side in fixture.sides)
    )
    resting = (rest for rest in tournament.state.schedule.rests if rest.round in rounds)
    rests = {rest.entrant: rest for rest in resting if rest.entrant in free}.values()
    return replace(
        outline(tournament), fixtures=_fixtures(tournament, ready), rests=_rests(tournament, rests)
    )


def with_standings(tournament: LoadedTournament) -> Tournament:
    groups = tournament.state.group_standings()
    return replace(
        outline(tournament),
        ranks=_ranks(tournament, tournament.state.standings()),
        groups={group: _ranks(tournament, rows) for group, rows in groups.items()},
    )


def with_everything(tournament: LoadedTournament) -> Tournament:
    scheduled = [
        fixture for fixture in tournament.state.fixtures if fixture.key in tournament.matches
    ]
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
        )
        for node in tournament.state.schedule.nodes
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
            won = isinstance(slot, schedule.WinnerOf)
            wording = _("winner of #{id}") if won else _("loser of #{id}")
            return Seat(awaits=wording.format(id=tournament.matches[key].id))
        case schedule.PlaceIn(None, place):
            return Seat(awaits=_("place {place}").format(place=place))
        case schedule.PlaceIn(group, place):
            return Seat(awaits=_("group {group}, place {place}").format(group=group, place=place))
    return Seat()


def _rests(tournament: LoadedTournament, rests: Iterable[schedule.Rest]) -> tuple[Rest, ...]:
    return tuple(Rest(rest.round, tournament.name_of(rest.entrant), rest.points) for rest in rests)


def _ranks(tournament: LoadedTournament, rows: Iterable[Standing]) -> tuple[Rank, ...]:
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
        )
        for row in rows
    )
