"""Arguments and options that several commands share."""

from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from scorekeeper.i18n import N_
from scorekeeper.notation.dates import read_date

Entries = Annotated[
    list[str] | None,
    Argument(
        metavar="ENTRY",
        help=N_(
            "What a side took, after its name and a colon. Or just each side's total, in order."
        ),
    ),
]
File = Annotated[Path, Argument(metavar="FILE")]
MatchId = Annotated[int, Argument(metavar="ID")]
InMatch = Annotated[
    int | None,
    Option("--match", metavar="ID", help=N_("Which match, if the names do not show it.")),
]
AtTable = Annotated[
    int | None, Option("--table", metavar="N", help=N_("The match at this table of a tournament."))
]
OptionalRules = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="NAME|FILE",
        help=N_("A preset, house rules or a rule file. See: xeri rules"),
    ),
]
Target = Annotated[
    int | None,
    Option(
        "--target",
        metavar="N",
        min=0,
        help=N_("The total that ends the match, or 0 for no target."),
    ),
]
MaxRounds = Annotated[
    int | None, Option("--max-rounds", metavar="N", min=0, help=N_("End after this many rounds."))
]
Dealer = Annotated[str | None, Option("--dealer", metavar="NAME", help=N_("Who deals."))]
Day = Annotated[
    str | None, Option("--date", metavar="DATE", help=N_("When it is played, if not today."))
]
Since = Annotated[
    str | None, Option("--since", metavar="DATE", help=N_("From this day, month or year on."))
]
Until = Annotated[
    str | None,
    Option("--until", metavar="DATE", help=N_("Up to the end of this day, month or year.")),
]
Pairs = Annotated[bool, Option("--pairs", help=N_("Rank partnerships instead of players."))]
Unchecked = Annotated[
    bool,
    Option("--unchecked", help=N_("Accept the totals without checking them, and mark the round.")),
]
Overwrite = Annotated[bool, Option("--force", help=N_("Overwrite a file that xeri did not make."))]


def day(text: str | None) -> date | None:
    return None if text is None else read_date(text)


def period(since: str | None, until: str | None) -> tuple[date | None, date | None]:
    """Return the first day of ``since`` and the last day of ``until``."""
    from scorekeeper.notation.periods import read_period

    first = None if since is None else read_period(since)[0]
    return first, None if until is None else read_period(until)[1]
