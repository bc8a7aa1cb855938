"""Parses a command's arguments with Typer. No other module uses Typer's private parts.

Typer writes its help and its errors only in English. To translate them, this module reads the
parameters and exceptions of the Click that Typer bundles. They are not a stable API, which is why
pyproject.toml pins Typer's minor version.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import typer
from typer._click import exceptions
from typer.core import TyperArgument, TyperOption

from scorekeeper.cli.invocation import Invocation
from scorekeeper.errors import WrongArguments, quoted
from scorekeeper.i18n import _, one_of
from scorekeeper.notation.spelling import did_you_mean


class Parameter(NamedTuple):
    """An argument or an option of a command."""

    label: str
    """An option's flag, or the placeholder that stands for an argument."""
    is_option: bool
    placeholder: str
    """What stands for an option's value. It is empty if the option takes none."""
    choices: Sequence[str]
    required: bool
    repeats: bool
    help: str
    """In English, to be translated when it is shown."""


class Parser:
    """Reads the arguments of one command, and calls its function with them."""

    def __init__(self, function: Callable[..., None]) -> None:
        app = typer.Typer(add_completion=False)
        app.command(add_help_option=False, context_settings={"allow_extra_args": True})(function)
        self._command = typer.main.get_command(app)

    @property
    def parameters(self) -> list[Parameter]:
        known = TyperArgument | TyperOption
        return [_describe(each) for each in self._command.params if isinstance(each, known)]

    def run(self, name: str, arguments: list[str], invocation: Invocation) -> int:
        """Run the command and return its exit status, or raise ``WrongArguments``."""
        try:
            with self._command.make_context(name, arguments, obj=invocation) as context:
                if context.args:
                    raise _too_many(context.args)
                self._command.invoke(context)
        except typer.Exit as stop:
            return stop.exit_code
        except exceptions.UsageError as error:
            raise WrongArguments(_explain(error)) from None
        return 0


def _describe(parameter: TyperArgument | TyperOption) -> Parameter:
    choices = tuple(parameter.type_descriptor.choices or ())
    takes_value = isinstance(parameter, TyperOption) and not parameter.is_flag
    return Parameter(
        label=_label(parameter),
        is_option=isinstance(parameter, TyperOption),
        placeholder=(parameter.metavar or "|".join(choices)) if takes_value else "",
        choices=choices,
        required=parameter.required,
        repeats=parameter.nargs != 1,
        help=parameter.help or "",
    )


def _label(parameter: TyperArgument | TyperOption) -> str:
    if isinstance(parameter, TyperOption):
        return parameter.opts[0]
    return parameter.metavar or parameter.name.upper()


def _too_many(words: Sequence[str]) -> WrongArguments:
    wording = _("{words} is more than this command takes. Put quotes round a name with spaces.")
    return WrongArguments(wording.format(words=quoted(" ".join(words))))


def _explain(error: exceptions.UsageError) -> str:
    match error:
        case exceptions.NoSuchOption(option_name=name, possibilities=near):
            unknown = _("There is no option {option}.").format(option=quoted(name))
            return f"{unknown} {did_you_mean(name, near or ())}".strip()
        case exceptions.BadOptionUsage(option_name=name, message=message) if "requires" in message:
            return _("{option} needs a value.").format(option=name)
        case exceptions.BadOptionUsage(option_name=name):
            return _("{option} takes no value.").format(option=name)
        case exceptions.MissingParameter(param=TyperOption() | TyperArgument() as parameter):
            return _("{name} is missing.").format(name=_label(parameter))
        case exceptions.BadParameter(param=TyperOption() | TyperArgument() as parameter):
            wording = _("{name} takes {wanted}.")
            return wording.format(name=_label(parameter), wanted=_wanted_value(parameter))
    return str(error)


def _wanted_value(parameter: TyperArgument | TyperOption) -> str:
    if choices := parameter.type_descriptor.choices:
        return one_of(choices)
    if parameter.min is not None:
        return _("a whole number, {low} or more").format(low=parameter.min)
    if parameter.type_descriptor.is_path:
        return _("the name of a file")
    return _("a whole number")
