"""The registry of formats. Each is imported when it is first asked for."""

from importlib import import_module

from engine.tournament.errors import UnknownFormat
from engine.tournament.format import Format

FORMATS = {
    "single": "single.Single",
    "double": "double.Double",
    "round-robin": "round_robin.RoundRobin",
    "swiss": "swiss.Swiss",
    "groups": "groups.Groups",
    "melee": "melee.Melee",
    "tables": "tables.Tables",
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise UnknownFormat(name, tuple(FORMATS))
    module, _, attribute = FORMATS[name].partition(".")
    implementation: type[Format] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return implementation()
