"""Commands that need no database: scoring a round, and explaining the rules."""

from functools import partial
from typing import Annotated

from rich.console import Group
from rich.text import Text
from typer import Argument, Exit, Option

from scorekeeper.cli import options
from scorekeeper.cli.invocation import REFUSED, Context
from scorekeeper.cli.rule_sets import all_rules, rules_called
from scorekeeper.club.records.matches import CheckedRound
from scorekeeper.club.round_check import score_round
from scorekeeper.errors import Refusal, WrongArguments, quoted
from scorekeeper.i18n import N_, _
from scorekeeper.notation.shorthand import regrouped
from scorekeeper.views.json_output.matches import checked_round_json
from scorekeeper.views.json_output.refusals import refusal_json
from scorekeeper.views.json_output.rule_sets import explained_rule_set_json, rule_set_list_json
from scorekeeper.views.terminal import rule_sets, sheet


def score(
    ctx: Context,
    entries: options.Entries = None,
    rules: options.OptionalRules = None,
    dealer: options.Dealer = None,
    proof: Annotated[
        bool, Option("--proof", help=N_("Show a legal round with this result."))
    ] = False,
    file: Annotated[
        str | None,
        Option(
            "--file",
            metavar="FILE",
            help=N_("A file with one round on each line, and | between its entries."),
        ),
    ] = None,
) -> None:
    if bool(entries) == bool(file):
        raise WrongArguments(_("Give either entries or --file."))
    check = partial(score_round, rules=rules_called(ctx.obj, rules), dealer=dealer, proof=proof)
    if not file:
        ctx.obj.answer(check(*regrouped(entries)), checked_round_json, sheet.checked_round)
        return
    from scorekeeper.cli.file_input import numbered_lines

    rounds = [each for each in numbered_lines(ctx.obj, file) if not each[1].startswith("#")]
    if not rounds:
        ctx.obj.warn(_("{name} holds no rounds.").format(name=quoted(file)))
    refused = False
    for number, line in rounds:
        try:
            ctx.obj.answer(check(line), checked_round_json, partial(_one_line, number))
        except Refusal as refusal:
            refused, placed = True, refusal.at_line(number)
            as_json = partial(refusal_json, for_terminal=True)
            ctx.obj.answer(placed, as_json, lambda each: Text(each.message, "red"))
    if refused:
        raise Exit(REFUSED)


def rules(ctx: Context, name: Annotated[str | None, Argument(metavar="NAME|FILE")] = None) -> None:
    if name is not None:
        ctx.obj.answer(rules_called(ctx.obj, name), explained_rule_set_json, rule_sets.explanation)
        return
    ctx.obj.answer(all_rules(ctx.obj), rule_set_list_json, rule_sets.listing)
    ctx.obj.hint(_("To read one: xeri rules NAME"))


def _one_line(number: int, checked: CheckedRound) -> Group:
    totals = ", ".join(
        f"{each.name or _('the other side')} {each.total}" for each in checked.scores
    )
    answer = _("Line {line}: {message}").format(line=number, message=totals)
    return Group(Text(answer), *map(Text, checked.proof.record if checked.proof else ()))
