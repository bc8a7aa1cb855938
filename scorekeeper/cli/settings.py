"""Commands for the club's settings and its rule sets."""

from typing import Annotated

from typer import Argument, Option

from scorekeeper.cli.invocation import Context
from scorekeeper.hints import as_argument
from scorekeeper.i18n import N_, _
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
) -> None:
    # Every command takes --lang. This one also keeps it.
    changes = {"rules": rules, "name": name, "lang": ctx.obj.typed_language}
    stored = ctx.obj.club.settings
    is_change = any(value is not None for value in changes.values())
    ctx.obj.answer(stored.set(**changes) if is_change else stored.get(), settings_json, listing)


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
