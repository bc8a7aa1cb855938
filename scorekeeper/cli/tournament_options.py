"""Makes a flag of each tournament option, so that the options are listed only in the club."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, TypeVar, cast

from typer import Option

from scorekeeper.club.tournaments.settings import SETTINGS, Setting, Settings
from scorekeeper.hints import as_flag

_Command = TypeVar("_Command", bound=Callable[..., None])


def with_flags_for(names: Iterable[str]) -> Callable[[_Command], _Command]:
    """Show Typer these options in place of the command's ``**`` parameter."""

    def decorate(command: _Command) -> _Command:
        *own, _settings = inspect.signature(command).parameters.values()
        parameters = [*own, *(_parameter(SETTINGS[name]) for name in names)]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        vars(command)["__signature__"] = inspect.Signature(parameters)
        return command

    return decorate


def read_settings(flags: Mapping[str, Any]) -> Settings:
    """Return the options that were given, with a list such as ``wins,points`` split up."""
    given = {name: value for name, value in flags.items() if value is not None}
    for name, value in given.items():
        if SETTINGS[name].type == Sequence[str]:
            given[name] = value.lower().replace(",", " ").split()
    return cast(Settings, given)


def _parameter(setting: Setting) -> inspect.Parameter:
    is_list = setting.type == Sequence[str]
    metavar = "A,B" if is_list else "N" if setting.type is int else None
    typed: Any = str if is_list else setting.type
    flag = as_flag(setting.name)
    if setting.type is bool:
        flag += "/" + as_flag(f"no_{setting.name}")
    option = Option(flag, metavar=metavar, help=setting.help)
    return inspect.Parameter(
        setting.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[typed | None, option],
    )
