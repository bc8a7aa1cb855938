"""After a sheet has changed: what no longer fits, the cached figures, and the tournament."""

from engine.errors import RuleError
from engine.match import LevelPlaysOn, TargetNotReached, TooFewSides, WrongSides
from scorekeeper.club.records.matches import Kind, Match, Status
from scorekeeper.club.sheets.sheet import Sheet, load_sheet
from scorekeeper.club.sheets.snapshots import snapshot
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, Impossible, Refusal
from scorekeeper.i18n import _, all_of
from scorekeeper.store.tables import LineRow


def finish_change(transaction: Transaction, sheet: Sheet, *, force: bool = False) -> Match:
    """Finish a change to a sheet. What it would void is refused, unless ``force`` is given."""
    _void_misfits(transaction, sheet, force)
    was = sheet.row.status
    if was == Status.WAITING and transaction.action in ("round", "result"):
        transaction.warnings.append(
            _(
                "Match {id} was not yet due, and counts as played early. If it is a slip: xeri undo"
            ).format(id=sheet.id)
        )
    sheet.settle(transaction.session)
    # A round in the middle of a match is no news to its tournament.
    if sheet.row.tournament_id and (was == Status.FINISHED or sheet.row.status != Status.PLAYING):
        from scorekeeper.club.tournaments.sync import follow_match

        follow_match(transaction, sheet, force=force)
        sheet = load_sheet(transaction.session, sheet.id)
    return snapshot(sheet, transaction.notices())


def describe_line(sheet: Sheet, line: LineRow) -> str:
    """A line that holds a score: a round, an adjustment, or any kind of result."""
    if line.kind == Kind.ROUND:
        earlier = sum(other.position < line.position for other in sheet.rounds)
        return _("round {number}").format(number=earlier + 1)
    return _("the adjustment") if line.kind == Kind.ADJUSTMENT else _("the result")


def refusal_for(error: RuleError) -> Refusal:
    """Why a line cannot be added to a match."""
    match error:
        case TargetNotReached(highest, target):
            return Impossible(
                _(
                    "A match to {target} does not end on {highest}. If time ran out, add --stopped."
                ).format(target=target, highest=highest)
            )
        case LevelPlaysOn(total):
            return Impossible(
                _("Level on {total}, this match cannot end: another round decides it.").format(
                    total=total
                )
            )
        case WrongSides():
            return Impossible(_("One of its lines does not name the sides that were playing."))
        case TooFewSides():
            return Conflict(_("A match needs two sides. To end it: xeri result --stopped"))
    return Conflict(_("The match is already over at that point."))


def how_to_void(transaction: Transaction) -> str:
    if transaction.action == "fix":
        return _("To void what falls, add --force; xeri undo brings it back.")
    return _("Take that back first: xeri undo --match ID, or xeri fix --match ID --remove")


def _void_misfits(transaction: Transaction, sheet: Sheet, force: bool) -> None:
    misfits = sheet.misfits()
    for line, error in misfits:
        if line.added_by == transaction.log():
            raise refusal_for(error)
    # Someone who came or went after what is now the end loses nothing by it.
    lost = [line for line, _error in misfits if line.kind not in (Kind.JOIN, Kind.LEAVE)]
    named = all_of(describe_line(sheet, line) for line in lost)
    if lost and not force:
        raise Conflict(
            _("That changes where match {id} ends, so {lines} would fall.").format(
                id=sheet.id, lines=named
            ),
            how_to_void(transaction),
        )
    if lost:
        transaction.news.append(_("Voided {lines}.").format(lines=named))
    for line, _error in misfits:
        line.removed_by = transaction.log()
