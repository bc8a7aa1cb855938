"""Writes the files that follow from the code: `make generated`. Tests keep each of them current."""

import tempfile
from pathlib import Path

from scorekeeper.cli.commands import COMMANDS
from scorekeeper.cli.help import help_for
from tests.promises import surface
from tools import translations

REFERENCE = Path(__file__).parent.parent / "docs/commands.md"

_PREFACE = """\
# Commands

Generated from the program's own help by `make generated`. For `--json`, exit statuses and limits,
see [scripting.md](scripting.md).
"""


def command_reference() -> str:
    pages = [_PREFACE, f"```text\n{help_for('', 100)}\n```\n"]
    for path in COMMANDS:
        own_part = help_for(path, 100).partition("\n\nOptions for every command:")[0]
        pages.append(f"## {path}\n\n```text\n{own_part}\n```\n")
    return "\n".join(pages)


def main() -> None:
    translations.update()
    REFERENCE.write_text(command_reference(), encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        # Only ever added to: a line that the code no longer has must fail its test.
        promised = surface.recorded() | surface.current(Path(folder))
    surface.RECORD.write_text("".join(f"{line}\n" for line in sorted(promised)), encoding="utf-8")


if __name__ == "__main__":
    main()
