"""The ``referee`` command: a round followed from a record, or live."""

import sys
from typing import Annotated

from rich.console import Group
from rich.text import Text
from typer import Argument, Option

from scorekeeper.cli import app, options
from scorekeeper.cli.file_input import numbered_lines
from scorekeeper.cli.invocation import Context, Invocation, WrongUsage
from scorekeeper.club.records.matches import Match
from scorekeeper.errors import Ambiguous, Conflict, Refusal
from scorekeeper.games.referee_session import RefereeSession
from scorekeeper.games.rule_sets import DEFAULT_RULES, load_rules
from scorekeeper.i18n import N_, _
from scorekeeper.views.json_output.matches import referee_report_json
from scorekeeper.views.terminal import sheet


def referee(
    ctx: Context,
    file: Annotated[
        str | None,
        Argument(metavar="FILE", help=N_("A record, or - for standard input. With none, it asks.")),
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
    if target and rules is not None and load_rules(rules).name != target.rules:
        raise Conflict(
            _("Match {id} is played under {rules}. Leave out --rules.").format(
                id=match, rules=target.rules
            )
        )
    if target:
        record = RefereeSession(target.game, [side.name for side in target.sides if side.playing])
    else:
        record = RefereeSession(load_rules(rules or DEFAULT_RULES).game)
    if file is None and invocation.can_prompt:
        _follow_live(invocation, record, target)
    elif file is None and sys.stdin.isatty():
        raise WrongUsage(_("Name the record's file."))
    else:
        last_remark = _follow_file(invocation, record, file or "-")
        _conclude(invocation, record, target, last_remark)


def _follow_file(invocation: Invocation, record: RefereeSession, source: str) -> str:
    """Gives the last remark that it printed."""
    last = ""
    for number, line in numbered_lines(invocation, source):
        try:
            remarks = record.read(line)
        except Refusal as refusal:
            raise refusal.at_line(number) from None
        if remarks and not invocation.as_json:
            invocation.say("\n".join(remarks))
            last = remarks[-1]
    return last


def _follow_live(invocation: Invocation, record: RefereeSession, target: Match | None) -> None:
    """A finished round that cannot be recorded yet, for want of a hand, keeps the prompt open."""
    from scorekeeper.cli.line_input import LineInput, asks_for_help

    asker = LineInput()
    guidance = _("Type each play as it is made. undo takes one back, and Ctrl-C stops.")
    invocation.say(guidance, "dim")
    while (line := asker.ask("> ", toolbar=record.expects)) is not None:
        if asks_for_help(line):
            invocation.say(f"{guidance} {record.expects()}.", "dim")
            continue
        accepted = len(record.lines)
        try:
            if remarks := record.take_back() if line.lower() == "undo" else record.read(line):
                invocation.say("\n".join(remarks))
            if record.is_finished:
                _conclude(invocation, record, target)
                return
        except Refusal as refusal:
            app.report(invocation, refusal)
            if len(record.lines) == accepted:
                # An Ace's suit, say, is simply typed on after the comma.
                asker.offer_again(f"{line}, " if isinstance(refusal, Ambiguous) else line)
    if record.lines:
        heading = _("The record so far. Saved in a file and completed, xeri referee FILE reads it:")
        invocation.say("\n".join([heading, *record.lines]))


def _conclude(
    invocation: Invocation, record: RefereeSession, target: Match | None, already_said: str = ""
) -> None:
    report = record.report()
    if target is None:
        summary = Group(*(Text(line, "bold") for line in report.summary if line != already_said))
        invocation.answer(report, referee_report_json, lambda _report: summary)
        return
    if not report.entries:
        raise Conflict(_("The round is not finished, so it cannot be recorded."))
    try:
        changed = invocation.club.scoring.round(
            *report.entries, match=target.id, dealer=report.dealer, number=len(target.rounds) + 1
        )
    except Ambiguous:  # Its own advice is for an entry, and a record has other words.
        raise Ambiguous(_("The round cannot be scored yet."), f"{record.expects()}.") from None
    invocation.answer(changed, lambda each: referee_report_json(report, each), sheet.latest_line)
