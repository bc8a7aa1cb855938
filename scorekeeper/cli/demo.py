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
    Step(
        'round "Maria: the cards, 2 aces, 7 faces, 2 tens, good ten, good two, 1 xeri"',
        N_("One side's count is enough."),
    ),
    Step(
        'round "Maria: 4 cards, 2 points, 1 xeri"',
        N_("A mistake is caught and explained."),
        REFUSED,
    ),
    Step("round 7 38", N_("Totals work too, and so does Greek.")),
    Step('round "Maria: 30 χαρτιά, 15 πόντοι, 2 ξερές"'),
    Step("fix --round 1 25 10", N_("Any round can be corrected.")),
    Step("season new Winter --attend 1", N_("A season begins, with a Swiss round and a final.")),
    Step(
        "tournament new Cup Maria Nikos Eleni Kostas --format swiss --rounds 1 --cut 2 "
        "--seeding listed --season Winter"
    ),
    Step("tournament next Cup"),
    Step("result --table 1 160 105", N_("Each slip is a table and two scores.")),
    Step("result --table 2 131 154"),
    Step("tournament next Cup"),
    Step("result 152 140"),
    Step("tournament show Cup"),
    Step("season standings Winter"),
    Step("standings"),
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
    ctx.obj.hint(_("Or do it all in a browser: xeri open"))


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
