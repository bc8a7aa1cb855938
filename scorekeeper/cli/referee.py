"""The ``referee`` command: it follows a round from a file, or as it is played."""

import os
import sys
from typing import Annotated

from rich.console import Group
from rich.text import Text
from typer import Argument, Option

from scorekeeper.cli import options
from scorekeeper.cli.file_input import numbered_lines
from scorekeeper.cli.invocation import Context, Invocation
from scorekeeper.cli.rule_sets import rules_called
from scorekeeper.club.records.matches import Match
from scorekeeper.errors import Ambiguous, Conflict, Refusal, WrongArguments
from scorekeeper.games.referee_session import RefereeSession
from scorekeeper.i18n import N_, _
from scorekeeper.notation.words import QUESTION_MARKS
from scorekeeper.views.json_output.matches import referee_report_json
from scorekeeper.views.terminal import sheet


def referee(
    ctx: Context,
    file: Annotated[
        str | None,
        Argument(
            metavar="FILE",
            help=N_("A file of plays, or - for standard input. Leave it out to type them."),
        ),
    ] = None,
    rules: options.OptionalRules = None,
    match: Annotated[
        int | None,
        Option(
            "--match", metavar="ID", help=N_("Record the round in this match, under its rules.")
        ),
    ] = None,
) -> None:
    invocation = ctx.obj
    target = None if match is None else invocation.club.matches.to_play(match)
    if target and rules is not None and rules_called(invocation, rules).name != target.rules:
        raise Conflict(
            _("Match {id} is played under {rules}. Leave out --rules.").format(
                id=match, rules=target.rules
            )
        )
    if target:
        session = RefereeSession(target.game, [side.name for side in target.sides if side.playing])
    else:
        session = RefereeSession(rules_called(invocation, rules).game)
    if file is None and invocation.can_prompt:
        _follow_live(invocation, session, target)
    elif file and _is_question(file) and not os.path.lexists(file):
        if (remarks := session.read(file)) and not invocation.as_json:
            invocation.say("\n".join(remarks))
        _finish_round(invocation, session, target)
    elif file is None and sys.stdin.isatty():
        raise WrongArguments(_("Name the record's file."))
    else:
        last_remark = _follow_file(invocation, session, file or "-")
        _finish_round(invocation, session, target, last_remark)


def _is_question(line: str) -> bool:
    return line.endswith(tuple(QUESTION_MARKS))


def _follow_file(invocation: Invocation, session: RefereeSession, source: str) -> str:
    """Pass each line of a file to the referee, and return the last remark that was printed."""
    last = ""
    for number, line in numbered_lines(invocation, source):
        remarks = session.read(line, number)
        if remarks and not invocation.as_json:
            invocation.say("\n".join(remarks))
            last = remarks[-1]
    return last


def _follow_live(invocation: Invocation, session: RefereeSession, target: Match | None) -> None:
    """Ask for each play. The prompt stays open after the end if a hand is still to be given."""
    from scorekeeper.cli.line_input import LineInput, asks_for_help

    line_input = LineInput()
    guidance = _("Type each play as it is made. undo takes one back, and Ctrl-C stops.")
    invocation.say(guidance, "dim")
    while (line := line_input.ask("> ", toolbar=session.expects)) is not None:
        if asks_for_help(line):
            invocation.say(f"{guidance}\n{session.expects()}", "dim")
            continue
        accepted = len(session.lines)
        try:
            if remarks := session.take_back() if line.lower() == "undo" else session.read(line):
                invocation.say("\n".join(remarks))
            if session.is_finished:
                _finish_round(invocation, session, target)
                return
        except Refusal as refusal:
            invocation.report(refusal)
            if len(session.lines) == accepted and not _is_question(line):
                # What is missing, such as an Ace's suit, can then be typed after the comma.
                line_input.offer_again(f"{line}, " if isinstance(refusal, Ambiguous) else line)
    if session.lines:
        heading = _(
            "Here is the record so far. Save it in a file, finish it, and run xeri referee FILE."
        )
        invocation.say("\n".join([heading, *session.lines]))


def _finish_round(
    invocation: Invocation, session: RefereeSession, target: Match | None, already_said: str = ""
) -> None:
    report = session.report()
    if target is None:
        summary = Group(*(Text(line, "bold") for line in report.summary if line != already_said))
        invocation.answer(report, referee_report_json, lambda _report: summary)
        return
    if not report.entries:
        raise Conflict(_("The round is not finished, so it cannot be recorded."))
    try:
        changed = invocation.club.scoring.round(
            *report.entries,
            match=target.id,
            dealer=report.dealer,
            number=len(target.rounds) + 1,
            left=report.left,
        )
    except Ambiguous:  # Its advice would be about an entry, so ask in the referee's words.
        raise Ambiguous(_("The round cannot be scored yet."), f"{session.expects()}.") from None
    invocation.answer(changed, lambda each: referee_report_json(report, each), sheet.latest_line)
