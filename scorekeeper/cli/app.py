"""Runs a command line, and turns a failure into a message and an exit status."""

import errno
import os
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper import __version__
from scorekeeper.cli import streams
from scorekeeper.cli.commands import COMMANDS, commands_under
from scorekeeper.cli.invocation import REFUSED, WRONG_USAGE, Invocation
from scorekeeper.database_files import protecting
from scorekeeper.errors import (
    Ambiguous,
    OutcomeUnknown,
    Refusal,
    StorageFailure,
    WrongArguments,
    quoted,
)
from scorekeeper.i18n import LANGUAGES, _, one_of, preferred_language, using_language
from scorekeeper.notation.spelling import did_you_mean
from scorekeeper.views.json_output.base import Json
from scorekeeper.views.json_output.program import HelpJson, VersionJson

_HELP = ("-h", "--help")


def main(arguments: Sequence[str]) -> int:
    streams.set_up()
    invocation = Invocation(
        os.environ.get("XERI_DB"),
        preferred_language(),
        language_is_chosen=bool(os.environ.get("XERI_LANG")),
    )
    try:
        return run(arguments, invocation)
    except streams.OutputFailed as failure:
        if failure.message:
            invocation.warn(failure.message, "red")
        return REFUSED
    finally:
        invocation.close()


def run(arguments: Sequence[str], parent: Invocation) -> int:
    """Run one command line, and return its exit status."""
    words, shared = _take_shared_options(arguments)
    language = shared.get("--lang", parent.language)
    invocation = replace(
        parent,
        database=shared.get("--db", parent.database),
        language=language if language in LANGUAGES else parent.language,
        typed_language=shared.get("--lang") if _lang_follows_command(arguments, words) else None,
        language_is_chosen=parent.language_is_chosen or "--lang" in shared,
        as_json=parent.as_json or "--json" in shared,
    )
    path = _command_path(words)
    with using_language(invocation.language):
        try:
            _check_shared_options(shared)
            return _dispatch(path, words[len(path.split()) :], invocation)
        except WrongArguments as error:
            hint = _("For help: {command}").format(command=f"xeri {path} --help".replace("  ", " "))
            invocation.report(error, hint)
            return WRONG_USAGE
        except Refusal as refusal:
            records = path in COMMANDS and COMMANDS[path].records
            is_certain = records and not isinstance(refusal, OutcomeUnknown)
            invocation.report(refusal, _("Nothing was recorded.") if is_certain else "")
            return REFUSED
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            invocation.report(StorageFailure(_("The disk is full.")))
            return REFUSED


def _take_shared_options(arguments: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Separate ``--db``, ``--lang`` and ``--json`` from the other words.

    They may stand anywhere on the line, and they decide how any mistake in it is reported.
    """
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
            words[-1] += f" {word}"  # In `adjust Nikos: -10`, -10 is not an option.
        else:
            words.append(word)
    return words, shared


def _lang_follows_command(arguments: Sequence[str], words: Sequence[str]) -> bool:
    following = arguments[arguments.index(words[0]) :] if words and words[0] in arguments else ()
    return any(word.partition("=")[0] == "--lang" for word in following)


def _check_shared_options(shared: dict[str, str]) -> None:
    if shared.get("--lang", "en") not in LANGUAGES:
        raise WrongArguments(
            _("--lang takes {languages}, not {typed}.").format(
                languages=one_of(LANGUAGES), typed=quoted(shared["--lang"])
            )
        )
    if shared.get("--db") == "" or shared.get("--db", "").startswith("--"):
        raise WrongArguments(_("{option} needs a value.").format(option="--db"))


def _command_path(words: Sequence[str]) -> str:
    """Return the command or group that the line begins with, such as ``match set``."""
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
        with protecting(invocation.database):
            return _run_command(path, rest, invocation)
    else:
        raise _no_such_command(path, rest)
    return 0


def _run_command(path: str, words: list[str], invocation: Invocation) -> int:
    """Run a command. If several matches fit it, ask a person at the terminal which they mean."""
    parser = COMMANDS[path].parser
    try:
        return parser.run(path, list(words), invocation)  # The parser uses its list up.
    except Ambiguous as refusal:
        if "matches" not in refusal.details or not invocation.can_prompt:
            raise
        from scorekeeper.cli.match_picker import with_picked_match

        return parser.run(path, with_picked_match(words, refusal, invocation), invocation)


def _print(invocation: Invocation, answer: Json, text: str) -> None:
    if invocation.as_json:
        invocation.emit(answer)
    else:
        invocation.write(text)


def _no_such_command(group: str, words: Sequence[str]) -> WrongArguments:
    known = list(
        dict.fromkeys(each.path.removeprefix(group).split()[0] for each in commands_under(group))
    )
    if not words:
        return WrongArguments(_("Add one of: {commands}.").format(commands=one_of(known)))
    unknown = _("There is no command {command}.").format(command=quoted(f"{group} {words[0]}"))
    return WrongArguments(f"{unknown} {did_you_mean(words[0], known)}".strip())
