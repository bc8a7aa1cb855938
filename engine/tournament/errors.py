"""What a tournament refuses. Options are named by their keys in `facts.Options`."""

from dataclasses import dataclass
from fractions import Fraction

from engine.errors import RuleError
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture


class TournamentError(RuleError):
    pass


@dataclass(eq=False)
class UnknownFormat(TournamentError):
    name: str
    known: tuple[str, ...]


@dataclass(eq=False)
class OptionNotTaken(TournamentError):
    option: str
    taken: tuple[str, ...]


@dataclass(eq=False)
class OptionOutOfRange(TournamentError):
    """`entrants` is the size of the field, if it is the field that narrows the range."""

    option: str
    value: int
    allowed: range
    entrants: int | None = None


@dataclass(eq=False)
class UnknownTiebreak(TournamentError):
    """No such tie-break, or none that means anything in this format."""

    name: str
    known: tuple[str, ...]


@dataclass(eq=False)
class TooFewEntrants(TournamentError):
    count: int
    least: int


@dataclass(eq=False)
class TooManyEntrants(TournamentError):
    count: int
    most: int


@dataclass(eq=False)
class EntrantError(TournamentError):
    entrant: Entrant


class AlreadyEntered(EntrantError):
    pass


class NotEntered(EntrantError):
    pass


class AlreadyWithdrawn(EntrantError):
    pass


class AlreadyPaired(EntrantError):
    """Has a hand pairing or a requested bye for the next round, or would play against itself."""


class EntriesClosed(TournamentError):
    """The draw is made, and the format takes no late entries."""


class NoRoundsLeft(TournamentError):
    """The change is for a coming round, and the last one has been drawn."""


class AlreadyFinished(TournamentError):
    pass


class NotPairedByHand(TournamentError):
    """The format takes neither hand pairings nor requested byes."""


@dataclass(eq=False)
class BadByePoints(TournamentError):
    points: Fraction
    allowed: tuple[Fraction, ...]


@dataclass(eq=False)
class Rematch(TournamentError):
    """The two have met; `allow_rematch` lets them meet again."""

    first: Entrant
    second: Entrant


@dataclass(eq=False)
class NoPairing(TournamentError):
    """Every way to pair the round has a rematch; `allow_rematch` takes the one with fewest."""

    round: int


class NothingDrawn(TournamentError):
    pass


@dataclass(eq=False)
class AlreadyPlayed(TournamentError):
    """The draw cannot be taken back, because these matches in it have outcomes."""

    keys: tuple[str, ...]


@dataclass(eq=False)
class NotPlayable(TournamentError):
    """`fixture` says why, and is None if there is no such match."""

    key: str
    fixture: Fixture | None


@dataclass(eq=False)
class OutcomeDoesNotFit(TournamentError):
    """The outcome has other sides than the match, or is a draw where one side must win."""

    fixture: Fixture
