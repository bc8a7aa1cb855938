"""The options of the commands that read names from a user's file."""

from typing import Annotated

from typer import Option

from scorekeeper.i18n import N_

Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help=N_("A text file's encoding, such as cp1254.")),
]
WholeNames = Annotated[
    bool,
    Option(
        "--whole-names", help=N_("Keep a name such as Salt & Pepper whole. Only + joins partners.")
    ),
]
