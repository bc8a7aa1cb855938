"""The ``shortcut`` command: it puts a launcher for ``xeri open`` on the desktop."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from platformdirs import user_desktop_path
from typer import Option

from scorekeeper.cli import options
from scorekeeper.cli.invocation import Context, Invocation
from scorekeeper.database_files import sqlite_path
from scorekeeper.errors import NotFound, quoted
from scorekeeper.files.atomic_write import begins_with, saving
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import N_, _
from scorekeeper.views import pages
from scorekeeper.views.json_output.files import WrittenFileJson

_MARK = "Written by xeri shortcut."
_ICON = Path(pages.__file__).with_name("static") / "icon.svg"


class Launcher(NamedTuple):
    suffix: str
    text: str


def shortcut(
    ctx: Context,
    folder: Annotated[
        Path | None,
        Option("--folder", metavar="FOLDER", help=N_("Where to put it, if not on the desktop.")),
    ] = None,
    force: options.Overwrite = False,
) -> None:
    folder = folder or user_desktop_path()
    if not folder.is_dir():
        raise NotFound(
            _("There is no folder {name}.").format(name=quoted(folder)),
            Hint(_("To put it elsewhere"), HintAction.RETRY, folder=None),
        )
    # Each club gets a launcher of its own, named after its file.
    database = sqlite_path(ctx.obj.database) if ctx.obj.database else None
    name = f"xeri {database.stem}" if database else "xeri"
    launcher = launcher_for(sys.platform, name, _command(ctx.obj, database))
    file = folder / f"{name}{launcher.suffix}"
    with saving(file, is_ours=begins_with(_MARK.encode(), within=100), force=force) as scratch:
        scratch.write_bytes(launcher.text.encode(errors="surrogateescape"))
    file.chmod(0o700)  # It is the owner's alone, since a server's address may hold a password.
    if ctx.obj.as_json:
        ctx.obj.emit(WrittenFileJson(file=str(file)))
    else:
        ctx.obj.say(_("Wrote {path}. Double-click it to open the desk.").format(path=file))


def launcher_for(platform: str, name: str, command: Sequence[str]) -> Launcher:
    """Return a file that runs a command in a window, which stays open if the command fails."""
    if platform == "win32":
        line = " ".join(f'"{word}"' for word in command).replace("%", "%%")
        lines = [f"@rem {_MARK}", "@chcp 65001 >nul", f"@{line}", "@if errorlevel 1 pause", ""]
        return Launcher(".cmd", "\r\n".join(lines))
    script = f"{shlex.join(command)} || read -r line"
    if platform == "darwin":
        return Launcher(".command", f"#!/bin/sh\n# {_MARK}\n{script}\n")
    # The Desktop Entry format escapes an argument once, and then the whole value again.
    argument = re.sub(r'["`$\\]', r"\\\g<0>", script).replace("%", "%%")
    keys = {
        "Type": "Application",
        "Name": name,
        "Exec": f'sh -c "{argument}"',
        "Icon": str(_ICON),
        "Terminal": "true",
    }
    lines = [f"{key}={_escaped(value)}" for key, value in keys.items()]
    return Launcher(".desktop", "\n".join([f"# {_MARK}", "[Desktop Entry]", *lines, ""]))


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")


def _command(invocation: Invocation, file: Path | None) -> list[str]:
    """Return the command line that opens this club from any folder."""
    bundled = getattr(sys, "frozen", False)
    command = [sys.executable, *(() if bundled else ("-m", "scorekeeper")), "open"]
    if invocation.database:
        command += ["--db", str(file.absolute()) if file else invocation.database]
    return command
