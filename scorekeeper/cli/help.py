"""Writes the help pages in the user's language, with the examples first."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import wrap

from scorekeeper.cli.commands import COMMANDS, Command, commands_under
from scorekeeper.cli.typer_internals import Parameter
from scorekeeper.i18n import N_, _

_WIDEST = 100
_QUICK_START = (
    N_("xeri new Maria Nikos"),
    N_('xeri round "Maria: the cards, 2 aces, 7 faces, good ten, 1 xeri"'),
    N_('xeri round "Maria: 26" "Nikos: 9"'),
    "xeri standings",
)


def help_for(path: str, width: int) -> str:
    """Return the help for a command or a group, or for the whole program if the path is empty."""
    width = min(width, _WIDEST)
    blocks = _command(COMMANDS[path], width) if path in COMMANDS else _overview(path, width)
    return "\n\n".join("\n".join(block) for block in blocks)


def _overview(group: str, width: int) -> Iterator[Iterable[str]]:
    if not group:
        yield wrap(_("Keep score of Xeri and Last Card, played with real cards."), width)
        yield _examples(map(_, _QUICK_START))
    for section, commands in groupby(commands_under(group), lambda command: command.section):
        yield _table(_(section), [(each.path, _(each.summary)) for each in commands], width)
    yield _shared_options(width)
    yield wrap(_("For one command's options and examples: xeri COMMAND --help"), width)


def _command(command: Command, width: int) -> Iterator[Iterable[str]]:
    parameters = command.parser.parameters
    arguments = [each for each in parameters if not each.is_option]
    options = [each for each in parameters if each.is_option]
    yield wrap(_(command.summary), width)
    yield _examples(f"xeri {command.path} {example}".strip() for example in command.examples)
    yield [_("Usage:"), " ".join(["  xeri", command.path, *map(_argument, arguments)])]
    rows = [(each.label, _(each.help)) for each in arguments if each.help]
    if rows := rows + [(_option(each), _(each.help)) for each in options if each.help]:
        yield _table(_("Arguments and options"), rows, width)
    yield _shared_options(width)


def _argument(argument: Parameter) -> str:
    name = argument.label + ("..." if argument.repeats else "")
    return name if argument.required else f"[{name}]"


def _option(option: Parameter) -> str:
    return f"{option.label} {option.placeholder}".strip()


def _examples(examples: Iterable[str]) -> list[str]:
    return [_("Examples:"), *(f"  {example}" for example in examples)]


def _shared_options(width: int) -> Iterator[str]:
    rows = [
        (
            "--db PATH|URL",
            _("The database, if not the one in XERI_DB or in your data folder."),
        ),
        ("--lang en|el", _("The language. You can also set XERI_LANG.")),
        ("--json", _("Answer with one line of JSON.")),
        ("-h, --version", _("Show help, or the version.")),
    ]
    return _table(_("Options for every command"), rows, width)


def _table(title: str, rows: list[tuple[str, str]], width: int) -> Iterator[str]:
    yield f"{title}:"
    indent = max(len(term) for term, _text in rows) + 4
    stacked = width - indent < 30
    for term, text in rows:
        if stacked:
            yield f"  {term}"
            yield from wrap(text, width, initial_indent=" " * 6, subsequent_indent=" " * 6)
        else:
            lead = f"  {term}".ljust(indent)
            yield from wrap(text, width, initial_indent=lead, subsequent_indent=" " * indent)
