"""Works out every cached figure again from the facts, and describes what differs."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import delete
from sqlmodel import Session, col, select

from scorekeeper.club.season_tables import season_with_table
from scorekeeper.club.sheets.bulk_loading import BulkLoader
from scorekeeper.club.sheets.loading import load_sheet
from scorekeeper.club.sheets.player_lookup import player_names
from scorekeeper.club.sheets.sheet import Sheet, StoredLine, people_of, stored_figures
from scorekeeper.club.sheets.summary import Figures
from scorekeeper.club.sheets.totals import Sums, TotalsUpdate, stored_totals
from scorekeeper.club.tournaments.loading import LoadedTournament
from scorekeeper.club.tournaments.season_nights import final_places, nights_that_it_is
from scorekeeper.club.verify.checkpoints import wrong_checkpoints
from scorekeeper.club.verify.schedules import checked_tournament, schedule_faults, wrong_walkovers
from scorekeeper.club.verify.sheets import Summaries, misscored_rounds, refusing_malformed
from scorekeeper.errors import Refusal, quoted
from scorekeeper.games.rule_sets import restore_rules
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name, side_name
from scorekeeper.notation.spelling import fold
from scorekeeper.notices import Notice
from scorekeeper.store import checkpoints
from scorekeeper.store.cache_rows import TallyRow
from scorekeeper.store.season_rows import SeasonRow
from scorekeeper.store.tables import PlayerRow, Row, RulesRow, TournamentRow


class DatabaseCheck:
    """One check of a whole club, which collects a sentence for each thing that is wrong.

    With ``repair``, wrong cached figures are rewritten and listed in ``repaired`` instead. Facts
    are never rewritten.
    """

    def __init__(self, session: Session, *, repair: bool = False) -> None:
        self.differences: list[str] = []
        self.repaired: list[str] = []
        self.matches = 0
        self.rounds = 0
        self._session = session
        self._repair = repair
        self._totals = TotalsUpdate()
        self._summaries = Summaries()
        self._every_match_counted = True

    def run(self) -> None:
        """Check the players, the rule sets, the matches, the standings, tournaments and seasons."""
        self._check_players()
        self._check_rule_sets()
        self._check_matches()
        # If a match cannot be read, every sum that it is part of would seem wrong too.
        if self._every_match_counted:
            self._check_tallies()
        self._check_tournaments()
        self._check_seasons()
        self._check_checkpoints()

    def _check_players(self) -> None:
        for row in self._session.exec(select(PlayerRow)).all():
            with self._checking(subject := _("Player {name}").format(name=quoted(row.name))):
                self._compare(subject, row, {"key": fold(read_name(row.name, whole=True))})

    def _check_rule_sets(self) -> None:
        for row in self._session.exec(select(RulesRow)).all():
            with self._checking(subject := _("The rules {name}").format(name=quoted(row.name))):
                family = restore_rules(row.name, row.definition).family
                self._compare(subject, row, {"family": family})

    def _check_matches(self) -> None:
        """Pass the sound matches quickly, and then go through each of the others in detail."""
        loader, counted = BulkLoader(self._session), 0
        for batch in loader.batches_of_ids():
            self.matches += len(batch)
            passed = self._pass_sound_matches(loader, batch)
            counted += len(passed)
            for match in (match for match in batch if match not in passed):
                with self._checking(subject := _("Match {id}").format(id=match)):
                    self._check_sheet(subject, load_sheet(self._session, match))
                    counted += 1
        self._every_match_counted = counted == self.matches

    def _pass_sound_matches(self, loader: BulkLoader, batch: list[int]) -> set[int]:
        """Count the sound matches before the first unreadable one, and return their ids."""
        passed = set()
        with suppress(Refusal), refusing_malformed():
            for sheet in loader.load(batch):
                figures = list(map(stored_figures, sheet.sides))
                stored = (sheet.row.status, sheet.row.ending, figures)
                if not misscored_rounds(sheet) and self._summaries.of(sheet) == stored:
                    passed.add(sheet.id)
                    self.rounds += len(sheet.round_lines)
                    self._add_to_totals(sheet, figures)
        return passed

    def _check_sheet(self, subject: str, sheet: Sheet) -> None:
        self.rounds += len(sheet.round_lines)
        for line, rescored in misscored_rounds(sheet):
            self._note(
                _round_subject(sheet, line), *_first_difference(line.row.body, rescored.body)
            )
            if self._repair:
                sheet.repair(line, rescored)
        status, ending, figures = self._summaries.of(sheet)
        self._compare(subject, sheet.row, {"status": status, "ending": ending})
        for side, name, right in zip(sheet.sides, sheet.names, figures, strict=True):
            self._compare(f"{subject}, {name}", side, right._asdict())
        self._add_to_totals(sheet, figures)

    def _add_to_totals(self, sheet: Sheet, figures: Sequence[Figures]) -> None:
        for side, its_figures in zip(sheet.sides, figures, strict=True):
            self._totals.add(sheet.row.rules_id, people_of(side), its_figures)

    def _check_tallies(self) -> None:
        stored, right = stored_totals(self._session), self._totals.sums
        if stored == right:
            return
        names = player_names(self._session)
        rules = dict(self._session.exec(select(RulesRow.id, RulesRow.name)).all())
        for key in sorted(stored.keys() | right.keys()):
            lineup = tuple(names.get(player, "?") for player in dict.fromkeys(key[1:]))
            subject = _("The standings of {name} in {rules}").format(
                name=side_name(lineup), rules=rules.get(key.rules_id, "?")
            )
            old, new = stored.get(key, Sums()), right.get(key, Sums())
            for figure, was, should_be in zip(Sums._fields, old, new, strict=True):
                if was != should_be:
                    self._note(subject, figure, was, should_be)
        if self._repair:
            self._session.exec(delete(TallyRow))
            self._totals.write(self._session)

    def _check_tournaments(self) -> None:
        listed = select(TournamentRow.id, TournamentRow.name).order_by(col(TournamentRow.id))
        for tournament, name in self._session.exec(listed).all():
            with self._checking(subject := _("Tournament {name}").format(name=quoted(name))):
                row = self._session.get_one(TournamentRow, tournament)
                self._compare(subject, row, {"key": fold(read_name(name))})
                for fault in schedule_faults(self._session, row):
                    self.differences.append(f"{subject}: {fault}")
                self._check_walkovers(loaded := checked_tournament(self._session, row))
                for night in () if row.deleted_by else nights_that_it_is(self._session, row.id):
                    self._compare(subject, night, {"places": final_places(loaded)})

    def _check_seasons(self) -> None:
        for row in self._session.exec(select(SeasonRow)).all():
            with self._checking(subject := _("Season {name}").format(name=quoted(row.name))):
                self._compare(subject, row, {"key": fold(read_name(row.name))})
                season_with_table(self._session, row)

    def _check_checkpoints(self) -> None:
        """Check them if the results that they rest on are sound. A repair drops them."""
        if not (self.differences or self.repaired):
            found = self.repaired if self._repair else self.differences
            with self._checking(_("The ratings")):
                found += wrong_checkpoints(self._session)
        if self._repair and (self.differences or self.repaired):
            checkpoints.drop_from(self._session)

    def _check_walkovers(self, tournament: LoadedTournament) -> None:
        for wrong in wrong_walkovers(tournament):
            winners = map(wrong.winner_by, (wrong.line.content, wrong.right))
            self._note(_("Match {id}").format(id=wrong.sheet.id), "winner", *winners)
            if self._repair:
                wrong.mend(self._session)

    @contextmanager
    def _checking(self, subject: str) -> Iterator[None]:
        """Note a refusal as a difference in ``subject``, and let the check go on."""
        try:
            with refusing_malformed():
                yield
        except Refusal as refusal:
            self.differences.append(Notice(f"{subject}:", refusal.message))

    def _compare(self, subject: str, row: Row, right: Mapping[str, object]) -> None:
        for figure, value in right.items():
            if (stored := getattr(row, figure)) != value:
                self._note(subject, figure, stored, value)
                if self._repair:
                    setattr(row, figure, value)

    def _note(self, subject: str, figure: str, stored: object, right: object) -> None:
        sentence = _("{subject}: {figure} is stored as {stored}, but comes to {right}.").format(
            subject=subject, figure=figure, stored=_shown(stored), right=_shown(right)
        )
        (self.repaired if self._repair else self.differences).append(sentence)


def _round_subject(sheet: Sheet, line: StoredLine) -> str:
    if line.row.removed_by is not None:
        return _("Match {id}, a removed round").format(id=sheet.id)
    return _("Match {id}, round {number}").format(id=sheet.id, number=sheet.round_number(line))


def _first_difference(old: dict[str, Any], new: dict[str, Any]) -> tuple[str, object, object]:
    for stored, right in zip(old["sides"], new["sides"], strict=True):
        for figure in right:
            if stored.get(figure) != right[figure]:
                return figure, stored.get(figure), right[figure]
    return "body", old, new


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    return json.dumps(value, default=repr)
