"""Opening, finding and managing matches."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import col, select

from scorekeeper.club.after_change import finish_change
from scorekeeper.club.records.log import Change
from scorekeeper.club.records.matches import OPEN, Kind, Match, Status
from scorekeeper.club.sheets import lines, match_lookup, player_lookup
from scorekeeper.club.sheets.create import (
    NewMatch,
    agreed_terms,
    side_columns,
    store_matches,
    store_rules,
)
from scorekeeper.club.sheets.sheet import Sheet, load_sheet, load_sheets, people_of
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.transaction import Transaction, UseCases, as_typed
from scorekeeper.errors import Conflict, Unreadable
from scorekeeper.games.rule_sets import DEFAULT_RULES, RuleSet, load_rules
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.notation.names import Lineup, find_side, read_lineup
from scorekeeper.store.tables import ChangeRow, MatchRow, SideRow

_OPEN_MATCHES_NAMED = 3


class Matches(UseCases):
    def new(
        self,
        *sides: str,
        rules: str = DEFAULT_RULES,
        target: int | None = None,
        max_rounds: int | None = None,
        dealer: str | None = None,
        on: date | None = None,
    ) -> Match:
        """Open a match. Players are created at first mention; a ``target`` of 0 means none."""
        rule_set, lineups = load_rules(rules), [read_lineup(side) for side in sides]
        shown = {"rules": None if rules == DEFAULT_RULES else rules, "date": on, "dealer": dealer}
        with self._change_as(
            "new", *sides, target=target, max_rounds=max_rounds, **shown
        ) as transaction:
            sheet = open_match(transaction, lineups, rule_set, target, max_rounds, dealer, on)
            _warn_of_open_matches(transaction, sheet)
            if target is None and not (sheet.row.target or sheet.row.max_rounds):
                transaction.warnings.append(
                    _(
                        "These rules have no target. To set one: xeri match set {id} --target N"
                    ).format(id=sheet.id)
                )
            return snapshot(sheet, transaction.notices())

    def rematch(self, match: int) -> Match:
        """Open a match among the same sides on the same terms, with the deal moved on."""
        with self._change_as("new", rematch=match) as transaction:
            old = match_lookup.visible_sheet(transaction.session, match)
            race = old.race()
            playing = sorted(race.playing)
            last = lines.past_round(old.rounds[-1]) if race.rounds else None
            dealer = old.rules.game.next_turn(playing, last, old.row.first_dealer).dealer
            sheet = open_match(
                transaction,
                [old.lineups[side] for side in playing],
                old.rules,
                target=race.terms.target or 0,
                max_rounds=race.terms.max_rounds or 0,
                dealer=None if dealer is None else old.names[dealer],
            )
            return snapshot(sheet, transaction.notices())

    def get(self, match: int | None = None) -> Match:
        """By its id, or else the one that changed last."""
        with self._database.reading() as session:
            if match is None:
                return snapshot(match_lookup.latest_sheet(session))
            return snapshot(match_lookup.visible_sheet(session, match))

    def to_play(self, match: int | None = None) -> Match:
        """This match if it can take a round, or else the only open one."""
        with self._database.reading() as session:
            return snapshot(match_lookup.sheet_to_play(session, match))

    def list(
        self, *, only_open: bool = False, player: str | None = None, last: int | None = None
    ) -> Sequence[Match]:
        """Oldest first; with ``last``, only that many of the newest."""
        listed = OPEN if only_open else (*OPEN, Status.FINISHED)
        query = select(MatchRow.id).where(col(MatchRow.status).in_(listed))
        with self._database.reading() as session:
            if player is not None:
                for name in read_lineup(player):
                    query = query.where(
                        match_lookup.has_any_of([player_lookup.find_player(session, name).id])
                    )
            ids = session.exec(
                query.order_by(col(MatchRow.id).desc()).limit(last and max(last, 0))
            ).all()
            return [snapshot(sheet) for sheet in load_sheets(session, reversed(ids))]

    def log(self, match: int | None = None) -> Sequence[Change]:
        query = select(ChangeRow).order_by(col(ChangeRow.id))
        with self._database.reading() as session:
            if match is not None:
                query = query.where(ChangeRow.match_id == load_sheet(session, match).id)
            return [
                Change(row.id, row.at, row.action, row.typed, row.match_id, row.undone)
                for row in session.exec(query)
            ]

    def set(self, match: int, *, target: int | None = None, max_rounds: int | None = None) -> Match:
        """Shorten or lengthen an open match; 0 means none. This may end it at once."""
        if target is None and max_rounds is None:
            raise Unreadable(_("Say what to change: --target or --max-rounds."))
        with self._change_as("set", target=target, max_rounds=max_rounds) as transaction:
            sheet = match_lookup.changeable_sheet(transaction.session, match)
            if sheet.row.status == Status.FINISHED and sheet.lines[-1].kind != Kind.TERMS:
                raise match_lookup.already_over(sheet)
            transaction.match_id = match
            old = sheet.race().terms
            terms = agreed_terms(old, target, max_rounds)
            sheet.write(transaction, lines.terms_line(terms.target, terms.max_rounds))
            if sheet.race().outcome and sheet.row.status != Status.FINISHED:
                as_before = as_typed(target=old.target or 0, max_rounds=old.max_rounds or 0)
                transaction.upcoming.append(
                    _("That ends the match. To play on: xeri match set {id} {options}").format(
                        id=match, options=as_before
                    )
                )
            return finish_change(transaction, sheet)

    def delete(self, match: int) -> Match:
        """Hide a match from every list and table. Nothing is erased."""
        with self._change_as("delete") as transaction:
            return _set_void(
                transaction, match_lookup.visible_sheet(transaction.session, match), void=True
            )

    def restore(self, match: int) -> Match:
        with self._change_as("restore") as transaction:
            return _set_void(transaction, load_sheet(transaction.session, match), void=False)

    def join(self, match: int, name: str) -> Match:
        """Seat someone between rounds, on the worst total at the table."""
        with self._change_as("join", name) as transaction:
            sheet = _open_table(transaction, match)
            if sheet.tournament:
                raise Conflict(_("A tournament seats its own tables. Use: xeri tournament add"))
            lineup, playing = read_lineup(name), sheet.race().playing
            table = [*(sheet.lineups[side] for side in playing), lineup]
            player_lookup.refuse_repeats(table)
            sheet.rules.game.check_sides(table)
            [people] = player_lookup.find_or_create(transaction, [lineup])
            seated = [people_of(side) for side in sheet.sides]
            if newcomer := people not in seated:
                transaction.session.add(SideRow(**side_columns(match, len(seated), people)))
                seated.append(people)
            sheet.write(transaction, lines.join_line(seated.index(people), newcomer))
            return finish_change(transaction, load_sheet(transaction.session, match))

    def leave(self, match: int, name: str) -> Match:
        with self._change_as("leave", name) as transaction:
            sheet = _open_table(transaction, match)
            playing = sorted(sheet.race().playing)
            seat = find_side(name, [sheet.lineups[side] for side in playing])
            sheet.write(transaction, lines.leave_line(playing[seat]))
            return finish_change(transaction, sheet)


def open_match(
    transaction: Transaction,
    lineups: Sequence[Lineup],
    rules: RuleSet,
    target: int | None = None,
    max_rounds: int | None = None,
    dealer: str | None = None,
    on: date | None = None,
) -> Sheet:
    player_lookup.refuse_repeats(lineups)
    rules.game.check_sides(lineups)
    draft = NewMatch(
        store_rules(transaction.session, rules),
        agreed_terms(rules.game.terms, target, max_rounds),
        on or today(),
        player_lookup.find_or_create(transaction, lineups),
        columns={"first_dealer": find_side(dealer, lineups) if dealer else None},
    )
    [transaction.match_id] = store_matches(transaction, [draft])
    transaction.log()
    return load_sheet(transaction.session, transaction.match_id)


def _warn_of_open_matches(transaction: Transaction, sheet: Sheet) -> None:
    players = [player for side in sheet.sides for player in people_of(side)]
    others = select(MatchRow.id).where(
        col(MatchRow.status).in_(OPEN), MatchRow.id != sheet.id, match_lookup.has_any_of(players)
    )
    ids = sorted(transaction.session.exec(others))[-_OPEN_MATCHES_NAMED:]
    for other in load_sheets(transaction.session, ids):
        transaction.warnings.append(
            _("Match {id} ({sides}) is still open, so rounds may need --match.").format(
                id=other.id, sides=" – ".join(other.names)
            )
        )


def _set_void(transaction: Transaction, sheet: Sheet, void: bool) -> Match:
    if sheet.tournament:
        raise Conflict(
            _("Match {id} belongs to the tournament {name}. Correct it with xeri fix.").format(
                id=sheet.id, name=sheet.tournament
            )
        )
    if sheet.row.void == void:
        raise Conflict(_("Match {id} is not deleted.").format(id=sheet.id))
    transaction.match_id = sheet.id
    change = transaction.log()
    sheet.row.void, sheet.row.voided_by = void, change if void else None
    message = (
        _("Deleted match {id}. To bring it back: xeri match restore {id}")
        if void
        else _("Restored match {id}.")
    )
    transaction.news.append(message.format(id=sheet.id))
    return finish_change(transaction, sheet)


def _open_table(transaction: Transaction, match: int) -> Sheet:
    sheet = match_lookup.sheet_to_play(transaction.session, match)
    if not sheet.rules.game.open_table:
        raise Conflict(
            _("Nobody can join or leave match {id}: its sides are fixed.").format(id=match)
        )
    transaction.match_id = match
    return sheet
