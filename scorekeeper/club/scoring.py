"""The use cases that write on a score sheet or correct it.

A round goes through ``add_round``: ``EntryReader`` reads and checks it, ``Sheet.append`` stores
it, and ``finish_change`` follows it up.
"""

from collections.abc import Sequence
from datetime import date

from scorekeeper import limits
from scorekeeper.club.after_change import finish_change
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import Kind, Match
from scorekeeper.club.round_check import require_entries
from scorekeeper.club.sheets import lines, match_lookup
from scorekeeper.club.sheets.create import open_match
from scorekeeper.club.sheets.dealing import set_dealing_player
from scorekeeper.club.sheets.entries import EntryReader
from scorekeeper.club.sheets.given_entries import Given, GivenEntries, check_types
from scorekeeper.club.sheets.player_lookup import read_new_sides
from scorekeeper.club.sheets.refusals import describe_line
from scorekeeper.club.sheets.rules_lookup import rules_named_or_in_file
from scorekeeper.club.sheets.sheet import Sheet, StoredLine
from scorekeeper.club.transaction import Transaction, UseCases, as_typed
from scorekeeper.errors import Conflict, NotFound, OverLimit, Unreadable
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.entries import Entry, read_points
from scorekeeper.notation.spelling import printable

_FIXABLE = (Kind.ROUND, Kind.RESULT, Kind.STOP, Kind.WALKOVER, Kind.WINNER)


class Scoring(UseCases):
    """Records and corrects scores. Each method returns the match as it then stands.

    An entry is a text such as ``"Maria: 26"``, or data such as ``{"Maria": {"cards": 28}}``. Bare
    totals such as ``26, 9`` go to the sides in the sheet's order.

    Without ``match`` or ``table``, a method finds the match from the names that it is given. It
    raises ``NotFound`` if no match fits them, and ``Ambiguous`` if several do.
    """

    def round(
        self,
        *entries: Given,
        match: int | None = None,
        table: int | None = None,
        dealer: str | None = None,
        number: int | None = None,
        unchecked: bool = False,
        left: Sequence[str] = (),
    ) -> Match:
        """Check and record a round, such as ``"Maria: 26", "Nikos: 9"``.

        Raises ``Impossible`` if no real round ends that way, unless ``unchecked`` is given. With
        ``number``, raises ``Conflict`` unless it is the next round, so a retry never counts twice.
        ``left`` names those who left the table during the round, where the game allows that.
        """
        given = GivenEntries.required(entries)
        check_types(dealer=dealer, number=number)
        with self._transaction(Action.ROUND) as transaction:
            sheet = _sheet_to_play(transaction, match, given.names, table)
            gone = _who_left(sheet, left)
            staying = EntryReader(sheet, sheet.state.playing - gone)
            read = given.as_round(staying.names, sheet.rules.game)
            transaction.typed = as_typed(*read, dealer=dealer, unchecked=unchecked)
            for side in sorted(gone):
                sheet.append(transaction, lines.LeaveLine(side))
            return add_round(transaction, sheet, read, dealer, number, unchecked)

    def result(
        self,
        *entries: Given,
        match: int | None = None,
        table: int | None = None,
        stopped: bool = False,
    ) -> Match:
        """End a match on its final score.

        Raises ``Impossible`` if the match could not end on it. ``stopped`` says that time ran out:
        any score is then taken, and with no entries the running totals stand.
        """
        given = GivenEntries(entries) if stopped else GivenEntries.required(entries)
        with self._transaction(Action.RESULT) as transaction:
            sheet = _sheet_to_play(transaction, match, given.names, table)
            reader = EntryReader(sheet)
            read = given.as_result(reader.names) if given else []
            transaction.typed = as_typed(*read, stopped=stopped)
            line = reader.result_line(transaction, read, stopped) if read else lines.StopLine()
            sheet.append(transaction, line)
            return finish_change(transaction, sheet)

    def new_result(
        self,
        *entries: Given,
        stopped: bool = False,
        rules: str | None = None,
        target: int | None = None,
        max_rounds: int | None = None,
        dealer: str | None = None,
        on: date | None = None,
    ) -> Match:
        """Open a match and end it on its final score, in one step."""
        given = GivenEntries.required(entries)
        if given.figures:
            example = _('A new match needs names, such as "Maria: 154" "Nikos: 120".')
            raise Unreadable(example, field="entries")
        read = given.as_result(())
        with self._transaction(Action.RESULT, *read, new=True, stopped=stopped) as transaction:
            lineups = read_new_sides(transaction, [entry.name for entry in read])
            rule_set = rules_named_or_in_file(transaction.session, rules)
            sheet = open_match(transaction, lineups, rule_set, target, max_rounds, dealer, on)
            sheet.append(transaction, EntryReader(sheet).result_line(transaction, read, stopped))
            return finish_change(transaction, sheet)

    def winner(self, name: str, *, match: int | None = None, table: int | None = None) -> Match:
        """End a match whose final score is not known. It counts as played, and adds no points."""
        with self._transaction(Action.RESULT, winner=name) as transaction:
            sheet = _sheet_to_play(transaction, match, [name], table)
            sheet.append(transaction, lines.WinnerLine(EntryReader(sheet).side(name)))
            return finish_change(transaction, sheet)

    def new_winner(
        self,
        name: str,
        *sides: str,
        rules: str | None = None,
        target: int | None = None,
        max_rounds: int | None = None,
        dealer: str | None = None,
        on: date | None = None,
    ) -> Match:
        """Open a match that ``name`` has won, without a score. Give every side, or one loser."""
        with self._transaction(Action.RESULT, *sides, new=True, winner=name) as transaction:
            lineups = read_new_sides(transaction, sides if len(sides) > 1 else (name, *sides))
            rule_set = rules_named_or_in_file(transaction.session, rules)
            sheet = open_match(transaction, lineups, rule_set, target, max_rounds, dealer, on)
            sheet.append(transaction, lines.WinnerLine(EntryReader(sheet).side(name)))
            return finish_change(transaction, sheet)

    def walkover(
        self, *absent: str, match: int | None = None, table: int | None = None, series: bool = False
    ) -> Match:
        """End a match because those named did not come. If every side is named, nobody wins.

        With ``series``, they also forfeit the rest of the series that the match belongs to.
        """
        if not absent:
            raise Unreadable(_("Name who is absent."), field="absent")
        with self._transaction(
            Action.RESULT, absent=", ".join(absent), series=series
        ) as transaction:
            sheet = _sheet_to_play(transaction, match, absent, table)
            reader = EntryReader(sheet)
            sides = sorted({reader.side(name) for name in absent})
            if len(reader.sides) - len(sides) > 1:
                purpose, name = _("To go on without someone"), sheet.names[sides[0]]
                raise Conflict(
                    _("The others can still play."),
                    Hint(purpose, HintAction.LEAVE_MATCH, match=sheet.id, name=name),
                )
            sheet.append(transaction, lines.WalkoverLine(sides))
            if series and sheet.row.tournament_id:
                from scorekeeper.club.tournaments.forfeits import forfeit_later_games

                forfeit_later_games(transaction, sheet, sides)
            return finish_change(transaction, sheet)

    def adjust(self, entry: str, *, note: str | None = None, match: int | None = None) -> Match:
        """Add a penalty or a bonus, such as ``"Maria: -10"``, on a line of its own."""
        read = require_entries([entry])
        if len(read) > 1:
            raise Unreadable(_("Adjust one side at a time."), field="entry")
        [(name, text)], note = read, _read_note(note)
        with self._transaction(Action.ADJUST, *read, note=note) as transaction:
            sheet = _sheet_to_play(transaction, match, [name])
            side = EntryReader(sheet).side(name)
            sheet.append(transaction, lines.AdjustmentLine(side, read_points(text), note))
            return finish_change(transaction, sheet)

    def fix(
        self,
        *entries: Given,
        match: int | None = None,
        table: int | None = None,
        number: int | None = None,
        dealer: str | None = None,
        unchecked: bool = False,
        force: bool = False,
    ) -> Match:
        """Replace round ``number``, or else the last round or result.

        Raises ``Conflict`` if that would void later rounds or matches, unless ``force`` is given.
        """
        given = GivenEntries.required(entries)
        check_types(dealer=dealer)
        options = {"round": number, "dealer": dealer, "unchecked": unchecked, "force": force}
        with self._transaction(Action.FIX) as transaction:
            sheet, old = _line_to_fix(transaction, match, table, given.names, number)
            transaction.news.append(_("Replaced {line}.").format(line=describe_line(sheet, old)))
            read, new = _replacement(transaction, sheet, old.content, given, dealer, unchecked)
            transaction.typed = as_typed(*read, **options)
            sheet.replace(transaction, old, new)
            return finish_change(transaction, sheet, force=force)

    def remove(
        self,
        *,
        match: int | None = None,
        table: int | None = None,
        number: int | None = None,
        force: bool = False,
    ) -> Match:
        """Remove round ``number``, or else the last round or result. ``force`` is as in ``fix``."""
        with self._transaction(Action.FIX, remove=True, round=number, force=force) as transaction:
            sheet, old = _line_to_fix(transaction, match, table, [], number)
            if isinstance(old.content, lines.WalkoverLine) and old.content.withdrawn:
                back = {
                    "tournament": sheet.tournament,
                    "entrant": sheet.names[old.content.absent[0]],
                }
                raise Conflict(
                    _("That walkover follows from a withdrawal. Give the real result instead."),
                    Hint(_("To bring the entrant back"), HintAction.ADD_ENTRANT, **back),
                )
            transaction.news.append(_("Removed {line}.").format(line=describe_line(sheet, old)))
            sheet.remove(transaction, old)
            return finish_change(transaction, sheet, force=force)

    def undo(self, match: int | None = None) -> Match:
        """Take back the latest change to a score sheet. Called again, it takes the one before.

        It passes over changes to a match's terms, and raises ``NotFound`` when nothing is left.
        """
        from scorekeeper.club.undo.latest import undo_latest  # Spares start-up.

        with self._transaction(Action.UNDO) as transaction:
            return finish_change(transaction, undo_latest(transaction, match))


def add_round(
    transaction: Transaction,
    sheet: Sheet,
    entries: Sequence[Entry],
    dealer: str | None,
    number: int | None,
    unchecked: bool,
) -> Match:
    if number not in (None, due := sheet.state.rounds + 1):
        raise Conflict(
            _("The next round of match {id} is round {next}, not {number}.").format(
                id=sheet.id, next=due, number=number
            ),
            field="number",
        )
    reader, expected = EntryReader(sheet), sheet.next_turn().dealer
    dealt = reader.side(dealer) if dealer else expected
    if expected not in (None, dealt):
        transaction.warnings.append(
            _("It was the turn of {name} to deal; the deal now goes on from {dealer}.").format(
                name=sheet.names[expected], dealer=dealer
            )
        )
    if dealer and dealt is not None:
        set_dealing_player(sheet, dealt, dealer)
    sheet.append(transaction, reader.round_line(transaction, entries, dealt, unchecked))
    return finish_change(transaction, sheet)


def _who_left(sheet: Sheet, names: Sequence[str]) -> set[int]:
    if names and not sheet.rules.game.open_table:
        fixed = _("Nobody can join or leave match {id}: its sides are fixed.")
        raise Conflict(fixed.format(id=sheet.id), field="left")
    return set(map(EntryReader(sheet).side, names))


def _sheet_to_play(
    transaction: Transaction, match: int | None, names: Sequence[str], table: int | None = None
) -> Sheet:
    check_types(match=match, table=table)
    sheet = match_lookup.sheet_to_play(transaction.session, match, names, table)
    transaction.match_id = sheet.id
    return sheet


def _line_to_fix(
    transaction: Transaction,
    match: int | None,
    table: int | None,
    names: Sequence[str],
    number: int | None,
) -> tuple[Sheet, StoredLine]:
    check_types(match=match, table=table, number=number)
    sheet = match_lookup.sheet_to_correct(transaction.session, match, names, table)
    transaction.match_id = sheet.id
    if number is None:
        if fixable := [line for line in sheet.lines if line.row.kind in _FIXABLE]:
            return sheet, fixable[-1]
        raise NotFound(_("Match {id} has no round or result to fix.").format(id=sheet.id))
    rounds = sheet.round_lines
    if not 1 <= number <= len(rounds):
        message = ngettext(
            "Match {id} has no round {number}: it has {count} round.",
            "Match {id} has no round {number}: it has {count} rounds.",
            len(rounds),
        )
        raise NotFound(message.format(id=sheet.id, number=number, count=len(rounds)), field="round")
    return sheet, rounds[number - 1]


def _replacement(
    transaction: Transaction,
    sheet: Sheet,
    old: lines.Line,
    given: GivenEntries,
    dealer: str | None,
    unchecked: bool,
) -> tuple[list[Entry], lines.Line]:
    """Read the entries as the same kind of line as the one that they replace."""
    if isinstance(old, lines.RoundLine):
        reader = EntryReader(sheet, old.totals)
        read = given.as_round(reader.names, sheet.rules.game)
        dealt = reader.side(dealer) if dealer else old.dealer
        return read, reader.round_line(transaction, read, dealt, unchecked)
    reader = EntryReader(sheet)
    read = given.as_result(reader.names)
    stopped = isinstance(old, lines.StopLine) or (isinstance(old, lines.ResultLine) and old.stopped)
    return read, reader.result_line(transaction, read, stopped)


def _read_note(note: str | None) -> str | None:
    if note and len(note) > limits.ENTRY_CHARACTERS:
        raise OverLimit(
            _("A note holds {limit} characters at most.").format(limit=limits.ENTRY_CHARACTERS),
            field="note",
        )
    return printable(note or "").strip() or None
