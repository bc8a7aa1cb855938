"""Mistakes in a command line, in the user's language. Typer words its own only in English."""

from collections.abc import Sequence

from typer._click import exceptions
from typer.core import TyperArgument, TyperOption

from scorekeeper.cli.commands import commands_under
from scorekeeper.cli.invocation import WrongUsage
from scorekeeper.errors import quoted
from scorekeeper.i18n import _, one_of
from scorekeeper.notation.spelling import did_you_mean


def explain(error: WrongUsage | exceptions.UsageError) -> str:
    match error:
        case exceptions.NoSuchOption(option_name=name, possibilities=near):
            unknown = _("There is no option {option}.").format(option=quoted(name))
            return f"{unknown} {did_you_mean(name, near or ())}".strip()
        case exceptions.BadOptionUsage(option_name=name, message=message):
            wording = (
                _("{option} needs a value.")
                if "requires" in message
                else _("{option} takes no value.")
            )
            return wording.format(option=name)
        case exceptions.MissingParameter(param=TyperOption() | TyperArgument() as parameter):
            return _("{name} is missing.").format(name=label(parameter))
        case exceptions.BadParameter(param=TyperOption() | TyperArgument() as parameter):
            return _wrong_value(parameter)
    return str(error)


def no_such_command(group: str, words: Sequence[str]) -> WrongUsage:
    known = list(
        dict.fromkeys(each.path.removeprefix(group).split()[0] for each in commands_under(group))
    )
    if not words:
        return WrongUsage(_("Add one of: {commands}.").format(commands=one_of(known)))
    unknown = _("There is no command {command}.").format(command=quoted(f"{group} {words[0]}"))
    return WrongUsage(f"{unknown} {did_you_mean(words[0], known)}".strip())


def label(parameter: TyperOption | TyperArgument) -> str:
    if isinstance(parameter, TyperOption):
        return parameter.opts[0]
    return parameter.metavar or parameter.name.upper()


def _wrong_value(parameter: TyperOption | TyperArgument) -> str:
    if choices := parameter.type_descriptor.choices:
        wanted = one_of(choices)
    elif parameter.min is not None:
        wanted = _("a whole number, {low} or more").format(low=parameter.min)
    elif parameter.type_descriptor.is_path:
        wanted = _("the name of a file")
    else:
        wanted = _("a whole number")
    return _("{name} takes {wanted}.").format(name=label(parameter), wanted=wanted)
