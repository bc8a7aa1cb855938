"""A loaded tournament, frozen into the records that callers get."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from engine.tournament import schedule
from engine.tournament.standings import Standing
from scorekeeper.club.records.tournaments import Fixture, Pairing, Rank, Rest, Seat, Tournament
from scorekeeper.club.sheets.sheet import load_sheets
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.i18n import _


def outline(event: LoadedTournament) -> Tournament:
    state = event.state
    return Tournament(
        name=event.row.name,
        format=event.row.format,
        shape=state.format.shape,
        rules=event.rules.name,
        options=dict(state.options) | {"tables": event.row.tables},
        entrants=tuple(map(event.name_of, state.facts.entrants)),
        started=state.started,
        due=state.due,
        finished=state.finished,
        winner=None if state.champion is None else event.name_of(state.champion),
    )


def with_open_matches(event: LoadedTournament) -> Tournament:
    ready = event.to_play_now()
    rounds = {fixture.round for fixture in event.state.ready}
    rests = (rest for rest in event.state.schedule.rests if rest.round in rounds)
    return replace(outline(event), fixtures=_fixtures(event, ready), rests=_rests(event, rests))


def with_standings(event: LoadedTournament) -> Tournament:
    groups = event.state.group_standings()
    return replace(
        outline(event),
        ranks=_ranks(event, event.state.standings()),
        groups={group: _ranks(event, rows) for group, rows in groups.items()},
    )


def with_everything(event: LoadedTournament) -> Tournament:
    held = [fixture for fixture in event.state.fixtures if fixture.key in event.held]
    fixtures = _fixtures(event, held)
    series = defaultdict(list)
    for fixture, shown in zip(held, fixtures, strict=True):
        series[fixture.series].append(shown)
    tree = tuple(
        Pairing(
            node.section,
            node.round,
            node.position,
            (_seat(event, node.slots[0]), _seat(event, node.slots[1])),
            node.wins,
            _seat(event, node.winner),
            tuple(series[node.key]),
        )
        for node in event.state.schedule.nodes
    )
    rests = _rests(event, event.state.schedule.rests)
    return replace(with_standings(event), fixtures=fixtures, tree=tree, rests=rests)


def _fixtures(event: LoadedTournament, fixtures: list[schedule.Fixture]) -> tuple[Fixture, ...]:
    sheets = load_sheets(event.session, [event.held[fixture.key].id for fixture in fixtures])
    return tuple(
        Fixture(
            snapshot(sheet),
            tuple(_seat(event, slot) for slot in _in_sheet_order(event, fixture)),
            fixture.section,
            fixture.round,
            fixture.position,
            fixture.group,
            fixture.game,
        )
        for fixture, sheet in zip(fixtures, sheets, strict=True)
    )


def _in_sheet_order(event: LoadedTournament, fixture: schedule.Fixture) -> Iterable[schedule.Slot]:
    return event.held[fixture.key].sides or fixture.slots


def _seat(event: LoadedTournament, slot: schedule.Slot) -> Seat:
    match slot:
        case tuple():
            return Seat(event.name_of(*slot))
        case schedule.WinnerOf(key) | schedule.LoserOf(key) if key not in event.held:
            return Seat(awaits=_("if needed"))
        case schedule.WinnerOf(key) | schedule.LoserOf(key):
            won = isinstance(slot, schedule.WinnerOf)
            wording = _("winner of #{id}") if won else _("loser of #{id}")
            return Seat(awaits=wording.format(id=event.held[key].id))
        case schedule.PlaceIn(None, place):
            return Seat(awaits=_("place {place}").format(place=place))
        case schedule.PlaceIn(group, place):
            return Seat(awaits=_("group {group}, place {place}").format(group=group, place=place))
    return Seat()


def _rests(event: LoadedTournament, rests: Iterable[schedule.Rest]) -> tuple[Rest, ...]:
    return tuple(Rest(rest.round, event.name_of(rest.entrant), rest.points) for rest in rests)


def _ranks(event: LoadedTournament, rows: Iterable[Standing]) -> tuple[Rank, ...]:
    active = set(event.state.facts.active)
    # The engine was given penalties as negative points, so that more is always better.
    sign = -1 if event.terms.lowest_wins else 1
    return tuple(
        Rank(
            row.rank,
            event.name_of(row.entrant),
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
