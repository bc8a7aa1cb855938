"""Opening, finding and managing matches."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import col, select

from scorekeeper.club import finding, lines, roster
from scorekeeper.club.opening import Draft, agreed_terms, side_columns, store_matches, store_rules
from scorekeeper.club.results import OPEN, Change, Kind, Match, Status
from scorekeeper.club.settling import conclude
from scorekeeper.club.sheet import Sheet, load_sheet, load_sheets, people_of
from scorekeeper.club.snapshots import snapshot
from scorekeeper.club.work import Desk, Work, as_typed
from scorekeeper.errors import Conflict, Unreadable
from scorekeeper.games.rule_sets import DEFAULT_RULES, RuleSet, load_rules
from scorekeeper.i18n import _
from scorekeeper.notation.dates import today
from scorekeeper.notation.names import Lineup, find_side, read_lineup
from scorekeeper.store.tables import ChangeRow, MatchRow, SideRow

_OPEN_MATCHES_NAMED = 3


class Matches(Desk):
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
        with self._changing("new", *sides, target=target, max_rounds=max_rounds, **shown) as work:
            sheet = open_match(work, lineups, rule_set, target, max_rounds, dealer, on)
            _warn_of_open_matches(work, sheet)
            if target is None and not (sheet.row.target or sheet.row.max_rounds):
                work.warnings.append(
                    _(
                        "These rules have no target. To set one: xeri match set {id} --target N"
                    ).format(id=sheet.id)
                )
            return snapshot(sheet, work.notices())

    def rematch(self, match: int) -> Match:
        """Open a match among the same sides on the same terms, with the deal moved on."""
        with self._changing("new", rematch=match) as work:
            old = finding.visible_sheet(work.session, match)
            race = old.race()
            playing = sorted(race.playing)
            last = lines.past_round(old.rounds[-1]) if race.rounds else None
            dealer = old.rules.game.next_turn(playing, last, old.row.first_dealer).dealer
            sheet = open_match(
                work,
                [old.lineups[side] for side in playing],
                old.rules,
                target=race.terms.target or 0,
                max_rounds=race.terms.max_rounds or 0,
                dealer=None if dealer is None else old.names[dealer],
            )
            return snapshot(sheet, work.notices())

    def get(self, match: int | None = None) -> Match:
        """By its id, or else the one that changed last."""
        with self._database.reading() as session:
            if match is None:
                return snapshot(finding.latest_sheet(session))
            return snapshot(finding.visible_sheet(session, match))

    def to_play(self, match: int | None = None) -> Match:
        """This match if it can take a round, or else the only open one."""
        with self._database.reading() as session:
            return snapshot(finding.sheet_to_play(session, match))

    def list(
        self, *, only_open: bool = False, player: str | None = None, last: int | None = None
    ) -> Sequence[Match]:
        """Oldest first; with ``last``, only that many of the newest."""
        listed = OPEN if only_open else (*OPEN, Status.FINISHED)
        query = select(MatchRow.id).where(col(MatchRow.status).in_(listed))
        with self._database.reading() as session:
            if player is not None:
                for name in read_lineup(player):
                    query = query.where(finding.seats([roster.find_player(session, name).id]))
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
        with self._changing("set", target=target, max_rounds=max_rounds) as work:
            sheet = finding.changeable_sheet(work.session, match)
            if sheet.row.status == Status.FINISHED and sheet.lines[-1].kind != Kind.TERMS:
                raise finding.already_over(sheet)
            work.match_id = match
            old = sheet.race().terms
            terms = agreed_terms(old, target, max_rounds)
            sheet.write(work, lines.terms_line(terms.target, terms.max_rounds))
            if sheet.race().outcome and sheet.row.status != Status.FINISHED:
                as_before = as_typed(target=old.target or 0, max_rounds=old.max_rounds or 0)
                work.upcoming.append(
                    _("That ends the match. To play on: xeri match set {id} {options}").format(
                        id=match, options=as_before
                    )
                )
            return conclude(work, sheet)

    def delete(self, match: int) -> Match:
        """Hide a match from every list and table. Nothing is erased."""
        with self._changing("delete") as work:
            return _set_void(work, finding.visible_sheet(work.session, match), void=True)

    def restore(self, match: int) -> Match:
        with self._changing("restore") as work:
            return _set_void(work, load_sheet(work.session, match), void=False)

    def join(self, match: int, name: str) -> Match:
        """Seat someone between rounds, on the worst total at the table."""
        with self._changing("join", name) as work:
            sheet = _open_table(work, match)
            if sheet.tournament:
                raise Conflict(_("A tournament seats its own tables. Use: xeri tournament add"))
            lineup, playing = read_lineup(name), sheet.race().playing
            table = [*(sheet.lineups[side] for side in playing), lineup]
            roster.refuse_repeats(table)
            sheet.rules.game.check_sides(table)
            [people] = roster.enrol(work, [lineup])
            seated = [people_of(side) for side in sheet.sides]
            if newcomer := people not in seated:
                work.session.add(SideRow(**side_columns(match, len(seated), people)))
                seated.append(people)
            sheet.write(work, lines.join_line(seated.index(people), newcomer))
            return conclude(work, load_sheet(work.session, match))

    def leave(self, match: int, name: str) -> Match:
        with self._changing("leave", name) as work:
            sheet = _open_table(work, match)
            playing = sorted(sheet.race().playing)
            seat = find_side(name, [sheet.lineups[side] for side in playing])
            sheet.write(work, lines.leave_line(playing[seat]))
            return conclude(work, sheet)


def open_match(
    work: Work,
    lineups: Sequence[Lineup],
    rules: RuleSet,
    target: int | None = None,
    max_rounds: int | None = None,
    dealer: str | None = None,
    on: date | None = None,
) -> Sheet:
    roster.refuse_repeats(lineups)
    rules.game.check_sides(lineups)
    draft = Draft(
        store_rules(work.session, rules),
        agreed_terms(rules.game.terms, target, max_rounds),
        on or today(),
        roster.enrol(work, lineups),
        columns={"first_dealer": find_side(dealer, lineups) if dealer else None},
    )
    [work.match_id] = store_matches(work, [draft])
    work.log()
    return load_sheet(work.session, work.match_id)


def _warn_of_open_matches(work: Work, sheet: Sheet) -> None:
    players = [player for side in sheet.sides for player in people_of(side)]
    others = select(MatchRow.id).where(
        col(MatchRow.status).in_(OPEN), MatchRow.id != sheet.id, finding.seats(players)
    )
    ids = sorted(work.session.exec(others))[-_OPEN_MATCHES_NAMED:]
    for other in load_sheets(work.session, ids):
        work.warnings.append(
            _("Match {id} ({sides}) is still open, so rounds may need --match.").format(
                id=other.id, sides=" – ".join(other.names)
            )
        )


def _set_void(work: Work, sheet: Sheet, void: bool) -> Match:
    if sheet.tournament:
        raise Conflict(
            _("Match {id} belongs to the tournament {name}. Correct it with xeri fix.").format(
                id=sheet.id, name=sheet.tournament
            )
        )
    if sheet.row.void == void:
        raise Conflict(_("Match {id} is not deleted.").format(id=sheet.id))
    work.match_id = sheet.id
    change = work.log()
    sheet.row.void, sheet.row.voided_by = void, change if void else None
    message = (
        _("Deleted match {id}. To bring it back: xeri match restore {id}")
        if void
        else _("Restored match {id}.")
    )
    work.news.append(message.format(id=sheet.id))
    return conclude(work, sheet)


def _open_table(work: Work, match: int) -> Sheet:
    sheet = finding.sheet_to_play(work.session, match)
    if not sheet.rules.game.open_table:
        raise Conflict(
            _("Nobody can join or leave match {id}: its sides are fixed.").format(id=match)
        )
    work.match_id = match
    return sheet
