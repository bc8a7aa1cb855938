"""Exports a tournament in the model of the npm packages brackets-manager and brackets-viewer."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import Any, TypeVar

from engine.match import Verdict
from engine.tournament.format import Shape
from engine.tournament.schedule import Section
from scorekeeper.club import Club
from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.tournaments import Fixture, Pairing, Seat, Tournament
from scorekeeper.errors import Conflict, quoted
from scorekeeper.files.atomic_write import begins_with, saving
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _

_Item = TypeVar("_Item")
_Row = dict[str, Any]

_MARK = b'{"stage": [{"generator": "xeri"'
_TABLES = ("stage", "participant", "group", "round", "match", "match_game")
_RESULTS = {Verdict.WON: "win", Verdict.DRAWN: "draw", Verdict.LOST: "loss"}
# The model's names for the routes by which winners' rounds 4, 5, 6, 7… drop their losers.
_DROPS = ("reverse_half_shift", "natural", "reverse", "half_shift")


class _State(IntEnum):
    LOCKED = 0
    WAITING = 1
    READY = 2
    RUNNING = 3
    COMPLETED = 4
    CANCELLED = 6


def export_brackets(
    club: Club, tournament_name: str, path: Path, *, force: bool = False
) -> Tournament:
    """Write a tournament's bracket to a JSON file, and return the tournament."""
    tournament = club.tournaments.show(tournament_name)
    model = brackets_model(tournament)
    club.backups.refuse_own_file(path)
    with saving(path, is_ours=begins_with(_MARK), force=force) as scratch:
        scratch.write_text(json.dumps(model, ensure_ascii=False) + "\n", encoding="utf-8")
    return tournament


def brackets_model(tournament: Tournament) -> dict[str, list[_Row]]:
    """Return the model's tables.

    Raises ``Conflict`` before the draw, and for a format that the model does not have.
    """
    if tournament.shape is Shape.ROUNDS and not tournament.tree:
        raise Conflict(
            _(
                "The brackets model holds knockouts, round robins and groups, but {name} is "
                "{format}. Export it as CSV or XLSX."
            ).format(name=quoted(tournament.name), format=tournament.format)
        )
    if not tournament.started:
        raise Conflict(
            _("There is no draw to export yet."),
            Hint(_("To make the draw"), HintAction.NEXT_DRAW, tournament=tournament.name),
        )
    model = _Model(tournament)
    if tournament.shape is Shape.CROSS_TABLE:
        model.add_leagues()
    consolation = [each for each in tournament.tree if each.section is Section.CONSOLATION]
    main = [each for each in tournament.tree if each.section is not Section.CONSOLATION]
    for tree in filter(None, (main, consolation)):
        model.add_knockout(tree)
    return model.tables


class _Model:
    """Builds the model's tables, one stage at a time."""

    def __init__(self, tournament: Tournament) -> None:
        self.tables: dict[str, list[_Row]] = {table: [] for table in _TABLES}
        self._tournament = tournament
        self._ids = {
            name: self._add("participant", tournament_id=0, name=name)
            for name in tournament.entrants
        }
        best_of = tournament.options.get("best_of")
        self._games = best_of if isinstance(best_of, int) and best_of > 1 else 0

    def add_leagues(self) -> None:
        """Add a round robin, or all the groups, as one stage."""
        tournament = self._tournament
        leagues = (Section.MAIN, Section.GROUP)
        played = [fixture for fixture in tournament.fixtures if fixture.section in leagues]
        groups = _grouped(played, lambda fixture: fixture.group or 0)
        stage = self._add_stage(
            "round_robin",
            size=len(tournament.entrants),
            groupCount=len(groups),
            roundRobinMode="simple" if tournament.options["legs"] == 1 else "double",
            seedOrdering=["groups.seed_optimized"],
            matchesChildCount=0,
        )
        for number, fixtures in enumerate(groups, 1):
            group = self._add("group", stage_id=stage, number=number)
            for index, matches in enumerate(_grouped(fixtures, lambda each: each.round), 1):
                place = self._add_round(stage, group, index)
                for fixture in matches:
                    row = self._game(fixture.seats, fixture)
                    _mark_origins(row, [self._seed(seat) for seat in fixture.seats])
                    self._add("match", **place, number=fixture.position, child_count=0, **row)

    def add_knockout(self, tree: Sequence[Pairing]) -> None:
        """Add a single or double elimination, or a consolation, as one stage."""
        size = 2 * max(pairing.position for pairing in tree)
        seeding = "inner_outer" if self._is_seeded(tree[0]) else "natural"
        if self._tournament.format == "double":
            sections = (Section.WINNERS, Section.LOSERS, Section.FINAL)
            groups = [[each for each in tree if each.section is section] for section in sections]
            groups[-1] = _with_second_final(groups[-1])
            drops = [_DROPS[number % 4] for number in range(2, size.bit_length())]
            kind, orders = "double_elimination", [seeding, "natural", *drops]
            settings: _Row = {"grandFinal": "double"}
        else:
            # A third place that is won by a bye is no match, and the model has no room for it.
            third = [each for each in tree if each.section is Section.THIRD_PLACE]
            third = [each for each in third if not any(seat.is_bye for seat in each.seats)]
            main = [each for each in tree if each.section is not Section.THIRD_PLACE]
            groups = [main, third] if third else [main]
            kind, orders = "single_elimination", [seeding]
            settings = {"consolationFinal": bool(third)}
        stage = self._add_stage(
            kind, size=size, seedOrdering=orders, matchesChildCount=self._games, **settings
        )
        for number, pairings in enumerate(groups, 1):
            group = self._add("group", stage_id=stage, number=number)
            for index, matches in enumerate(_grouped(pairings, lambda each: each.round), 1):
                place = self._add_round(stage, group, index)
                for pairing in matches:
                    origins = self._origins(pairing, number, index, len(matches))
                    self._add_pairing(place, pairing, origins)

    def _is_seeded(self, pairing: Pairing) -> bool:
        """Tell whether its bracket starts from the seeds, and not from earlier results."""
        return self._tournament.shape is Shape.TREE and pairing.section is not Section.CONSOLATION

    def _origins(self, pairing: Pairing, group: int, index: int, width: int) -> list[int | None]:
        """Return what fills each slot: a seed, or the match whose loser drops into it."""
        if (group, index) == (1, 1) and self._is_seeded(pairing):
            return [self._seed(seat) for seat in pairing.seats]
        if index == 1 and group < 3:
            return [2 * pairing.position - 1, 2 * pairing.position]
        if pairing.section is Section.LOSERS and index % 2 == 0:
            return [_dropped_from(pairing.position, width, _DROPS[(index // 2 + 1) % 4]), None]
        return [None, 1 if (group, index) == (3, 1) else None]

    def _add_pairing(self, place: _Row, pairing: Pairing, origins: Sequence[int | None]) -> None:
        fixtures = {fixture.game: fixture for fixture in pairing.fixtures}
        games = pairing.best_of if pairing.best_of > 1 else 0
        row = self._series(pairing) if games else self._game(pairing.seats, fixtures.get(1))
        _mark_origins(row, origins)
        match = self._add("match", **place, number=pairing.position, child_count=games, **row)
        for number in range(1, games + 1):
            game = self._game(pairing.seats, fixtures.get(number))
            if row["status"] is _State.COMPLETED and number not in fixtures:
                game["status"] = _State.CANCELLED
            stage = place["stage_id"]
            self._add("match_game", stage_id=stage, parent_id=match, number=number, **game)

    def _series(self, pairing: Pairing) -> _Row:
        row = self._game(pairing.seats, None)
        statuses = {fixture.match.status for fixture in pairing.fixtures}
        if row["status"] is not _State.READY or not statuses & {
            Status.PLAYING,
            Status.FINISHED,
        }:
            return row
        decided = pairing.winner.awaits is None
        row["status"] = _State.COMPLETED if decided else _State.RUNNING
        for opponent, seat, wins in zip(_opponents(row), pairing.seats, pairing.wins, strict=True):
            opponent["score"] = wins
            if pairing.winner.is_bye:
                opponent["forfeit"] = True
            elif decided:
                opponent["result"] = "win" if seat == pairing.winner else "loss"
        return row

    def _game(self, seats: Sequence[Seat], fixture: Fixture | None) -> _Row:
        first, second = (
            None if seat.is_bye else {"id": self._ids.get(seat.name or "")} for seat in seats
        )
        row: _Row = {"opponent1": first, "opponent2": second}
        known = [each for each in _opponents(row) if each and each["id"] is not None]
        if first is None or second is None:
            for opponent in known:
                opponent["result"] = "win"
            return row | {"status": _State.LOCKED}
        row["status"] = (_State.LOCKED, _State.WAITING, _State.READY)[len(known)]
        if fixture and fixture.match.status in (Status.PLAYING, Status.FINISHED):
            _add_scores(row, seats, fixture)
        return row

    def _seed(self, seat: Seat) -> int | None:
        return None if seat.name is None else self._ids[seat.name] + 1

    def _add_stage(self, kind: str, **settings: object) -> int:
        stages = self.tables["stage"]
        row = {"generator": "xeri", "id": len(stages), "tournament_id": 0, "type": kind}
        stages.append(
            row | {"name": self._tournament.name, "number": len(stages) + 1, "settings": settings}
        )
        return len(stages) - 1

    def _add_round(self, stage: int, group: int, number: int) -> _Row:
        place = {"stage_id": stage, "group_id": group}
        return place | {"round_id": self._add("round", **place, number=number)}

    def _add(self, table: str, **columns: object) -> int:
        rows = self.tables[table]
        rows.append({"id": len(rows), **columns})
        return len(rows) - 1


def _add_scores(row: _Row, seats: Sequence[Seat], fixture: Fixture) -> None:
    match = fixture.match
    sides = dict(zip(fixture.seats, match.sides, strict=True))
    walkover = match.ending is not None and match.ending.is_walkover
    row["status"] = _State.COMPLETED if match.ending else _State.RUNNING
    for opponent, seat in zip(_opponents(row), seats, strict=True):
        side = sides[seat]
        if not (walkover or match.has_only_winner):
            opponent["score"] = side.total
        if walkover and side.verdict is not Verdict.WON:
            opponent["forfeit"] = True
        elif side.verdict:
            opponent["result"] = _RESULTS[side.verdict]


def _opponents(row: _Row) -> list[_Row]:
    return [row["opponent1"], row["opponent2"]]


def _mark_origins(row: _Row, origins: Iterable[int | None]) -> None:
    for opponent, origin in zip(_opponents(row), origins, strict=True):
        if opponent and origin:
            opponent["position"] = origin


def _dropped_from(position: int, width: int, route: str) -> int:
    index = position - 1 + (width // 2 if route.endswith("half_shift") else 0)
    return width - index % width if route.startswith("reverse") else index % width + 1


def _with_second_final(finals: list[Pairing]) -> list[Pairing]:
    """Add the second final that the model always has, undecided if it is not needed."""
    first, open_seat = finals[0], Seat(awaits="")
    spare = replace(
        first,
        round=first.round + 1,
        seats=(open_seat, open_seat),
        wins=(0, 0),
        winner=open_seat,
        fixtures=(),
    )
    return [*finals, spare][:2]


def _grouped(items: Iterable[_Item], key: Callable[[_Item], int]) -> list[list[_Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return [groups[number] for number in sorted(groups)]
