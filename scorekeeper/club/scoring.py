"""Writing on a score sheet, and correcting it."""

from collections.abc import Sequence
from datetime import date

from scorekeeper import limits
from scorekeeper.club import undo
from scorekeeper.club.after_change import describe_line, finish_change
from scorekeeper.club.records.matches import Kind, Match
from scorekeeper.club.round_check import require_entries
from scorekeeper.club.sheets import lines, match_lookup
from scorekeeper.club.sheets.entries import EntryReader
from scorekeeper.club.sheets.sheet import Sheet
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.errors import Conflict, OverLimit, Unreadable
from scorekeeper.games.rule_sets import DEFAULT_RULES, load_rules
from scorekeeper.i18n import _
from scorekeeper.notation.entries import Entry, read_entries, read_points
from scorekeeper.notation.names import read_lineup
from scorekeeper.notation.spelling import printable
from scorekeeper.store.tables import LineRow


class Scoring(UseCases):
    """Without ``match``, each method finds the match from the names in what it is given."""

    def round(
        self,
        *entries: str,
        match: int | None = None,
        dealer: str | None = None,
        number: int | None = None,
        unchecked: bool = False,
    ) -> Match:
        """Record a round. With ``number``, only if it is that round: a retry never counts twice."""
        read = require_entries(entries)
        with self._change_as("round", *read, dealer=dealer, unchecked=unchecked) as transaction:
            return add_round(
                transaction, _take_up(transaction, match, read), read, dealer, number, unchecked
            )

    def result(self, *entries: str, match: int | None = None, stopped: bool = False) -> Match:
        """End a match on its final score, or if ``stopped`` with none, on its running totals."""
        read = read_entries(entries) if stopped else require_entries(entries)
        with self._change_as("result", *read, stopped=stopped) as transaction:
            sheet = _take_up(transaction, match, read)
            table = EntryReader(sheet, sheet.race().playing)
            sheet.write(
                transaction,
                table.result_line(transaction, read, stopped) if read else lines.stop_line(),
            )
            return finish_change(transaction, sheet)

    def new_result(
        self,
        *entries: str,
        stopped: bool = False,
        rules: str = DEFAULT_RULES,
        target: int | None = None,
        max_rounds: int | None = None,
        dealer: str | None = None,
        on: date | None = None,
    ) -> Match:
        """Open a match and end it on its final score, in one step."""
        from scorekeeper.club.matches import open_match

        read, rule_set = require_entries(entries), load_rules(rules)
        lineups = [read_lineup(entry.name) for entry in read]
        with self._change_as("result", *read, new=True, stopped=stopped) as transaction:
            sheet = open_match(transaction, lineups, rule_set, target, max_rounds, dealer, on)
            sheet.write(
                transaction,
                EntryReader(sheet, range(len(read))).result_line(transaction, read, stopped),
            )
            return finish_change(transaction, sheet)

    def walkover(self, *absent: str, match: int | None = None) -> Match:
        """End a match because those named did not come. With every side named, nobody wins."""
        if not absent:
            raise Unreadable(_("Name who is absent."))
        with self._change_as("result", absent=", ".join(absent)) as transaction:
            sheet = match_lookup.sheet_to_play(transaction.session, match, absent)
            transaction.match_id = sheet.id
            table = EntryReader(sheet, sheet.race().playing)
            sides = {table.side(name) for name in absent}
            if len(table.sides) - len(sides) > 1:
                raise Conflict(
                    _("The others can still play. To go on without someone: xeri match leave")
                )
            sheet.write(transaction, lines.walkover_line(sides))
            return finish_change(transaction, sheet)

    def adjust(self, entry: str, *, note: str | None = None, match: int | None = None) -> Match:
        """Add a penalty or a bonus, such as ``"Maria: -10"``, on a line of its own."""
        read = require_entries([entry])
        if len(read) > 1:
            raise Unreadable(_("Adjust one side at a time."))
        [(name, text)], note = read, _read_note(note)
        with self._change_as("adjust", *read, note=note) as transaction:
            sheet = _take_up(transaction, match, read)
            side = EntryReader(sheet, sheet.race().playing).side(name)
            sheet.write(transaction, lines.adjustment_line(side, read_points(text), note))
            return finish_change(transaction, sheet)

    def fix(
        self,
        *entries: str,
        match: int | None = None,
        number: int | None = None,
        dealer: str | None = None,
        unchecked: bool = False,
        force: bool = False,
    ) -> Match:
        """Replace round ``number``, or else the last round or result."""
        read = require_entries(entries)
        options = {"round": number, "dealer": dealer, "unchecked": unchecked, "force": force}
        with self._change_as("fix", *read, **options) as transaction:
            sheet, old = undo.line_to_fix(transaction, match, [each.name for each in read], number)
            transaction.news.append(_("Replaced {line}.").format(line=describe_line(sheet, old)))
            sheet.write(
                transaction,
                _replacement(transaction, sheet, old, read, dealer, unchecked),
                replacing=old,
            )
            return finish_change(transaction, sheet, force=force)

    def remove(
        self, *, match: int | None = None, number: int | None = None, force: bool = False
    ) -> Match:
        """Take out round ``number``, or else the last round or result."""
        with self._change_as("fix", remove=True, round=number, force=force) as transaction:
            sheet, old = undo.line_to_fix(transaction, match, [], number)
            if old.body.get("withdrawn"):
                raise Conflict(
                    _(
                        "That walkover follows from a withdrawal. Give the real result instead, "
                        "or bring the entrant back: xeri tournament add"
                    )
                )
            transaction.news.append(_("Removed {line}.").format(line=describe_line(sheet, old)))
            old.removed_by = transaction.log()
            return finish_change(transaction, sheet, force=force)

    def undo(self, match: int | None = None) -> Match:
        """Take back the latest change to a sheet, its terms aside; again, the one before."""
        with self._change_as("undo") as transaction:
            return finish_change(transaction, undo.take_back(transaction, match))


def add_round(
    transaction: Transaction,
    sheet: Sheet,
    read: Sequence[Entry],
    dealer: str | None,
    number: int | None,
    unchecked: bool,
) -> Match:
    race = sheet.race()
    if number not in (None, race.rounds + 1):
        raise Conflict(
            _("The next round of match {id} is round {next}, not {number}.").format(
                id=sheet.id, next=race.rounds + 1, number=number
            )
        )
    table = EntryReader(sheet, race.playing)
    expected = sheet.turn(race).dealer
    dealt = table.side(dealer) if dealer else expected
    if expected not in (None, dealt):
        transaction.warnings.append(
            _("It was the turn of {name} to deal; the deal now goes on from {dealer}.").format(
                name=sheet.names[expected], dealer=dealer
            )
        )
    sheet.write(transaction, table.round_line(transaction, read, dealt, unchecked))
    return finish_change(transaction, sheet)


def _take_up(transaction: Transaction, match: int | None, entries: Sequence[Entry]) -> Sheet:
    sheet = match_lookup.sheet_to_play(
        transaction.session, match, [entry.name for entry in entries]
    )
    transaction.match_id = sheet.id
    return sheet


def _replacement(
    transaction: Transaction,
    sheet: Sheet,
    old: LineRow,
    entries: Sequence[Entry],
    dealer: str | None,
    unchecked: bool,
) -> lines.NewLine:
    if old.kind == Kind.ROUND:
        table = EntryReader(sheet, lines.past_round(old).facts)
        dealt = table.side(dealer) if dealer else old.body["dealer"]
        return table.round_line(transaction, entries, dealt, unchecked)
    stopped = old.kind == Kind.STOP or old.body.get("stopped", False)
    return EntryReader(sheet, sheet.race().playing).result_line(transaction, entries, stopped)


def _read_note(note: str | None) -> str | None:
    if note and len(note) > limits.ENTRY_CHARACTERS:
        raise OverLimit(
            _("A note holds {limit} characters at most.").format(limit=limits.ENTRY_CHARACTERS)
        )
    return printable(note or "").strip() or None
