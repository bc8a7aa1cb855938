"""The types that the routes' addresses and bodies share."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from scorekeeper.club import Club
from scorekeeper.club.sheets.given_entries import Given
from scorekeeper.errors import Refusal
from scorekeeper.notation.dates import read_date

LARGEST_ID = 2**31 - 1

MatchId = Annotated[int, Path(ge=1, le=LARGEST_ID)]
Count = Annotated[StrictInt, Field(ge=0, le=LARGEST_ID)]
Sides = Annotated[list[str], Field(examples=[["Maria+Eleni", "Nikos+Kostas"]])]
Entries = Annotated[
    list[str | StrictInt] | dict[str, Any],
    Field(
        description="Entries as they would be typed, bare totals, or data under each side's name.",
        examples=[["Maria: 26", "Nikos: 9"], [26, 9], {"Maria": 26, "Nikos": 9}],
    ),
]
RulesName = Annotated[str, Field(description="A name, never a file.", examples=["xeri"])]
Day = Annotated[str, Field(description="Such as 2026-03-14.", examples=["2026-03-14"])]


class Body(BaseModel):
    """A request's body. Its keys are the flags of the matching command, with underscores."""

    model_config = ConfigDict(extra="forbid")


class Terms(Body):
    """What a new match or tournament is played under."""

    rules: RulesName | None = None
    target: Count | None = Field(None, description="The total that ends a match, or 0 for none.")
    max_rounds: Count | None = None
    dealer: str | None = None
    date: Day | None = None

    def terms(self, club: Club) -> dict[str, Any]:
        """Return these as a use case's arguments, without those that were left out."""
        given = {
            "rules": offered_rules(club, self.rules),
            "target": self.target,
            "max_rounds": self.max_rounds,
            "dealer": self.dealer,
            "on": day(self.date),
        }
        return {name: value for name, value in given.items() if value is not None}


def given(entries: Sequence[str | int] | dict[str, Any]) -> Sequence[Given]:
    """Return entries as the use cases take them."""
    return [entries] if isinstance(entries, dict) and entries else list(entries)


def counted_rules(club: Club, name: str | None) -> str | None:
    """Return the name of rules to count figures in. Matches may have some that are not on offer."""
    return None if name is None else club.live.known_rules(name)


def offered_rules(club: Club, name: str | None) -> str | None:
    """Return the name of rules that the club offers. Any other text could name a file."""
    return None if name is None else club.rules.get(name).name


def day(typed: str | None) -> datetime.date | None:
    try:
        return None if typed is None else read_date(typed)
    except Refusal as refusal:
        raise type(refusal)(refusal.message, field="date") from None
