"""Stores an export's records under this club's ids. No figure is taken from the export itself."""

import json
from collections.abc import Iterable, Sequence
from itertools import count, zip_longest
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import select

from scorekeeper import limits
from scorekeeper.club.export import schema_v2
from scorekeeper.club.export.checked_matches import CheckedMatches, MatchRows, people_in
from scorekeeper.club.export.duplicates import DuplicateMatches
from scorekeeper.club.export.id_mapping import IdMapping
from scorekeeper.club.export.seasons import SeasonLoader
from scorekeeper.club.sheets.sheet import people_of, stored_figures
from scorekeeper.club.sheets.totals import TotalsUpdate
from scorekeeper.club.tournaments.loading import LoadedTournament, tournament_called
from scorekeeper.club.tournaments.round_labels import relabel_rounds
from scorekeeper.club.transaction import Transaction
from scorekeeper.club.verify.schedules import mend_walkovers, schedule_faults
from scorekeeper.club.verify.sheets import refusing_malformed
from scorekeeper.errors import Impossible, Unreadable, quoted
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.names import read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.batches import batches
from scorekeeper.store.journal import Journal, note_created
from scorekeeper.store.plain_rows import insert_plain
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


class ExportLoader:
    """Adds one export's records to a club. ``merging`` says that the club has others."""

    def __init__(
        self,
        transaction: Transaction,
        source: schema_v2.Source,
        checked: CheckedMatches,
        merging: bool,
    ) -> None:
        self._checked = checked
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
        self._duplicates = DuplicateMatches(transaction.session, source)
        self._totals = TotalsUpdate()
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
        for some in self._checked.in_batches():
            self._load_matches(some)
        self._link_log()
        self._totals.write(self._session)
        self._check_schedules()
        mend_walkovers(self._session)
        seasons = SeasonLoader(self._session, self._players, self._tournaments)
        for season in schema_v2.Season.read(self._source):
            with season.placing_refusals():
                seasons.load(season)
        if rescored := self._checked.rescored:
            warning = ngettext(
                "{count} round had scores that its entries do not give. The entries count.",
                "{count} rounds had scores that their entries do not give. The entries count.",
                rescored,
            )
            self._transaction.warnings.append(warning.format(count=rescored))

    def _load_players(self) -> None:
        here = dict(self._session.exec(select(PlayerRow.key, PlayerRow.id)).all())
        rows = []
        for player, name in self._checked.names.items():
            new_id = self._players.add(player, same_as=here.get(key := fold(name)))
            if key not in here:
                rows.append({"id": new_id, "name": name, "key": key})
        self._insert(PlayerRow, rows)

    def _load_rule_sets(self) -> None:
        here = {(row.name, row.definition): row.id for row in self._session.exec(select(RulesRow))}
        for theirs, rules in self._checked.rule_sets.items():
            same = here.get((rules.name, rules.definition))
            new_id = self._rules.add(theirs, same_as=same)
            if same is None:
                row = {"name": rules.name, "family": rules.family, "definition": rules.definition}
                self._insert(RulesRow, [{"id": new_id, **row}])

    def _load_settings(self) -> None:
        """Store the house rules whose names are free and, unless merging, the settings."""
        for record in schema_v2.HouseRules.read(self._source):
            with record.placing_refusals():
                rules_id = self._rules[record.rules]
            key = fold(self._checked.rule_sets[record.rules].name)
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
        if self._players and not self._changes:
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

    def _load_matches(self, matches: Sequence[MatchRows]) -> None:
        rows, sides, lines = [], [], []
        for row, its_sides, its_lines in matches:
            with schema_v2.Match.placing_refusals_at(row.id):
                if self._duplicates.is_here(row, its_sides, its_lines):
                    self.known_matches.add(row.id)
                    continue
                self._give_our_ids(row, its_sides, its_lines)
            rows.append(row)
            sides += its_sides
            lines += its_lines
            for side in its_sides:
                self._totals.add(row.rules_id, people_of(side), stored_figures(side))
        connection = self._session.connection()
        insert_plain(connection, MatchRow, rows)
        insert_plain(connection, SideRow, sides)
        insert_plain(connection, LineRow, lines)
        if self._merging:
            note_created(self._session, MatchRow, ((row.id,) for row in rows))

    def _give_our_ids(self, row: MatchRow, sides: list[SideRow], lines: list[LineRow]) -> None:
        row.id, row.rules_id = self._matches.add(row.id), self._rules[row.rules_id]
        row.voided_by = row.voided_by and self._changes[row.voided_by]
        row.tournament_id = row.tournament_id and self._tournaments[row.tournament_id]
        for side in sides:
            side.match_id, side.player_id = row.id, self._players[side.player_id]
            side.partner_id = side.partner_id and self._players[side.partner_id]
        for line in lines:
            line.match_id, line.added_by = row.id, self._changes[line.added_by]
            line.removed_by = line.removed_by and self._changes[line.removed_by]

    def _check_schedules(self) -> None:
        for record in schema_v2.Tournament.read(self._source):
            row = self._session.get_one(TournamentRow, self._tournaments[record.id])
            with record.placing_refusals(), refusing_malformed():
                if fault := next(schedule_faults(self._session, row), None):
                    raise Impossible(fault)
            relabel_rounds(LoadedTournament(self._session, row))  # Version 1 has no labels.

    def _people(self, record: schema_v2.Entrant) -> list[int]:
        return [self._players[player] for player in people_in(record)]

    def _insert(self, table: type[Row], rows: Iterable[dict[str, Any]]) -> None:
        for some in batches(rows):
            self._session.connection().execute(table_of(table).insert(), some)
            if self._merging and table in (PlayerRow, ChangeRow, TournamentRow):
                note_created(self._session, table, ((row["id"],) for row in some))
