"""The options of a tournament. The command line, the API and the pages are built from this list."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, cast, get_args

from engine.tournament.facts import Options
from scorekeeper import limits
from scorekeeper.errors import Conflict, Unreadable
from scorekeeper.i18n import N_, _
from scorekeeper.notices import Field, Notice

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
    first_table: Annotated[
        int | None, About(N_("First table"), N_("Number the tables from N; by default from 1."))
    ]
    minutes: Annotated[
        int | None,
        About(N_("Minutes a match"), N_("Give each match a clock from when it is seated.")),
    ]
    seeding: Annotated[
        Seeding | None, About(N_("Seeding"), N_("The order of the seeds; by default, as listed."))
    ]
    seed: Annotated[int | None, About(N_("Random seed"), N_("Repeat a random seeding."))]
    rounds: Annotated[int | None, About(N_("Rounds"), N_("Swiss, mêlée, tables: how many rounds."))]
    cut: Annotated[
        int | None,
        About(N_("Going on to a knockout"), N_("Swiss, round robin: the best N play a knockout.")),
    ]
    consolation: Annotated[
        bool | None,
        About(N_("Consolation"), N_("Add a second knockout for those who go out first.")),
    ]
    best_of: Annotated[
        int | None, About(N_("Best of"), N_("Knockouts: make each pairing a series."))
    ]
    final_best_of: Annotated[
        int | None, About(N_("Final, best of"), N_("Knockouts: make only the final a series."))
    ]
    third_place: Annotated[
        bool | None, About(N_("Third place"), N_("The main knockout: play for third place."))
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
    rank_by: Annotated[
        Literal["score", "points"] | None,
        About(N_("Rank by"), N_("Rank by matches won, as by default, or by points scored.")),
    ]
    pairing: Annotated[
        Literal["halves", "ladder"] | None,
        About(N_("Pairing"), N_("Swiss: a ladder pairs 1–2, 3–4 and so on, without rematches.")),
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
ARRANGEMENTS = ("tables", "first_table", "minutes", "seeding", "seed")
# The rest shape the first draw or decide its standings, so they are fixed at the start.
CHANGEABLE = (
    *("tables", "first_table", "minutes", "rounds", "cut", "consolation"),
    *("best_of", "final_best_of", "third_place", "advance", "final"),
)

_RANGES = {
    "tables": range(1, limits.LARGEST_NUMBER + 1),
    "first_table": range(1, limits.LARGEST_NUMBER + 1),
    "minutes": range(1, 24 * 60 + 1),
    "seed": range(2**31),
}


def format_options(settings: Settings) -> Options:
    """Pick out the options that the engine takes."""
    given = {
        name: value for name, value in settings.items() if value is not None and value is not False
    }
    return cast(Options, {name: given[name] for name in given if name not in ARRANGEMENTS})


def check_arrangements(settings: Mapping[str, Any]) -> None:
    for name, allowed in _RANGES.items():
        if (value := settings.get(name)) is not None and value not in allowed:
            raise Unreadable(
                Notice.formatted(
                    _("{option} must be from {low} to {high}, not {value}."),
                    option=field_for(name),
                    low=allowed[0],
                    high=allowed[-1],
                    value=value,
                )
            )
    if settings.get("seed") is not None and settings.get("seeding") not in (None, "random"):
        raise Conflict(
            Notice.formatted(
                _("{option} repeats a draw by lot, so it goes with {other} random."),
                option=field_for("seed"),
                other=field_for("seeding"),
            )
        )


def field_for(name: str) -> Field:
    return Field(name, _(SETTINGS[name].label) if name in SETTINGS else name)
