"""Checks and stores an export's records. Only facts are taken; every figure is worked out."""

import json
from collections.abc import Iterable, Sequence
from itertools import count, zip_longest
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import select

from scorekeeper import limits
from scorekeeper.club.export import schema_v2
from scorekeeper.club.export.duplicates import DuplicateMatches
from scorekeeper.club.export.id_mapping import IdMapping
from scorekeeper.club.export.seasons import SeasonLoader
from scorekeeper.club.records.matches import Status
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.sheets.create import side_columns
from scorekeeper.club.sheets.sheet import Sheet, StoredLine, people_of, store_figures
from scorekeeper.club.sheets.summary import Figures
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.tournaments.loading import LoadedTournament, tournament_called
from scorekeeper.club.tournaments.round_labels import relabel_rounds
from scorekeeper.club.transaction import Transaction
from scorekeeper.club.verify.schedules import mend_walkovers, schedule_faults
from scorekeeper.club.verify.sheets import Summaries, misscored_rounds, refusing_malformed
from scorekeeper.errors import Impossible, Unreadable, quoted
from scorekeeper.games.rule_sets import RuleSet, restore_rules
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.names import read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.batches import batches
from scorekeeper.store.journal import Journal, note_created
from scorekeeper.store.plain_rows import insert_plain, plain
from scorekeeper.store.tables import (
    ChangeRow,
    EntrantRow,
    HouseRulesRow,
    JournalRow,
    LineRow,
    MatchRow,
    PlayerRow,
    Row,
    RulesRow,
    SettingRow,
    SideRow,
    TournamentRow,
    table_of,
)

_AT_ONCE = 500


class ExportLoader:
    """Adds one export's records to a club. ``merging`` says that the club has others."""

    def __init__(self, transaction: Transaction, source: schema_v2.Source, merging: bool) -> None:
        self._merging = merging
        self._transaction = transaction
        self._session = transaction.session
        self._source = source
        connection = transaction.session.connection()
        self._players = IdMapping(connection, PlayerRow, schema_v2.Player)
        self._rules = IdMapping(connection, RulesRow, schema_v2.Rules)
        self._changes = IdMapping(connection, ChangeRow, schema_v2.Change)
        self._tournaments = IdMapping(connection, TournamentRow, schema_v2.Tournament)
        self._matches = IdMapping(connection, MatchRow, schema_v2.Match)
        self._names: dict[int, str] = {}
        self._rule_sets: dict[int, RuleSet] = {}
        self._duplicates = DuplicateMatches(transaction.session, source)
        self._totals = TotalsUpdate()
        self._summaries = Summaries()
        self._rescored = 0
        self.known_matches: set[int] = set()
        """The export's ids of the matches that were here already."""

    def run(self) -> None:
        """Store every section. Raises a ``Refusal`` that names the first faulty record."""
        self._load_players()
        self._load_rule_sets()
        self._load_settings()
        # Lines refer to the log and the log to matches, so the log is stored in two steps.
        self._load_log()
        for tournament in schema_v2.Tournament.read(self._source):
            with tournament.placing_refusals():
                self._load_tournament(tournament)
        for some in batches(schema_v2.Match.read(self._source), _AT_ONCE):
            self._load_matches(some)
        self._link_log()
        self._totals.write(self._session)
        self._check_schedules()
        mend_walkovers(self._session)
        seasons = SeasonLoader(self._session, self._players, self._tournaments)
        for season in schema_v2.Season.read(self._source):
            with season.placing_refusals():
                seasons.load(season)
        if self._rescored:
            warning = ngettext(
                "{count} round had scores that its entries do not give. The entries count.",
                "{count} rounds had scores that their entries do not give. The entries count.",
                self._rescored,
            )
            self._transaction.warnings.append(warning.format(count=self._rescored))

    def _load_players(self) -> None:
        here = dict(self._session.exec(select(PlayerRow.key, PlayerRow.id)).all())
        rows, keys = [], set()
        for player in schema_v2.Player.read(self._source):
            with player.placing_refusals():
                name = self._names[player.id] = read_name(player.name, whole=True)
                if (key := fold(name)) in keys:
                    raise Unreadable(_("Two players are called {name}.").format(name=quoted(name)))
            keys.add(key)
            new_id = self._players.add(player.id, same_as=here.get(key))
            if key not in here:
                rows.append({"id": new_id, "name": name, "key": key})
        self._insert(PlayerRow, rows)

    def _load_rule_sets(self) -> None:
        here = {(row.name, row.definition): row.id for row in self._session.exec(select(RulesRow))}
        for record in schema_v2.Rules.read(self._source):
            with record.placing_refusals():
                definition = json.dumps(record.definition, ensure_ascii=False)
                rules = restore_rules(read_name(record.name), definition)
            self._rule_sets[record.id] = rules
            same = here.get((rules.name, definition))
            new_id = self._rules.add(record.id, same_as=same)
            if same is None:
                row = {"name": rules.name, "family": rules.family, "definition": definition}
                self._insert(RulesRow, [{"id": new_id, **row}])

    def _load_settings(self) -> None:
        """Store the house rules whose names are free and, unless merging, the settings."""
        for record in schema_v2.HouseRules.read(self._source):
            with record.placing_refusals():
                rules_id, key = self._rules[record.rules], fold(self._rule_sets[record.rules].name)
            if self._session.get(HouseRulesRow, key) is None:
                self._session.add(HouseRulesRow(key=key, rules_id=rules_id))
        for setting in () if self._merging else schema_v2.Setting.read(self._source):
            self._session.merge(SettingRow(key=setting.key, value=setting.value))

    def _load_log(self) -> None:
        for some in batches(schema_v2.Change.read(self._source)):
            changes, journals = [], []
            for change in some:
                # A journal names rows by their ids, which a merge changes.
                journal = None if self._merging else change.journal
                row = {"id": self._changes.add(change.id), "journaled": journal is not None}
                changes.append(change.model_dump(exclude={"match", "journal"}) | row)
                if journal:
                    with change.placing_refusals(), refusing_malformed():
                        Journal.from_json(journal)
                        # JSON can spell half a surrogate pair, which no database stores.
                        json.dumps(journal, ensure_ascii=False).encode()
                    journals.append({"change_id": row["id"], "body": journal})
            self._insert(ChangeRow, changes)
            self._insert(JournalRow, journals)
        # Without its log, an export could not be told from one that was imported before.
        if self._names and not self._changes:
            raise Unreadable(_("The export's log is empty. Mend the file, or export it again."))

    def _link_log(self) -> None:
        table = table_of(ChangeRow)
        linking = table.update().where(table.c.id == bindparam("change"))
        for some in batches(schema_v2.Change.read(self._source)):
            links = []
            for change in some:
                if change.match is not None and change.match not in self.known_matches:
                    with change.placing_refusals():
                        match = self._matches[change.match]
                    links.append({"change": self._changes[change.id], "match_id": match})
            if links:
                self._session.connection().execute(linking, links)

    def _load_tournament(self, record: schema_v2.Tournament) -> None:
        new_id, name = self._tournaments.add(record.id), read_name(record.name)
        if record.deleted_by is None:
            name = self._free_name(name)
        row = record.model_dump(mode="json", exclude={"rules", "date", "entrants"}) | {
            "id": new_id,
            "name": name,
            "key": fold(name),
            "draws": record.draws.model_dump(mode="json", exclude_unset=True),
            "options": record.options.model_dump(exclude_none=True),
            "rules_id": self._rules[record.rules],
            "played_on": record.date,
            "deleted_by": record.deleted_by and self._changes[record.deleted_by],
        }
        entrants = {
            entrant.number: dict(zip_longest(("player_id", "partner_id"), self._people(entrant)))
            | {"team": entrant.team and read_name(entrant.team, whole=True)}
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
        self._transaction.warnings.append(
            _("There is already a tournament called {name}, so the export's is now {new}.").format(
                name=quoted(name), new=quoted(free)
            )
        )
        return free

    def _load_matches(self, matches: Sequence[schema_v2.Match]) -> None:
        sheets = []
        for match in matches:
            with match.placing_refusals(), refusing_malformed():
                sheet = self._sheet(match)
                figures = self._work_out_figures(sheet)
                if self._duplicates.is_here(match, sheet):
                    self.known_matches.add(match.id)
                    continue
            sheets.append(sheet)
            for side, its_figures in zip(sheet.sides, figures, strict=True):
                self._totals.add(sheet.row.rules_id, people_of(side), its_figures)
        connection = self._session.connection()
        insert_plain(connection, MatchRow, [sheet.row for sheet in sheets])
        insert_plain(connection, SideRow, [side for sheet in sheets for side in sheet.sides])
        insert_plain(connection, LineRow, [line.row for sheet in sheets for line in sheet.history])
        if self._merging:
            note_created(self._session, MatchRow, ((sheet.id,) for sheet in sheets))

    def _sheet(self, match: schema_v2.Match) -> Sheet:
        row = self._match_row(match)
        sheet = Sheet(row, self._rule_sets[match.rules], tournament=None)
        for position, side in enumerate(match.sides):
            columns = side_columns(row.id, position, self._people(side), side.entrants)
            sheet.sides.append(plain(SideRow)(**columns))
            sheet.lineups.append(tuple(self._names[player] for player in side.players))
        rows = [
            plain(LineRow)(
                match_id=row.id,
                position=line.position,
                kind=line.kind,
                body=line.body,
                added_by=self._changes[line.added_by],
                removed_by=line.removed_by and self._changes[line.removed_by],
            )
            for line in match.lines
        ]
        sheet.history = list(map(StoredLine, rows))
        return sheet

    def _match_row(self, match: schema_v2.Match) -> MatchRow:
        row = plain(MatchRow)(
            id=self._matches.add(match.id),
            rules_id=self._rules[match.rules],
            played_on=match.date,
            target=match.target,
            max_rounds=match.max_rounds,
            may_draw=match.may_draw,
            first_dealer=match.first_dealer,
            second_partner_deals=match.second_partner_deals,
            void=match.voided_by is not None,
            voided_by=match.voided_by and self._changes[match.voided_by],
            source=match.source,
            status=Status.READY,
        )
        if place := match.place:
            row.tournament_id, row.fixture = self._tournaments[place.tournament], place.fixture
            row.section, row.round, row.table_number = place.section, place.round, place.table
            row.stage, row.rounds_to_final = place.stage, place.rounds_to_final
            row.seated_at, row.minutes = place.seated_at, place.minutes
            if match.status == Status.WAITING:  # It is checked against the schedule later.
                row.status = Status.WAITING
        return row

    def _work_out_figures(self, sheet: Sheet) -> Sequence[Figures]:
        for line, rescored in misscored_rounds(sheet):
            sheet.repair(line, rescored)
            self._rescored += 1
        sheet.row.status, sheet.row.ending, figures = self._summaries.of(sheet)
        for side, right in zip(sheet.sides, figures, strict=True):
            store_figures(side, right)
        return figures

    def _check_schedules(self) -> None:
        for record in schema_v2.Tournament.read(self._source):
            row = self._session.get_one(TournamentRow, self._tournaments[record.id])
            with record.placing_refusals(), refusing_malformed():
                if fault := next(schedule_faults(self._session, row), None):
                    raise Impossible(fault)
            relabel_rounds(LoadedTournament(self._session, row))  # Version 1 has no labels.

    def _people(self, record: schema_v2.Side | schema_v2.Entrant) -> player_lookup.People:
        people = tuple(self._players[player] for player in record.players)
        if len(set(people)) < len(people):
            raise Impossible(_("Nobody can be their own partner."))
        return people

    def _insert(self, table: type[Row], rows: Iterable[dict[str, Any]]) -> None:
        for some in batches(rows):
            self._session.connection().execute(table_of(table).insert(), some)
            if self._merging and table in (PlayerRow, ChangeRow, TournamentRow):
                note_created(self._session, table, ((row["id"],) for row in some))
