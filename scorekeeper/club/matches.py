"""The use cases that open, find and manage matches."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import col, select

from scorekeeper.club.after_change import finish_change
from scorekeeper.club.records.log import Action, Change
from scorekeeper.club.records.matches import OPEN, Kind, Match, Status
from scorekeeper.club.sheets import lines, match_lookup, player_lookup
from scorekeeper.club.sheets.create import agreed_terms, open_match, side_columns
from scorekeeper.club.sheets.dealing import dealing_player
from scorekeeper.club.sheets.entries import EntryReader
from scorekeeper.club.sheets.loading import load_sheet, load_sheets
from scorekeeper.club.sheets.refusals import already_over
from scorekeeper.club.sheets.rules_lookup import rules_named_or_in_file
from scorekeeper.club.sheets.sheet import Sheet, people_of
from scorekeeper.club.sheets.snapshots import snapshot, snapshot_with_tonight
from scorekeeper.club.transaction import Transaction, UseCases, as_change, as_typed
from scorekeeper.errors import Conflict, WrongArguments
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.dates import future_date_warnings
from scorekeeper.notices import Field, Notice
from scorekeeper.store.tables import ChangeRow, MatchRow, SideRow

_OPEN_MATCHES_NAMED = 3


class Matches(UseCases):
    """Opens, finds and manages matches. A match's id that is unknown raises ``NotFound``."""

    def new(
        self,
        *sides: str,
        rules: str | None = None,
        target: int | None = None,
        max_rounds: int | None = None,
        dealer: str | None = None,
        on: date | None = None,
    ) -> Match:
        """Open a match between sides such as ``"Maria"`` or ``"Maria+Eleni"``.

        A name that the club does not know becomes a new player. A ``target`` of 0 means none.
        ``rules`` names a preset, house rules or a file, and is by default the club's setting.
        """
        shown = {"rules": rules, "date": on, "dealer": dealer}
        with self._transaction(
            Action.NEW_MATCH, *sides, target=target, max_rounds=max_rounds, **shown
        ) as transaction:
            lineups = player_lookup.read_new_sides(transaction, sides)
            rule_set = rules_named_or_in_file(transaction.session, rules)
            sheet = open_match(transaction, lineups, rule_set, target, max_rounds, dealer, on)
            _warn_of_open_matches(transaction, sheet)
            if target is None and not (sheet.row.target or sheet.row.max_rounds):
                set_one = Hint(_("To set one"), HintAction.SET_MATCH, match=sheet.id, target=None)
                transaction.warnings.append(Notice(_("These rules have no target."), set_one))
            return snapshot(sheet, transaction.notices())

    def rematch(self, match: int | None = None, *, rules: str | None = None) -> Match:
        """Open a match among the same sides on the same terms, with the deal moved on.

        By default it repeats the match that changed last, which must be over. Other ``rules``
        bring their own length.
        """
        with self._transaction(Action.NEW_MATCH) as transaction:
            old = match_lookup.sheet_to_show(transaction.session, match, None)
            _check_rematch(old, must_be_over=match is None)
            transaction.typed = as_typed(rematch=old.id, rules=rules)
            terms = old.state.terms
            sheet = open_match(
                transaction,
                [old.lineups[side] for side in sorted(old.state.playing)],
                rules_named_or_in_file(transaction.session, rules) if rules else old.rules,
                target=None if rules else terms.target or 0,
                max_rounds=None if rules else terms.max_rounds or 0,
                dealer=dealing_player(old, old.next_turn().dealer),
            )
            return snapshot(sheet, transaction.notices())

    def get(self, match: int | None = None, *, table: int | None = None) -> Match:
        """Return the match with this id or at this table, or else the one that changed last."""
        with self._database.reading() as session:
            return snapshot_with_tonight(session, match_lookup.sheet_to_show(session, match, table))

    def to_play(self, match: int | None = None, *, table: int | None = None) -> Match:
        """Return this match or this table's, or else the only open one. It must be open."""
        with self._database.reading() as session:
            return snapshot(match_lookup.sheet_to_play(session, match, table=table))

    def list(
        self,
        *,
        only_open: bool = False,
        player: str | None = None,
        last: int | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> Sequence[Match]:
        """List the matches, oldest first. ``last`` keeps only that many of the newest."""
        from scorekeeper.club.sheets.results import between

        listed = OPEN if only_open else (*OPEN, Status.FINISHED)
        query = select(MatchRow.id).where(col(MatchRow.status).in_(listed), *between(since, until))
        with self._database.reading() as session:
            for name in () if player is None else player_lookup.read_side(session, player):
                found = player_lookup.find_player(session, name)
                query = query.where(match_lookup.has_any_of([found.id]))
            ids = session.exec(
                query.order_by(col(MatchRow.id).desc()).limit(last and max(last, 0))
            ).all()
            return [snapshot(sheet) for sheet in load_sheets(session, reversed(ids))]

    def log(
        self, match: int | None = None, *, last: int | None = None, before: int | None = None
    ) -> Sequence[Change]:
        """List the changes to the club or to one match, oldest first.

        ``last`` keeps only that many of the newest, and ``before`` only those with a lower id.
        """
        query = select(ChangeRow).order_by(col(ChangeRow.id).desc()).limit(last and max(last, 0))
        if before is not None:
            query = query.where(ChangeRow.id < min(before, 2**31 - 1))
        with self._database.reading() as session:
            if match is not None:
                query = query.where(ChangeRow.match_id == load_sheet(session, match).id)
            return [as_change(row) for row in reversed(session.exec(query).all())]

    def set(
        self,
        match: int,
        *,
        target: int | None = None,
        max_rounds: int | None = None,
        on: date | None = None,
    ) -> Match:
        """Shorten or lengthen an open match, which may end it at once, or correct any match's date.

        For ``target`` and ``max_rounds``, 0 means no limit.
        """
        if target is None and max_rounds is None and on is None:
            raise WrongArguments(
                Notice.formatted(
                    _("Say what to change: {first}, {second} or {third}."),
                    first=Field("target", _("Target")),
                    second=Field("max_rounds", _("Round limit")),
                    third=Field("date", _("Date")),
                )
            )
        options = {"target": target, "max_rounds": max_rounds, "date": on}
        with self._transaction(Action.SET_MATCH, **options) as transaction:
            sheet = match_lookup.changeable_sheet(transaction.session, match)
            transaction.match_id = match
            transaction.log()
            if on is not None:
                sheet.row.played_on = on
                dated = _("Match {id} is now dated {date}.")
                transaction.news.append(dated.format(id=match, date=on))
                transaction.warnings += future_date_warnings(on)
            if target is not None or max_rounds is not None:
                _change_terms(transaction, sheet, target, max_rounds)
            return finish_change(transaction, sheet)

    def delete(self, match: int) -> Match:
        """Hide a match from every list and table. Nothing is erased."""
        with self._transaction(Action.DELETE_MATCH) as transaction:
            sheet = match_lookup.visible_sheet(transaction.session, match)
            deleted = _("Deleted match {id}.").format(id=match)
            transaction.news.append(Notice(deleted, match_lookup.how_to_restore(match)))
            return _set_void(transaction, sheet, void=True)

    def restore(self, match: int) -> Match:
        """Bring back a match that was deleted."""
        with self._transaction(Action.RESTORE_MATCH) as transaction:
            transaction.news.append(_("Restored match {id}.").format(id=match))
            return _set_void(transaction, load_sheet(transaction.session, match), void=False)

    def join(self, match: int, name: str) -> Match:
        """Seat someone between rounds of Last Card. They start on the worst total at the table."""
        with self._transaction(Action.JOIN, name) as transaction:
            sheet = _sheet_with_open_seats(transaction, match)
            if sheet.tournament:
                entry = {"tournament": sheet.tournament, "entrant": name}
                raise Conflict(
                    _("Nobody can join or leave a tournament's match."),
                    Hint(_("To enter someone"), HintAction.ADD_ENTRANT, **entry),
                )
            [lineup] = player_lookup.read_new_sides(transaction, [name])
            lineups = [*(sheet.lineups[side] for side in sheet.state.playing), lineup]
            player_lookup.refuse_repeats(lineups)
            sheet.rules.game.check_sides(lineups)
            [people] = player_lookup.find_or_create(transaction, [lineup])
            seated = [people_of(side) for side in sheet.sides]
            if newcomer := people not in seated:
                transaction.session.add(SideRow(**side_columns(match, len(seated), people)))
                seated.append(people)
            sheet.append(transaction, lines.JoinLine(seated.index(people), newcomer))
            return finish_change(transaction, load_sheet(transaction.session, match))

    def leave(self, match: int, name: str) -> Match:
        """Let someone go between rounds of Last Card. At least two sides must remain."""
        with self._transaction(Action.LEAVE, name) as transaction:
            sheet = _sheet_with_open_seats(transaction, match)
            sheet.append(transaction, lines.LeaveLine(EntryReader(sheet).side(name)))
            return finish_change(transaction, sheet)


def _check_rematch(old: Sheet, must_be_over: bool) -> None:
    if not old.sides:
        raise Conflict(
            _("Match {id} is not ready: it waits for an earlier result.").format(id=old.id)
        )
    if must_be_over and old.row.status != Status.FINISHED:
        raise Conflict(
            _("Match {id} ({sides}) is still open.").format(id=old.id, sides=" – ".join(old.names)),
            Hint(_("To end it"), HintAction.RESULT, match=old.id, stopped=True),
        )


def _change_terms(
    transaction: Transaction, sheet: Sheet, target: int | None, max_rounds: int | None
) -> None:
    if sheet.row.status == Status.FINISHED and sheet.lines[-1].row.kind != Kind.TERMS:
        raise already_over(sheet)
    old = sheet.state.terms
    terms = agreed_terms(old, target, max_rounds)
    sheet.append(transaction, lines.TermsLine(terms.target, terms.max_rounds))
    if sheet.state.outcome and sheet.row.status != Status.FINISHED:
        as_before = {"target": old.target or 0, "max_rounds": old.max_rounds or 0}
        play_on = Hint(_("To play on"), HintAction.SET_MATCH, match=sheet.id, **as_before)
        transaction.upcoming.append(Notice(_("That ends the match."), play_on))


def _warn_of_open_matches(transaction: Transaction, sheet: Sheet) -> None:
    players = [player for side in sheet.sides for player in people_of(side)]
    others = select(MatchRow.id).where(
        col(MatchRow.status).in_(OPEN), MatchRow.id != sheet.id, match_lookup.has_any_of(players)
    )
    ids = sorted(transaction.session.exec(others))[-_OPEN_MATCHES_NAMED:]
    for other in load_sheets(transaction.session, ids):
        still_open = _("Match {id} ({sides}) is still open.")
        transaction.warnings.append(
            Notice(
                still_open.format(id=other.id, sides=" – ".join(other.names)),
                Hint(_("To see it"), HintAction.SHOW_MATCH, match=other.id),
            )
        )


def _set_void(transaction: Transaction, sheet: Sheet, void: bool) -> Match:
    if sheet.tournament:
        raise Conflict(
            _("Match {id} belongs to the tournament {name}.").format(
                id=sheet.id, name=sheet.tournament
            ),
            Hint(_("To correct it"), HintAction.FIX, match=sheet.id),
        )
    if sheet.row.void == void:
        raise Conflict(_("Match {id} is not deleted.").format(id=sheet.id))
    transaction.match_id = sheet.id
    change = transaction.log()
    sheet.row.void, sheet.row.voided_by = void, change if void else None
    return finish_change(transaction, sheet)


def _sheet_with_open_seats(transaction: Transaction, match: int) -> Sheet:
    sheet = match_lookup.sheet_to_play(transaction.session, match)
    if not sheet.rules.game.open_table:
        raise Conflict(
            _("Nobody can join or leave match {id}: its sides are fixed.").format(id=match)
        )
    transaction.match_id = match
    return sheet
