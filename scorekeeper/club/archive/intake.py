"""An export's records, checked and stored. Only facts are taken; every figure is worked out."""

import json
from collections.abc import Iterable, Sequence
from itertools import count, zip_longest
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import select

from scorekeeper import limits
from scorekeeper.club import roster
from scorekeeper.club.archive import records
from scorekeeper.club.archive.numbering import Numbering
from scorekeeper.club.archive.twins import Twins
from scorekeeper.club.opening import side_columns
from scorekeeper.club.results import Status
from scorekeeper.club.sheet import Sheet, people_of, stored_figures
from scorekeeper.club.tallies import Tallies
from scorekeeper.club.tournaments.event import tournament_called
from scorekeeper.club.upkeep.replaying import check_order, distrusting, replay
from scorekeeper.club.upkeep.schedules import schedule_faults
from scorekeeper.club.work import Work
from scorekeeper.errors import Impossible, Unreadable, quoted
from scorekeeper.games.rule_sets import RuleSet, restore_rules
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.names import read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import (
    ChangeRow,
    EntrantRow,
    LineRow,
    MatchRow,
    PlayerRow,
    Row,
    RulesRow,
    SideRow,
    TournamentRow,
    table_of,
)

_AT_ONCE = 500


class Intake:
    def __init__(self, work: Work, source: records.Source) -> None:
        self._work = work
        self._session = work.session
        self._source = source
        connection = work.session.connection()
        self._players = Numbering(connection, PlayerRow, records.Player)
        self._rules = Numbering(connection, RulesRow, records.Rules)
        self._changes = Numbering(connection, ChangeRow, records.Change)
        self._tournaments = Numbering(connection, TournamentRow, records.Tournament)
        self._matches = Numbering(connection, MatchRow, records.Match)
        self._names: dict[int, str] = {}
        self._rule_sets: dict[int, RuleSet] = {}
        self._twins = Twins(work.session, source)
        self._tallies = Tallies()
        self._rescored = 0
        self.known_matches: set[int] = set()
        """The export's ids of those that were here already."""

    def run(self) -> None:
        self._take_players()
        self._take_rule_sets()
        # Lines refer to the log and the log to matches, so it comes in two steps.
        self._take_log()
        for tournament in records.Tournament.read(self._source):
            with tournament.placing_refusals():
                self._take_tournament(tournament)
        for some in batches(records.Match.read(self._source), _AT_ONCE):
            self._take_matches(some)
        self._link_log()
        self._tallies.write(self._session)
        self._check_schedules()
        if self._rescored:
            warning = ngettext(
                "{count} round had scores that its entries do not give. The entries count.",
                "{count} rounds had scores that their entries do not give. The entries count.",
                self._rescored,
            )
            self._work.warnings.append(warning.format(count=self._rescored))

    def _take_players(self) -> None:
        here = dict(self._session.exec(select(PlayerRow.key, PlayerRow.id)).all())
        rows, keys = [], set()
        for player in records.Player.read(self._source):
            with player.placing_refusals():
                name = self._names[player.id] = read_name(player.name)
                if (key := fold(name)) in keys:
                    raise Unreadable(_("Two players are called {name}.").format(name=quoted(name)))
            keys.add(key)
            new_id = self._players.add(player.id, same_as=here.get(key))
            if key not in here:
                rows.append({"id": new_id, "name": name, "key": key})
        self._insert(PlayerRow, rows)

    def _take_rule_sets(self) -> None:
        here = {(row.name, row.definition): row.id for row in self._session.exec(select(RulesRow))}
        for record in records.Rules.read(self._source):
            with record.placing_refusals():
                definition = json.dumps(record.definition, ensure_ascii=False)
                rules = restore_rules(read_name(record.name), definition)
            self._rule_sets[record.id] = rules
            same = here.get((rules.name, definition))
            new_id = self._rules.add(record.id, same_as=same)
            if same is None:
                row = {"name": rules.name, "family": rules.family, "definition": definition}
                self._insert(RulesRow, [{"id": new_id, **row}])

    def _take_log(self) -> None:
        self._insert(
            ChangeRow,
            (
                change.model_dump(exclude={"match"}) | {"id": self._changes.add(change.id)}
                for change in records.Change.read(self._source)
            ),
        )
        # Without its log, an export could not be told from one that was imported before.
        if self._names and not self._changes:
            raise Unreadable(_("The export's log is empty. Mend the file, or export it again."))

    def _link_log(self) -> None:
        table = table_of(ChangeRow)
        linking = table.update().where(table.c.id == bindparam("change"))
        for some in batches(records.Change.read(self._source)):
            links = []
            for change in some:
                if change.match is not None and change.match not in self.known_matches:
                    with change.placing_refusals():
                        match = self._matches[change.match]
                    links.append({"change": self._changes[change.id], "match_id": match})
            if links:
                self._session.connection().execute(linking, links)

    def _take_tournament(self, record: records.Tournament) -> None:
        new_id, name = self._tournaments.add(record.id), read_name(record.name)
        if record.deleted_by is None:
            name = self._free_name(name)
        row = record.model_dump(mode="json", exclude={"rules", "date", "entrants"}) | {
            "id": new_id,
            "name": name,
            "key": fold(name),
            "options": record.options.model_dump(exclude_none=True),
            "rules_id": self._rules[record.rules],
            "played_on": record.date,
            "deleted_by": record.deleted_by and self._changes[record.deleted_by],
        }
        entrants = {
            entrant.number: dict(zip_longest(("player_id", "partner_id"), self._people(entrant)))
            for entrant in record.entrants
        }
        if len(entrants) < len(record.entrants):
            raise Unreadable(_("Two of its entrants have one number."))
        self._insert(TournamentRow, [row])
        self._insert(
            EntrantRow,
            ({"tournament_id": new_id, "number": n, **people} for n, people in entrants.items()),
        )

    def _free_name(self, name: str) -> str:
        if not tournament_called(self._session, name):
            return name
        stem = name[: limits.NAME_CHARACTERS - len(" (1000)")].rstrip()
        names = (f"{stem} ({number})" for number in count(2))
        free = next(each for each in names if not tournament_called(self._session, each))
        self._work.warnings.append(
            _("There is already a tournament called {name}, so the export's is now {new}.").format(
                name=quoted(name), new=quoted(free)
            )
        )
        return free

    def _take_matches(self, matches: Sequence[records.Match]) -> None:
        sheets = []
        for match in matches:
            with match.placing_refusals(), distrusting():
                self._settle(sheet := self._sheet(match))
                if self._twins.claim(match, sheet):
                    self.known_matches.add(match.id)
                else:
                    sheets.append(sheet)
        for sheet in sheets:
            for side in sheet.sides:
                self._tallies.count(sheet.row.rules_id, people_of(side), stored_figures(side))
        self._insert(MatchRow, (sheet.row.model_dump() for sheet in sheets))
        self._insert(SideRow, (side.model_dump() for sheet in sheets for side in sheet.sides))
        lines = (line for sheet in sheets for line in sheet.history)
        self._insert(LineRow, (line.model_dump(exclude={"id"}) for line in lines))

    def _sheet(self, match: records.Match) -> Sheet:
        row = self._match_row(match)
        sheet = Sheet(row, self._rule_sets[match.rules], tournament=None)
        for position, side in enumerate(match.sides):
            columns = side_columns(row.id, position, self._people(side), side.entrants)
            sheet.sides.append(SideRow(**columns))
            sheet.lineups.append(tuple(self._names[player] for player in side.players))
        sheet.history = [
            LineRow(
                match_id=row.id,
                position=line.position,
                kind=line.kind,
                body=line.body,
                added_by=self._changes[line.added_by],
                removed_by=line.removed_by and self._changes[line.removed_by],
            )
            for line in match.lines
        ]
        return sheet

    def _match_row(self, match: records.Match) -> MatchRow:
        row = MatchRow(
            id=self._matches.add(match.id),
            rules_id=self._rules[match.rules],
            played_on=match.date,
            target=match.target,
            max_rounds=match.max_rounds,
            may_draw=match.may_draw,
            first_dealer=match.first_dealer,
            void=match.voided_by is not None,
            voided_by=match.voided_by and self._changes[match.voided_by],
            source=match.source,
            status=Status.READY,
        )
        if place := match.place:
            row.tournament_id, row.fixture = self._tournaments[place.tournament], place.fixture
            row.section, row.round, row.table_number = place.section, place.round, place.table
            if match.status == Status.WAITING:  # Held against the schedule afterwards.
                row.status = Status.WAITING
        return row

    def _settle(self, sheet: Sheet) -> None:
        for line, body in replay(sheet):
            line.body = body
            self._rescored += 1
        check_order(sheet)
        sheet.row.status, sheet.row.ending, figures = sheet.cached_values()
        for side, right in zip(sheet.sides, figures, strict=True):
            side.total, side.against, side.margin, side.xeris, side.verdict = right

    def _check_schedules(self) -> None:
        for record in records.Tournament.read(self._source):
            row = self._session.get_one(TournamentRow, self._tournaments[record.id])
            with record.placing_refusals(), distrusting():
                if fault := next(schedule_faults(self._session, row), None):
                    raise Impossible(fault)

    def _people(self, record: records.Side | records.Entrant) -> roster.People:
        people = tuple(self._players[player] for player in record.players)
        if len(set(people)) < len(people):
            raise Impossible(_("Nobody can be their own partner."))
        return people

    def _insert(self, table: type[Row], rows: Iterable[dict[str, Any]]) -> None:
        for some in batches(rows):
            self._session.connection().execute(table_of(table).insert(), some)
