"""What a tournament refuses. Options are named by their keys in `facts.Options`."""

from dataclasses import dataclass
from fractions import Fraction

from engine.errors import RuleError
from engine.tournament.outcomes import Entrant
from engine.tournament.schedule import Fixture


class TournamentError(RuleError):
    """Something that a tournament refuses."""


@dataclass(eq=False)
class UnknownFormat(TournamentError):
    """There is no format of this name."""

    name: str
    known: tuple[str, ...]


@dataclass(eq=False)
class OptionNotTaken(TournamentError):
    """The format does not take this option."""

    option: str
    taken: tuple[str, ...]


@dataclass(eq=False)
class OptionNeedsCut(TournamentError):
    """The option is for a knockout, and this format has one only after a cut."""

    option: str


@dataclass(eq=False)
class UnknownChoice(TournamentError):
    """The option takes one of a few words, and this is not one of them."""

    option: str
    value: str
    known: tuple[str, ...]


@dataclass(eq=False)
class OptionOutOfRange(TournamentError):
    """The value is not allowed. `entrants` is set if their number is what narrows the range."""

    option: str
    value: int
    allowed: range
    entrants: int | None = None


@dataclass(eq=False)
class UnknownTiebreak(TournamentError):
    """There is no such tie-break, or it means nothing in this format."""

    name: str
    known: tuple[str, ...]


@dataclass(eq=False)
class TooFewEntrants(TournamentError):
    """The format cannot be played by so few."""

    count: int
    least: int


@dataclass(eq=False)
class TooManyEntrants(TournamentError):
    """The format does not take so many."""

    count: int
    most: int


@dataclass(eq=False)
class TooManyMatches(TournamentError):
    """These entrants and options could need more matches than a tournament may have."""

    count: int
    most: int


class InconsistentFacts(TournamentError):
    """The stored facts name an entrant, a group or a stage that the tournament does not have."""


@dataclass(eq=False)
class EntrantError(TournamentError):
    """The change cannot be made for this entrant."""

    entrant: Entrant


class AlreadyEntered(EntrantError):
    """The entrant is in the tournament already."""


class NotEntered(EntrantError):
    """The entrant is not in the tournament."""


class AlreadyWithdrawn(EntrantError):
    """The entrant has withdrawn."""


class AlreadyChampion(EntrantError):
    """The entrant has won the final, and so has nothing to withdraw from."""


class NoByeToTake(EntrantError):
    """A late entrant needs a bye to fill, and none is free."""


class NoMatchToSwap(EntrantError):
    """The entrant has no place in a match that has not begun."""


class HasPlayedInLeague(EntrantError):
    """The entrant has begun their league, so after a swap not everyone would meet everyone."""


class AlreadyPaired(EntrantError):
    """The entrant has an opponent or a bye in the next round, or was named for both sides."""


class EntriesClosed(TournamentError):
    """The second stage has been drawn, so nobody new can enter."""


class CannotStrike(TournamentError):
    """Results can be struck only from a table, and only until the next stage is drawn from it."""


@dataclass(eq=False)
class NotTied(TournamentError):
    """These are not two or more different entrants who share a place."""

    entrants: tuple[Entrant, ...]


@dataclass(eq=False)
class SameMatch(TournamentError):
    """A swap would change nothing, because the two are in the same match or on the same side."""

    first: Entrant
    second: Entrant


@dataclass(eq=False)
class DifferentRounds(TournamentError):
    """The two cannot be swapped, because they are not in the same round of the same bracket."""

    first: Entrant
    second: Entrant


class NoRoundsLeft(TournamentError):
    """The change is for a coming round, and the last one has been drawn."""


class AlreadyFinished(TournamentError):
    """The tournament is over."""


class NotPairedByHand(TournamentError):
    """The format takes neither hand pairings nor requested byes."""


@dataclass(eq=False)
class BadByePoints(TournamentError):
    """A requested bye cannot score this much."""

    points: Fraction
    allowed: tuple[Fraction, ...]


@dataclass(eq=False)
class Rematch(TournamentError):
    """The two have met. With `allow_rematch` they may meet again."""

    first: Entrant
    second: Entrant


@dataclass(eq=False)
class NoPairing(TournamentError):
    """Every way to pair the round has a rematch. `allow_rematch` takes the one with fewest."""

    round: int


class NothingDrawn(TournamentError):
    """The first draw has not been made."""


@dataclass(eq=False)
class AlreadyPlayed(TournamentError):
    """The change would displace these matches, which have been played or begun."""

    keys: tuple[str, ...]


@dataclass(eq=False)
class NotPlayable(TournamentError):
    """The match cannot be played now. `fixture` is None if there is no such match."""

    key: str
    fixture: Fixture | None


@dataclass(eq=False)
class OutcomeDoesNotFit(TournamentError):
    """The outcome has other sides than the match, or is a draw where one side must win."""

    fixture: Fixture
