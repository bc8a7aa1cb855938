"""From a command line to a command, and from its failure to a message and an exit status."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace

import typer
from typer._click.exceptions import UsageError

from scorekeeper import __version__
from scorekeeper.cli import streams, usage
from scorekeeper.cli.commands import COMMANDS, Command, commands_under
from scorekeeper.cli.invocation import Invocation, WrongUsage
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.i18n import LANGUAGES, _, one_of, preferred_language, using_language
from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.program import HelpJson, VersionJson
from scorekeeper.views.json_output.refusals import refusal_json

REFUSED, WRONG_USAGE, INTERRUPTED = 1, 2, 130

_HELP = ("-h", "--help")


def main(arguments: Sequence[str]) -> int:
    streams.make_forgiving()
    invocation = Invocation(os.environ.get("XERI_DB"), preferred_language())
    try:
        return run(arguments, invocation)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return REFUSED
    finally:
        invocation.close()


def run(arguments: Sequence[str], parent: Invocation) -> int:
    """Run one command line, and give its exit status."""
    words, shared = _take_shared_options(arguments)
    language = shared.get("--lang", parent.language)
    invocation = replace(
        parent,
        database=shared.get("--db", parent.database),
        language=language if language in LANGUAGES else parent.language,
        as_json=parent.as_json or "--json" in shared,
    )
    path = _command_path(words)
    with using_language(invocation.language):
        try:
            _check_shared_options(shared)
            return _dispatch(path, words[len(path.split()) :], invocation)
        except (WrongUsage, UsageError) as error:
            hint = _("For help: {command}").format(command=f"xeri {path} --help".replace("  ", " "))
            report(invocation, Unreadable(usage.explain(error)), hint)
            return WRONG_USAGE
        except Refusal as refusal:
            records = path in COMMANDS and COMMANDS[path].records
            report(invocation, refusal, _("Nothing was recorded.") if records else "")
            return REFUSED


def report(invocation: Invocation, refusal: Refusal, afterword: str = "") -> None:
    if invocation.as_json:
        invocation.emit(refusal_json(refusal, for_terminal=True))
        return
    invocation.warn(refusal.message, "red")
    if afterword:
        invocation.warn(afterword, "")


def _take_shared_options(arguments: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """They work anywhere on the line, and must be known before any mistake in it is worded."""
    words: list[str] = []
    shared: dict[str, str] = {}
    remaining = iter(arguments)
    for word in remaining:
        name, equals, value = word.partition("=")
        if word == "--":
            words += [word, *remaining]
        elif word == "--json":
            shared[word] = ""
        elif name in ("--db", "--lang"):
            shared[name] = value if equals else next(remaining, "")
        elif words and words[-1].endswith(":") and word[:1] == "-" and word[1:].isdecimal():
            words[-1] += f" {word}"  # In `adjust Nikos: -10`, the penalty is no option.
        else:
            words.append(word)
    return words, shared


def _check_shared_options(shared: dict[str, str]) -> None:
    if shared.get("--lang", "en") not in LANGUAGES:
        raise WrongUsage(
            _("--lang takes {languages}, not {typed}.").format(
                languages=one_of(LANGUAGES), typed=quoted(shared["--lang"])
            )
        )
    if shared.get("--db") == "" or shared.get("--db", "").startswith("--"):
        raise WrongUsage(_("{option} needs a value.").format(option="--db"))


def _command_path(words: Sequence[str]) -> str:
    """The command or group that the line begins with: ``round``, ``match``, ``match set``."""
    paths = (" ".join(words[:length]) for length in (2, 1))
    return next((path for path in paths if path in COMMANDS or commands_under(path)), "")


def _dispatch(path: str, rest: list[str], invocation: Invocation) -> int:
    options = rest[: rest.index("--")] if "--" in rest else rest
    if not path and rest[:1] == ["help"]:
        return run([*rest[1:], "--help"], invocation)
    if "--version" in options:
        _print(invocation, VersionJson(version=__version__), f"xeri {__version__}")
    elif any(word in _HELP for word in options) or not (path or rest):
        from scorekeeper.cli.help import help_for

        text = help_for(path, streams.width_of(invocation.out))
        _print(invocation, HelpJson(help=text), text)
    elif path in COMMANDS:
        return _invoke(COMMANDS[path], rest, invocation)
    else:
        raise usage.no_such_command(path, rest)
    return 0


def _print(invocation: Invocation, answer: Json, text: str) -> None:
    if invocation.as_json:
        invocation.emit(answer)
    else:
        print(text, file=invocation.out, flush=True)


def _invoke(command: Command, arguments: list[str], invocation: Invocation) -> int:
    parser = command.load()
    try:
        with parser.make_context(command.path, arguments, obj=invocation) as context:
            if context.args:
                raise WrongUsage(
                    _(
                        "{words} is more than this command takes. "
                        "Put quotes round a name with spaces."
                    ).format(words=quoted(" ".join(context.args)))
                )
            parser.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    return 0
