"""Version 1 of the export, which every later release must read. Change nothing: add a version."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, date, datetime
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
)

from scorekeeper import limits
from scorekeeper.errors import Refusal, Unreadable, quoted
from scorekeeper.i18n import _

Source = Callable[[str], Iterable[object]]
"""Gives a section's records by the section's name, as often as it is asked."""

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def _plain(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError
    return text


def _day(text: object) -> date:
    return date.fromisoformat(text if isinstance(text, str) else "")


def _moment(text: object) -> datetime:
    moment = datetime.fromisoformat(text if isinstance(text, str) else "")
    # At the calendar's two ends, a moment cannot be shown in every time zone.
    if moment.tzinfo is None or not date.min.year < moment.year < date.max.year:
        raise ValueError
    return moment.astimezone(UTC)


Id = Annotated[int, Field(ge=1, le=1_000_000_000)]
Index = Annotated[int, Field(ge=0, le=limits.LARGEST_NUMBER)]
Count = Annotated[int, Field(ge=1, le=limits.LARGEST_NUMBER)]
Points = Annotated[int, Field(ge=-limits.LARGEST_NUMBER, le=limits.LARGEST_NUMBER)]
Text = Annotated[str, AfterValidator(_plain)]
ShortText = Annotated[Text, Field(max_length=limits.ENTRY_CHARACTERS)]
Day = Annotated[date, BeforeValidator(_day)]
Moment = Annotated[datetime, BeforeValidator(_moment)]
OneOrTwo = Annotated[list[Id], Field(min_length=1, max_length=2)]
Two = Annotated[list[Id], Field(min_length=2, max_length=2)]
Bye = Annotated[tuple[Id, Literal["0", "1/2", "1"]], Field(strict=False)]


class Part(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class Record(Part):
    section: ClassVar[str]

    id: Id

    @classmethod
    def read(cls, source: Source) -> Iterator[Self]:
        ids = set()
        for number, raw in enumerate(source(cls.section), 1):
            try:
                record = cls.model_validate(raw)
            except ValidationError as error:
                raise cls._misshapen(number, error) from None
            if record.id in ids:
                with record.placing_refusals():
                    raise Unreadable(_("Another has the same id."))
            ids.add(record.id)
            yield record

    def placing_refusals(self) -> AbstractContextManager[None]:
        return self.placing_refusals_at(self.id)

    @classmethod
    @contextmanager
    def placing_refusals_at(cls, record_id: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            place = _("In the export's {section}, id {id}:")
            lead = place.format(section=cls.section, id=record_id)
            raise refusal.preceded_by(lead) from None

    @classmethod
    def _misshapen(cls, number: int, error: ValidationError) -> Unreadable:
        first = error.errors(include_url=False)[0]
        key = quoted(".".join(map(str, first["loc"])) or cls.section)
        if first["type"] == "missing":
            fault = _("Record {number} of the export's {section} lacks {key}.")
        elif first["type"] == "extra_forbidden":
            fault = _("Record {number} of the export's {section} has an unknown key, {key}.")
        else:
            fault = _("Record {number} of the export's {section} cannot have {value} as {key}.")
        value = first["input"]
        shown = "[…]" if type(value) is list else "{…}" if type(value) is dict else quoted(value)
        return Unreadable(
            fault.format(number=number, section=cls.section, key=key, value=shown),
            _("Mend the file, or export it again."),
        )


class Player(Record):
    section = "players"

    name: str


class Rules(Record):
    section = "rule_sets"

    name: str
    definition: dict[str, JsonValue]


class Change(Record):
    section = "log"

    at: Moment
    action: ShortText
    typed: Text
    match: Id | None
    undone: bool


class Options(Part):
    rounds: Count | None = None
    legs: Count | None = None
    groups: Count | None = None
    advance: Count | None = None
    best_of: Count | None = None
    third_place: bool | None = None
    table_size: Count | None = None
    final: Count | None = None
    tiebreaks: list[ShortText] | None = None


class Draw(Part):
    matches: list[Annotated[list[OneOrTwo], Field(min_length=2)]]
    resting: list[Id]
    byes: list[Bye]


class Withdrawal(Part):
    entrant: Id
    draws: Index
    returned: bool


class Draws(Part):
    entrants: list[Id]
    draws: list[Draw]
    withdrawals: list[Withdrawal]
    hand_pairings: list[Two]
    byes: list[Bye]


class Entrant(Part):
    number: Id
    players: OneOrTwo


class Tournament(Record):
    section = "tournaments"

    name: str
    format: ShortText
    options: Options
    rules: Id
    target: Count | None
    max_rounds: Count | None
    date: Day | None
    dealer: Id | None
    tables: Count | None
    seeding: Literal["listed", "rating", "random"]
    seed: Annotated[int, Field(ge=0, lt=2**31)] | None
    deleted_by: Id | None
    entrants: list[Entrant]
    draws: Draws


class Line(Part):
    position: Index
    added_by: Id
    removed_by: Id | None

    @property
    def body(self) -> dict[str, Any]:
        return self.model_dump(exclude={"kind", *Line.model_fields})


class Take(Part):
    side: Index
    entry: ShortText | None
    total: int
    facts: dict[str, JsonValue]
    xeris: int


class Round(Line):
    kind: Literal["round"]
    sides: list[Take]
    dealer: Index | None
    unchecked: bool


class Adjustment(Line):
    kind: Literal["adjustment"]
    side: Index
    points: Points
    note: ShortText | None


class Join(Line):
    kind: Literal["join"]
    side: Index
    newcomer: bool


class Leave(Line):
    kind: Literal["leave"]
    side: Index


class Terms(Line):
    kind: Literal["terms"]
    target: Count | None
    max_rounds: Count | None


class FinalScore(Part):
    side: Index
    total: Points


class Result(Line):
    kind: Literal["result"]
    sides: list[FinalScore]
    stopped: bool
    unchecked: bool


class Stop(Line):
    kind: Literal["stop"]


class Walkover(Line):
    kind: Literal["walkover"]
    absent: Annotated[list[Index], Field(min_length=1)]
    withdrawn: bool


AnyLine = Round | Adjustment | Join | Leave | Terms | Result | Stop | Walkover


class Side(Part):
    players: OneOrTwo
    entrants: Annotated[list[Id], Field(max_length=2)]
    total: int
    verdict: str | None


class Place(Part):
    tournament: Id
    fixture: ShortText
    section: ShortText
    round: Count
    table: Count | None


class Match(Record):
    section = "matches"

    rules: Id
    date: Day
    target: Count | None
    max_rounds: Count | None
    may_draw: bool
    first_dealer: Index | None
    voided_by: Id | None
    source: ShortText | None
    place: Place | None
    status: str
    sides: list[Side]
    lines: list[Annotated[AnyLine, Field(discriminator="kind")]]


SECTIONS = tuple(each.section for each in (Player, Rules, Tournament, Match, Change))
