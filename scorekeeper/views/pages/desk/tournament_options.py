"""Describes the formats and the options of a tournament, in the words of the desk's forms."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from engine.tournament.formats import FORMATS, format_named
from scorekeeper.club.tournaments.settings import ARRANGEMENTS, SETTINGS, Setting
from scorekeeper.i18n import _
from scorekeeper.views import tournament_phrases

_COMMON = ("tables", "minutes", "rounds", "cut", "groups", "advance", "table_size", "final")


class FormatChoice(NamedTuple):
    name: str
    title: str
    summary: str


class Option(NamedTuple):
    name: str
    label: str
    help: str
    kind: Literal["number", "flag", "choice", "order"]
    choices: Sequence[tuple[str, str]]
    formats: Sequence[str]
    """The formats that take it."""

    @property
    def is_common(self) -> bool:
        """Whether to show it at once, rather than fold it away."""
        return self.name in _COMMON


def format_choices() -> list[FormatChoice]:
    """List the formats. One that has no words here is shown by its name."""
    words = {
        "single": (_("Knockout"), _("Lose once, and you are out.")),
        "double": (_("Double elimination"), _("You are out after your second loss.")),
        "round-robin": (_("Round robin"), _("Everyone plays everyone.")),
        "swiss": (_("Swiss"), _("Everyone plays every round, against others with the same score.")),
        "groups": (_("Groups and knockout"), _("The best of each small group play a knockout.")),
        "melee": (_("Mêlée"), _("People enter alone, and get a new partner in each round.")),
        "tables": (_("Tables of three or more"), _("For Last Card: new tables in each round.")),
    }
    return [FormatChoice(name, *words.get(name, (name, ""))) for name in FORMATS]


def options() -> list[Option]:
    return [_option(setting) for setting in SETTINGS.values()]


def formats_taking(option: str) -> list[str]:
    formats = {name: format_named(name) for name in FORMATS}
    return [
        name
        for name, each in formats.items()
        if option in ARRANGEMENTS or option in each.defaults(each.least_entrants)
    ]


def _option(setting: Setting) -> Option:
    choices: list[tuple[str, str]] = []
    kind: Literal["number", "flag", "choice", "order"]
    if setting.type in (int, bool):
        kind = "number" if setting.type is int else "flag"
    elif setting.name == "tiebreaks":
        offered = (key for name in FORMATS for key in format_named(name).tiebreaks)
        kind, choices = "order", [("", _("as usual"))]
        choices += {key: tournament_phrases.tiebreak(key)[1] for key in offered}.items()
    else:
        kind = "choice"
        usual, *others = get_args(setting.type)
        choices = [("", _choice_label(usual)), *((key, _choice_label(key)) for key in others)]
    label, formats = _(setting.label), formats_taking(setting.name)
    return Option(setting.name, label, _help(setting.name), kind, choices, formats)


def _choice_label(key: str) -> str:
    return {
        "listed": _("in the order listed"),
        "rating": _("by rating"),
        "random": _("by lot"),
        "score": _("matches won"),
        "points": _("points scored"),
        "halves": _("top half against bottom half"),
        "ladder": _("first against second, third against fourth"),
    }.get(key, key)


def _help(name: str) -> str:
    """Say what a label leaves unsaid. A command's help has to name formats, which a form hides."""
    return {
        "tables": _("If there are too few, matches queue."),
        "minutes": _("Shows a clock at each table."),
        "rounds": _("Leave it empty for the usual number."),
        "cut": _("How many of the best play one, if any."),
        "final": _("How many of the best play a final."),
        "seed": _("The same number repeats a draw by lot."),
        "best_of": _("3 makes each pairing a series."),
        "legs": _("2 makes everyone meet twice."),
        "consolation": _("A second knockout for those who go out first."),
    }.get(name, "")
