"""Checks an export's matches and works out their figures. It needs no database, and so no lock."""

import json
import pickle
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from scorekeeper.club.export import schema_v2
from scorekeeper.club.export.id_mapping import referred_to
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets.create import side_columns
from scorekeeper.club.sheets.player_lookup import People
from scorekeeper.club.sheets.sheet import Sheet, StoredLine, store_figures
from scorekeeper.club.verify.sheets import Summaries, misscored_rounds, refusing_malformed
from scorekeeper.errors import Impossible, Unreadable, quoted
from scorekeeper.games.rule_sets import RuleSet, restore_rules
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.batches import batches
from scorekeeper.store.plain_rows import from_values, plain, values_of
from scorekeeper.store.tables import LineRow, MatchRow, SideRow

MatchRows = tuple[MatchRow, list[SideRow], list[LineRow]]
"""A match as plain rows."""

_AT_ONCE = 2_000


class CheckedMatches:
    """An export's players, rules and matches, still with the export's own ids.

    Raises a ``Refusal`` that names the first faulty record. ``report`` is told now and then how
    many more matches have been checked, and later how many more have been taken to be stored.
    """

    def __init__(self, source: schema_v2.Source, report: Callable[[int], None]) -> None:
        self.names = _names(source)
        self.rule_sets = _rule_sets(source)
        self.rescored = 0
        """How many rounds had scores that their entries do not give."""
        self._report = report
        self._summaries = Summaries()
        # A large club would take gigabytes as objects, so its rows wait packed.
        checked = map(self._checked, schema_v2.Match.read(source))
        self._packed: list[bytes] = []
        for some in batches(checked, _AT_ONCE):
            self._packed.append(zlib.compress(pickle.dumps(some), 1))
            report(len(some))

    def in_batches(self) -> Iterator[list[MatchRows]]:
        for packed in self._packed:
            matches, sides, lines = zip(*pickle.loads(zlib.decompress(packed)), strict=True)
            yield [
                (row, from_values(SideRow, sides[at]), from_values(LineRow, lines[at]))
                for at, row in enumerate(from_values(MatchRow, matches))
            ]
            self._report(len(matches))

    def _checked(self, match: schema_v2.Match) -> tuple[Any, ...]:
        with match.placing_refusals(), refusing_malformed():
            sheet = self._sheet(match)
            for line, rescored in misscored_rounds(sheet):
                sheet.repair(line, rescored)
                self.rescored += 1
            sheet.row.status, sheet.row.ending, figures = self._summaries.of(sheet)
        for side, right in zip(sheet.sides, figures, strict=True):
            store_figures(side, right)
        sides = list(map(values_of(SideRow), sheet.sides))
        lines = [values_of(LineRow)(line.row) for line in sheet.history]
        return values_of(MatchRow)(sheet.row), sides, lines

    def _sheet(self, match: schema_v2.Match) -> Sheet:
        rules = referred_to(self.rule_sets, match.rules, schema_v2.Rules)
        sheet = Sheet(_match_row(match), rules, tournament=None)
        for position, side in enumerate(match.sides):
            names = (referred_to(self.names, each, schema_v2.Player) for each in side.players)
            sheet.lineups.append(tuple(names))
            columns = side_columns(match.id, position, people_in(side), side.entrants)
            sheet.sides.append(plain(SideRow)(**columns))
        for line in match.lines:
            row = plain(LineRow)(
                match_id=match.id,
                position=line.position,
                kind=line.kind,
                body=line.body,
                added_by=line.added_by,
                removed_by=line.removed_by,
            )
            sheet.history.append(StoredLine(row))
        return sheet


def people_in(record: schema_v2.Side | schema_v2.Entrant) -> People:
    if len(set(record.players)) < len(record.players):
        raise Impossible(_("Nobody can be their own partner."))
    return tuple(record.players)


def _names(source: schema_v2.Source) -> dict[int, str]:
    names, keys = {}, set()
    for player in schema_v2.Player.read(source):
        with player.placing_refusals():
            name = names[player.id] = read_name(player.name, whole=True)
            if fold(name) in keys:
                raise Unreadable(_("Two players are called {name}.").format(name=quoted(name)))
        keys.add(fold(name))
    return names


def _rule_sets(source: schema_v2.Source) -> dict[int, RuleSet]:
    found = {}
    for record in schema_v2.Rules.read(source):
        with record.placing_refusals():
            definition = json.dumps(record.definition, ensure_ascii=False)
            found[record.id] = restore_rules(read_name(record.name), definition)
    return found


def _match_row(match: schema_v2.Match) -> MatchRow:
    row = plain(MatchRow)(
        id=match.id,
        rules_id=match.rules,
        played_on=match.date,
        target=match.target,
        max_rounds=match.max_rounds,
        may_draw=match.may_draw,
        first_dealer=match.first_dealer,
        second_partner_deals=match.second_partner_deals,
        void=match.voided_by is not None,
        voided_by=match.voided_by,
        source=match.source,
        status=Status.READY,
    )
    if place := match.place:
        row.tournament_id, row.fixture = place.tournament, place.fixture
        row.section, row.round, row.table_number = place.section, place.round, place.table
        row.stage, row.rounds_to_final = place.stage, place.rounds_to_final
        row.seated_at, row.minutes = place.seated_at, place.minutes
        if match.status == Status.WAITING:  # It is checked against the schedule later.
            row.status = Status.WAITING
    return row
