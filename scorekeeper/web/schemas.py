"""The API's bodies, for its OpenAPI description. Answers are built by ``views.payloads``."""

import datetime

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from engine.match import Ending
from scorekeeper.club.records.matches import Status


class NewRound(BaseModel):
    model_config = ConfigDict(extra="forbid")

    entries: list[str] = Field(examples=[["Maria: 28 cards, 13 points, 1 xeri"]])
    number: StrictInt | None = Field(None, description="Refuse unless this is that round.")
    dealer: str | None = None
    unchecked: StrictBool = Field(False, description="Take the totals as they stand, and mark it.")


class Side(BaseModel):
    name: str | None = Field(description="Null while a tournament has yet to decide it.")
    total: int
    left: bool = False


class Score(BaseModel):
    """Beside these keys stands the game's own breakdown, such as `cards` and `points`."""

    model_config = ConfigDict(extra="allow")

    name: str
    total: int


class Round(BaseModel):
    number: int
    dealer: str | None
    unchecked: bool
    sides: list[Score]


class Adjustment(BaseModel):
    name: str
    points: int
    note: str | None


class MatchSummary(BaseModel):
    id: int
    rules: str
    target: int | None
    max_rounds: int | None
    date: datetime.date
    status: Status
    winner: str | None
    ending: Ending | None
    dealer: str | None
    starter: str | None
    sides: list[Side]
    tournament: str | None = None
    section: str | None = None
    round: int | None = None
    table: int | None = None


class Match(MatchSummary):
    rounds: list[Round]
    adjustments: list[Adjustment]


class WrittenMatch(Match):
    warnings: list[str] = Field([], description="What is possible, but deserves a second look.")


class Matches(BaseModel):
    matches: list[MatchSummary]


class Record(BaseModel):
    rank: int
    name: str
    played: int
    won: int
    drawn: int
    lost: int
    points_for: int
    points_against: int
    xeris: int


class Standing(Record):
    rating: float | None = None


class Standings(BaseModel):
    rows: list[Standing]


class TournamentSummary(BaseModel):
    name: str
    format: str
    rules: str
    finished: bool
    winner: str | None
    entrants: list[str]


class Tournaments(BaseModel):
    tournaments: list[TournamentSummary]


class Fixture(Match):
    group: int | None
    game: int


class Tournament(TournamentSummary):
    matches: list[Fixture]


class Rank(Record):
    score: float
    tiebreaks: dict[str, float | None]
    decided_by: str | None
    withdrawn: bool


class Group(BaseModel):
    group: int
    rows: list[Rank]


class TournamentStandings(TournamentSummary):
    rows: list[Rank]
    groups: list[Group] = []


class Link(BaseModel):
    url: str = Field(description="Opens the match's entry page, with the token.")
    token: str
    qr: str = Field(description="The link's QR code, as a data: address of an SVG image.")


class Problem(BaseModel):
    model_config = ConfigDict(extra="allow")

    code: str = Field(examples=["impossible"])
    message: str


class Refusal(BaseModel):
    error: Problem
