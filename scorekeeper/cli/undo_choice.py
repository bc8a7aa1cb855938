"""Asks what ``undo`` should take back, when the latest change is not a score."""

from scorekeeper.cli.invocation import Invocation
from scorekeeper.club.records.log import Action, Change
from scorekeeper.club.undo.latest import SCORING
from scorekeeper.errors import Conflict, quoted
from scorekeeper.i18n import _, one_of

_LINES_READ = 200
_PASSED_OVER = (Action.UNDO, Action.NEW_MATCH, Action.NEW_TOURNAMENT)


def change_meant(invocation: Invocation) -> int | None:
    """Return the line of the log to take back, or ``None`` for the latest score."""
    log = reversed(invocation.club.matches.log(last=_LINES_READ))
    standing = [each for each in log if not each.undone and each.action not in _PASSED_OVER]
    if not standing or standing[0].action in SCORING:
        return None
    score = next((each for each in standing if each.action in SCORING), None)
    chosen = _ask(invocation, {"1": standing[0], "2": score} if score else {"1": standing[0]})
    return None if chosen is score else chosen.id


def _ask(invocation: Invocation, offered: dict[str, Change]) -> Change:
    from scorekeeper.cli.line_input import LineInput

    invocation.say(_("The latest change is not a score."))
    for number, change in offered.items():
        invocation.say(f" {number}  {quoted(change.text)}")
    line_input = LineInput()
    while (answer := line_input.ask(_("Take back which? "), if_blank="quit")) is not None:
        if answer in offered:
            return offered[answer]
        invocation.warn(_("Type {numbers}, or nothing to stop.").format(numbers=one_of(offered)))
    raise Conflict(_("Nothing was taken back."))
