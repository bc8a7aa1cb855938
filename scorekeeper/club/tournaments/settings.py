"""The options of a tournament. The command line, the API and the pages are built from this list."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypedDict, cast, get_args

from engine.tournament.facts import Options
from scorekeeper.i18n import N_, _
from scorekeeper.notices import Field

Seeding = Literal["listed", "rating", "random"]


class About(NamedTuple):
    """How an option is shown: the label of its field on a page, and its help."""

    label: str
    help: str


class Settings(TypedDict, total=False):
    """An option that is left out, or is ``None``, takes its default."""

    tables: Annotated[
        int | None, About(N_("Tables"), N_("How many matches are seated at once. The rest queue."))
    ]
    seeding: Annotated[
        Seeding | None, About(N_("Seeding"), N_("The order of the seeds; by default, as listed."))
    ]
    seed: Annotated[int | None, About(N_("Random seed"), N_("Repeat a random seeding."))]
    rounds: Annotated[int | None, About(N_("Rounds"), N_("Swiss, mêlée, tables: how many rounds."))]
    best_of: Annotated[
        int | None, About(N_("Best of"), N_("Knockouts: make each pairing a series."))
    ]
    third_place: Annotated[
        bool | None, About(N_("Third place"), N_("Single and groups: play for third place."))
    ]
    legs: Annotated[int | None, About(N_("Legs"), N_("Round robin, groups: 2 for home and away."))]
    groups: Annotated[int | None, About(N_("Groups"), N_("Groups: how many."))]
    advance: Annotated[
        int | None, About(N_("Going on from each group"), N_("Groups: how many of each go on."))
    ]
    table_size: Annotated[
        int | None, About(N_("Players at a table"), N_("Tables: players at each; by default 4."))
    ]
    final: Annotated[
        int | None,
        About(N_("Players at the last table"), N_("Tables: seat the best N at a last table.")),
    ]
    tiebreaks: Annotated[
        Sequence[str] | None, About(N_("Tie-breaks"), N_("In order, such as buchholz,difference."))
    ]


class Setting(NamedTuple):
    name: str
    type: object
    """The type of its value, such as ``int``, ``bool`` or a ``Literal`` of its choices."""
    label: str
    help: str


def _setting(name: str, annotation: object) -> Setting:
    optional, about = get_args(annotation)
    return Setting(name, get_args(optional)[0], *about)


SETTINGS = {name: _setting(name, each) for name, each in Settings.__annotations__.items()}

# The club acts on these itself. Every other option belongs to the tournament's format.
_ARRANGEMENTS = ("tables", "seeding", "seed")


def format_options(settings: Settings) -> Options:
    """Pick out the options that the engine takes."""
    given = {name: value for name, value in settings.items() if value is not None}
    return cast(Options, {name: given[name] for name in given if name not in _ARRANGEMENTS})


def field_for(name: str) -> Field:
    return Field(name, _(SETTINGS[name].label) if name in SETTINGS else name)
