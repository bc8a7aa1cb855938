"""Version 2 of the export. It only adds optional keys and sections, so it reads version 1 too."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, JsonValue, ValidationInfo, create_model, field_validator

from engine.tournament.facts import Options as EngineOptions
from engine.tournament.schedule import Section
from scorekeeper import limits
from scorekeeper.club.export import schema_v1 as v1
from scorekeeper.club.export.schema_v1 import Count, Id, Index, Moment, Part, Record, ShortText
from scorekeeper.club.tournaments.settings import SETTINGS
from scorekeeper.notation.pictures import is_logo

VERSION = 2

Source = v1.Source
Player = v1.Player
Rules = v1.Rules
Side = v1.Side


class Setting(Record):
    section = "settings"

    key: ShortText
    value: v1.Text

    @field_validator("value")
    @classmethod
    def _fits_its_key(cls, value: str, earlier: ValidationInfo) -> str:
        is_picture = earlier.data.get("key") == "logo"
        if not (is_logo(value) if is_picture else len(value) <= limits.ENTRY_CHARACTERS):
            raise ValueError
        return value


class HouseRules(Record):
    section = "house_rules"

    rules: Id


class Change(v1.Change):
    author: ShortText | None = None
    journal: dict[str, JsonValue] | None = None
    """What undoing it needs. A change that has none can be undone only by its lines."""


if TYPE_CHECKING:
    Options = v1.Options
else:
    _fields: dict[str, Any] = {
        setting.name: ({int: Index}.get(setting.type, setting.type) | None, None)
        for setting in SETTINGS.values()
        if setting.name in EngineOptions.__annotations__.keys() - v1.Options.model_fields.keys()
    }
    Options = create_model("Options", __base__=v1.Options, **_fields)


class Draw(v1.Draw):
    absentees: list[Id] = Field(default_factory=list)


class Withdrawal(v1.Withdrawal):
    struck: bool = False


class LateEntry(Part):
    entrant: Id
    group: Count | None
    round: Count


class Swap(Part):
    section: Annotated[Section, Field(strict=False)]
    round: Count
    first: Index
    second: Index


class SettledTie(Part):
    stage: Count
    order: Annotated[list[Id], Field(min_length=2)]


class Draws(v1.Draws):
    draws: list[Draw]  # type: ignore[assignment]
    withdrawals: list[Withdrawal]  # type: ignore[assignment]
    late_entries: list[LateEntry] = Field(default_factory=list)
    swaps: list[Swap] = Field(default_factory=list)
    settled_ties: list[SettledTie] = Field(default_factory=list)


class Entrant(v1.Entrant):
    team: str | None = None


class Tournament(v1.Tournament):
    options: Options
    entrants: list[Entrant]  # type: ignore[assignment]
    draws: Draws
    minutes: Count | None = None
    first_table: Count | None = None


class Place(v1.Place):
    stage: Count | None = None
    rounds_to_final: Annotated[int, Field(ge=0, lt=32)] | None = None
    seated_at: Moment | None = None
    minutes: Count | None = None


class Winner(v1.Line):
    kind: Literal["winner"]
    side: Index


class Match(v1.Match):
    place: Place | None
    lines: list[Annotated[v1.AnyLine | Winner, Field(discriminator="kind")]]  # type: ignore[assignment]
    second_partner_deals: bool | None = None


class Placing(Part):
    place: Count
    players: v1.OneOrTwo


class Night(Part):
    """It is either a tournament, or a name with placings."""

    id: Id
    tournament: Id | None
    name: str | None
    date: v1.Day | None
    placings: list[Placing]


class Season(Record):
    section = "seasons"

    name: str
    points: Annotated[list[Index], Field(min_length=1)]
    attend: Index
    best: Count | None
    nights: list[Night]


SECTIONS = {1: v1.SECTIONS, 2: (*v1.SECTIONS, Setting.section, HouseRules.section, Season.section)}
"""The sections that each version has."""
