"""Says why a line cannot be written on a sheet."""

from engine.errors import RuleError
from engine.match import LevelPlaysOn, TargetNotReached, TooFewSides, WrongSides
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.matches import Kind
from scorekeeper.club.sheets.sheet import Sheet, StoredLine
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, Impossible, Refusal
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notices import Notice


def describe_line(sheet: Sheet, line: StoredLine) -> str:
    """Name a line that holds a score: a round, an adjustment, or any kind of result."""
    if line.row.kind == Kind.ROUND:
        wording = _("deal {number}") if sheet.tournament else _("round {number}")
        return wording.format(number=sheet.round_number(line))
    return _("the adjustment") if line.row.kind == Kind.ADJUSTMENT else _("the result")


def refusal_for(error: RuleError) -> Refusal:
    """Put the engine's objection to a line into words."""
    match error:
        case TargetNotReached(highest, target):
            return Impossible(
                _("A match to {target} does not end on {highest}.").format(
                    target=target, highest=highest
                ),
                Hint(_("If time ran out"), HintAction.RETRY, stopped=True),
                field="entries",
            )
        case LevelPlaysOn(total):
            return Impossible(
                _("Level on {total}, this match cannot end: another round decides it.").format(
                    total=total
                ),
                field="entries",
            )
        case WrongSides():
            return Impossible(_("One of its lines does not name the sides that were playing."))
        case TooFewSides():
            return Conflict(
                _("A match needs two sides."), Hint(_("To end it"), HintAction.RESULT, stopped=True)
            )
    return Conflict(_("The match is already over at that point."))


def already_over(sheet: Sheet) -> Conflict:
    score = ", ".join(f"{sheet.labels[side]} {total}" for side, total in sheet.state.totals.items())
    # A tournament opens its own matches, and a new one would not count in it.
    again = [] if sheet.row.tournament_id else [Hint(_("To play again"), HintAction.NEW_MATCH)]
    return Conflict(
        _("Match {id} is over: {score}.").format(id=sheet.id, score=score),
        Hint(_("To correct it"), HintAction.FIX, match=sheet.id),
        *again,
    )


def how_to_void(transaction: Transaction, match: int) -> Notice:
    """Say how to go ahead with a change that would void what was played in this match."""
    if transaction.action is Action.FIX:
        return Notice(
            _("Whatever is voided can be brought back by an undo."),
            Hint(_("To void the later rounds or matches"), HintAction.RETRY, force=True),
        )
    return Notice(Hint(_("To take that back first"), HintAction.UNDO, match=match))
