"""Commands for the club's settings and its rule sets."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from scorekeeper import limits
from scorekeeper.cli.invocation import Context
from scorekeeper.hints import as_argument
from scorekeeper.i18n import N_, _
from scorekeeper.notation.text_files import read_bytes
from scorekeeper.views.json_output.settings import kept_rules_json, settings_json
from scorekeeper.views.terminal.settings import listing


def settings(
    ctx: Context,
    rules: Annotated[
        str | None,
        Option("--rules", metavar="NAME", help=N_("The game of a match that names none.")),
    ] = None,
    name: Annotated[
        str | None,
        Option("--name", metavar="TEXT", help=N_("The title on pages and printouts.")),
    ] = None,
    logo: Annotated[
        str | None,
        Option("--logo", metavar="FILE", help=N_("A PNG or JPEG picture for the printouts.")),
    ] = None,
) -> None:
    # Every command takes --lang. This one also keeps it.
    lang, stored = ctx.obj.typed_language, ctx.obj.club.settings
    if (rules, name, lang, logo) == (None,) * 4:
        shown = stored.get()
    else:
        shown = stored.set(rules=rules, name=name, lang=lang, logo=_picture_in(logo))
    ctx.obj.answer(shown, settings_json, listing)


def _picture_in(path: str | None) -> bytes | Literal[""] | None:
    if path is None:
        return None
    return read_bytes(Path(path), limits.LOGO_BYTES) if path else ""


def house(
    ctx: Context,
    name: Annotated[str, Argument(metavar="NAME")],
    keys: Annotated[
        list[str] | None,
        Argument(metavar="KEY=VALUE", help=N_("A rule to change. For the keys: xeri rules PRESET")),
    ] = None,
    extends: Annotated[
        str | None,
        Option("--extends", metavar="PRESET", help=N_("The rules to start from, if not xeri.")),
    ] = None,
) -> None:
    kept = ctx.obj.club.rules.house(name, *keys or (), extends=extends)
    ctx.obj.answer(kept, kept_rules_json)
    ctx.obj.hint(_("To read them: xeri rules {name}").format(name=as_argument(kept.rules.name)))
