"""Writing on a score sheet, and correcting it."""

from collections.abc import Sequence
from datetime import date

from scorekeeper import limits
from scorekeeper.club import corrections, finding, lines
from scorekeeper.club.checking import require_entries
from scorekeeper.club.results import Kind, Match
from scorekeeper.club.settling import conclude, describe_line
from scorekeeper.club.sheet import Sheet
from scorekeeper.club.table import Table
from scorekeeper.club.work import Desk, Work
from scorekeeper.errors import Conflict, OverLimit, Unreadable
from scorekeeper.games.rule_sets import DEFAULT_RULES, load_rules
from scorekeeper.i18n import _
from scorekeeper.notation.entries import Entry, read_entries, read_points
from scorekeeper.notation.names import read_lineup
from scorekeeper.notation.spelling import printable
from scorekeeper.store.tables import LineRow


class Scoring(Desk):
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
        with self._changing("round", *read, dealer=dealer, unchecked=unchecked) as work:
            return add_round(work, _take_up(work, match, read), read, dealer, number, unchecked)

    def result(self, *entries: str, match: int | None = None, stopped: bool = False) -> Match:
        """End a match on its final score, or if ``stopped`` with none, on its running totals."""
        read = read_entries(entries) if stopped else require_entries(entries)
        with self._changing("result", *read, stopped=stopped) as work:
            sheet = _take_up(work, match, read)
            table = Table(sheet, sheet.race().playing)
            sheet.write(work, table.result_line(work, read, stopped) if read else lines.stop_line())
            return conclude(work, sheet)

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
        with self._changing("result", *read, new=True, stopped=stopped) as work:
            sheet = open_match(work, lineups, rule_set, target, max_rounds, dealer, on)
            sheet.write(work, Table(sheet, range(len(read))).result_line(work, read, stopped))
            return conclude(work, sheet)

    def walkover(self, *absent: str, match: int | None = None) -> Match:
        """End a match because those named did not come. With every side named, nobody wins."""
        if not absent:
            raise Unreadable(_("Name who is absent."))
        with self._changing("result", absent=", ".join(absent)) as work:
            sheet = finding.sheet_to_play(work.session, match, absent)
            work.match_id = sheet.id
            table = Table(sheet, sheet.race().playing)
            sides = {table.side(name) for name in absent}
            if len(table.sides) - len(sides) > 1:
                raise Conflict(
                    _("The others can still play. To go on without someone: xeri match leave")
                )
            sheet.write(work, lines.walkover_line(sides))
            return conclude(work, sheet)

    def adjust(self, entry: str, *, note: str | None = None, match: int | None = None) -> Match:
        """Add a penalty or a bonus, such as ``"Maria: -10"``, on a line of its own."""
        read = require_entries([entry])
        if len(read) > 1:
            raise Unreadable(_("Adjust one side at a time."))
        [(name, text)], note = read, _read_note(note)
        with self._changing("adjust", *read, note=note) as work:
            sheet = _take_up(work, match, read)
            side = Table(sheet, sheet.race().playing).side(name)
            sheet.write(work, lines.adjustment_line(side, read_points(text), note))
            return conclude(work, sheet)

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
        with self._changing("fix", *read, **options) as work:
            sheet, old = corrections.line_to_fix(work, match, [each.name for each in read], number)
            work.news.append(_("Replaced {line}.").format(line=describe_line(sheet, old)))
            sheet.write(
                work, _replacement(work, sheet, old, read, dealer, unchecked), replacing=old
            )
            return conclude(work, sheet, force=force)

    def remove(
        self, *, match: int | None = None, number: int | None = None, force: bool = False
    ) -> Match:
        """Take out round ``number``, or else the last round or result."""
        with self._changing("fix", remove=True, round=number, force=force) as work:
            sheet, old = corrections.line_to_fix(work, match, [], number)
            if old.body.get("withdrawn"):
                raise Conflict(
                    _(
                        "That walkover follows from a withdrawal. Give the real result instead, "
                        "or bring the entrant back: xeri tournament add"
                    )
                )
            work.news.append(_("Removed {line}.").format(line=describe_line(sheet, old)))
            old.removed_by = work.log()
            return conclude(work, sheet, force=force)

    def undo(self, match: int | None = None) -> Match:
        """Take back the latest change to a sheet, its terms aside; again, the one before."""
        with self._changing("undo") as work:
            return conclude(work, corrections.take_back(work, match))


def add_round(
    work: Work,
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
    table = Table(sheet, race.playing)
    expected = sheet.turn(race).dealer
    dealt = table.side(dealer) if dealer else expected
    if expected not in (None, dealt):
        work.warnings.append(
            _("It was the turn of {name} to deal; the deal now goes on from {dealer}.").format(
                name=sheet.names[expected], dealer=dealer
            )
        )
    sheet.write(work, table.round_line(work, read, dealt, unchecked))
    return conclude(work, sheet)


def _take_up(work: Work, match: int | None, entries: Sequence[Entry]) -> Sheet:
    sheet = finding.sheet_to_play(work.session, match, [entry.name for entry in entries])
    work.match_id = sheet.id
    return sheet


def _replacement(
    work: Work,
    sheet: Sheet,
    old: LineRow,
    entries: Sequence[Entry],
    dealer: str | None,
    unchecked: bool,
) -> lines.NewLine:
    if old.kind == Kind.ROUND:
        table = Table(sheet, lines.past_round(old).facts)
        dealt = table.side(dealer) if dealer else old.body["dealer"]
        return table.round_line(work, entries, dealt, unchecked)
    stopped = old.kind == Kind.STOP or old.body.get("stopped", False)
    return Table(sheet, sheet.race().playing).result_line(work, entries, stopped)


def _read_note(note: str | None) -> str | None:
    if note and len(note) > limits.ENTRY_CHARACTERS:
        raise OverLimit(
            _("A note holds {limit} characters at most.").format(limit=limits.ENTRY_CHARACTERS)
        )
    return printable(note or "").strip() or None
