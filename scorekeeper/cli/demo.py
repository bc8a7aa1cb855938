"""The ``demo`` command: it plays a short evening with sample players, using the real commands."""

import json
from dataclasses import replace
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from typer import Exit

from scorekeeper.cli.invocation import REFUSED, Context, Invocation
from scorekeeper.cli.shell_lines import run_line
from scorekeeper.i18n import N_, _
from scorekeeper.views.json_output.program import DemoJson, DemoStepJson


class Step(NamedTuple):
    line: str
    comment: str = ""
    status: int = 0


_EVENING = (
    Step(
        "new Maria Nikos --target 61 --dealer Nikos", N_("Two sample players open a short match.")
    ),
    Step('round "Maria: 28 cards, 13 points, 1 xeri"', N_("One side's count is enough.")),
    Step(
        'round "Maria: 4 cards, 2 points, 1 xeri"',
        N_("A mistake is caught and explained."),
        REFUSED,
    ),
    Step('round "Maria: 7" "Nikos: 38"', N_("Totals work too, and so does Greek.")),
    Step('round "Maria: 30 χαρτιά, 15 πόντοι, 2 ξερές"'),
    Step('fix --round 1 "Maria: 28 cards, 12 points, 1 xeri"', N_("Any round can be corrected.")),
    Step(
        'result --new "Eleni: 154" "Kostas: 120"', N_("Another table gives only its final score.")
    ),
    Step("standings"),
    Step("tournament new Cup Maria Nikos Eleni --format single", N_("A small knockout follows.")),
    Step("tournament next Cup"),
    Step('result "Nikos: 131" "Eleni: 160"'),
    Step("tournament show Cup"),
    Step("new Anna Ben Cy --rules lastcard-points", N_("Meanwhile, a table of Last Card.")),
    Step('round "Anna: out" "Ben: Kh 3s" "Cy: 27"'),
)


def demo(ctx: Context) -> None:
    with TemporaryDirectory() as folder:
        database = str(Path(folder, "demo.db"))
        invocation = replace(ctx.obj, database=database, nested=True, clubs={}, err=ctx.obj.out)
        try:
            if invocation.as_json:
                invocation.emit(DemoJson(steps=[_step_json(step, invocation) for step in _EVENING]))
            else:
                for step in _EVENING:
                    _show_step(step, invocation)
        finally:
            invocation.close()
    ctx.obj.hint(_("None of this was kept. Your turn: xeri new NAME NAME"))


def _show_step(step: Step, invocation: Invocation) -> None:
    if step.comment:
        invocation.say(f"# {_(step.comment)}", "dim")
    invocation.say(f"$ xeri {step.line}", "bold cyan")
    _run_step(step, invocation)
    invocation.say("")


def _step_json(step: Step, invocation: Invocation) -> DemoStepJson:
    answer = StringIO()
    _run_step(step, replace(invocation, out=answer, err=StringIO()))
    return {"command": step.line, "answer": json.loads(answer.getvalue())}


def _run_step(step: Step, invocation: Invocation) -> None:
    if run_line(step.line, invocation) != step.status:
        raise Exit(REFUSED)
