"""Defines what a game must provide. Nothing outside a game's package asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from engine.match import Terms
from scorekeeper.errors import NotFound, Refusal, Unreadable, quoted
from scorekeeper.games.entry_data import DataKind, DataValue, checked_data
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup, lineup_of, read_lineup, side_name, written_side
from scorekeeper.notation.settings import Settings

Facts = Mapping[str, Any]
"""Values ready for JSON. Their keys are stored and printed, so they never change."""


class RoundEntries(NamedTuple):
    """Holds a round as it was typed. Sides are numbered by their place in ``names``."""

    names: Sequence[str]
    texts: Mapping[int, str]
    """What followed the colon, for each side that has an entry."""
    dealer: int | None = None


Claim = RoundEntries


class SideScore(NamedTuple):
    total: int
    facts: Facts
    """The breakdown, with ``None`` for what the entries leave unknown."""
    xeris: int = 0
    """What the side adds to the standings' xeri count."""


class ScoredRound(NamedTuple):
    sides: tuple[SideScore, ...]
    warnings: tuple[str, ...] = ()


class PastRound(NamedTuple):
    """Holds a recorded round. Sides are numbered by their place in the match."""

    facts: Mapping[int, Facts]
    dealer: int | None


class Turn(NamedTuple):
    """Says who deals the coming round and who plays first in it, where that is known."""

    dealer: int | None = None
    starter: int | None = None


class Column(NamedTuple):
    """Describes one column of a round's breakdown. It is left out if no side has a value."""

    heading: str
    short_heading: str
    """Five characters at most, for a narrow terminal."""
    value: Callable[[Facts], int | str | None]


class RuleKey(NamedTuple):
    """Describes a key of a rule file, so that a form can ask for it.

    The labels are in English. Pass them through ``_`` to show them.
    """

    key: str
    label: str
    kind: Literal["number", "flag", "choice", "table"]
    """A ``table`` has a value for each rank or card."""
    choices: Sequence[tuple[str | int, str]] = ()
    """The values to choose from, each with its label. A number is its own label."""
    default: str | int | None = None
    """What holds when neither the rules nor those that they extend set the key."""


class FormField(NamedTuple):
    """Describes one control of a form. Its value goes into a side's data under ``key``."""

    key: str
    label: str
    kind: Literal["number", "stepper", "flag", "choice", "cards"]
    """A ``choice`` sets the key of the chosen option to true. ``cards`` gives a list of codes."""
    most: int | None = None
    options: Sequence[tuple[str, str]] = ()
    """The keys or card codes to choose from, each with its label."""
    every_side: bool = False
    """Whether to ask it of every side, even where counting one side's pile is enough."""


class EntryForm(NamedTuple):
    """Describes one way to enter a round with controls, such as by totals or by a tally."""

    key: str
    label: str
    fields: Sequence[FormField]
    one_side: bool = False
    """Whether counting one side's pile is enough."""


class Proof(NamedTuple):
    """Holds a legal round that leads to a claimed result."""

    facts: Facts
    record: Sequence[str]
    """The round as lines that the referee reads."""


class Report(NamedTuple):
    """Says where a refereed round stands."""

    facts: Facts
    summary: Sequence[str]
    """The same for people, a line each."""
    entries: Sequence[str] = ()
    """Once the round is over, its result as entries: ``Maria+Eleni: Ah 10d …``."""
    dealer: str | None = None
    left: Sequence[str] = ()
    """Those who left during the round. They have no entry."""


class Referee(ABC):
    """Follows one round from the lines of a record."""

    @abstractmethod
    def read(self, line: str) -> Sequence[str]:
        """Apply one line, which has no comment and is not blank, and return what happened.

        A line that is refused changes nothing, so a live table can go on. If it shows that an
        earlier line was at fault, the refusal's ``details["lines_back"]`` says how far back.
        """

    @abstractmethod
    def sides(self) -> Sequence[str]:
        """Return the sides' names, or nothing until the record has named its players."""

    @abstractmethod
    def expects(self) -> str:
        """Return a sentence that tells the live prompt's user what to type next."""

    @abstractmethod
    def report(self) -> Report:
        """Return where the round stands. Raises a refusal if the round has not begun."""

    def answer(self, line: str) -> Sequence[str] | None:
        """Answer the line if it is a question. A question is no part of the record."""
        return None

    def expect_sides(self, sides: int) -> None:  # noqa: B027
        """Learn how many sides the match has, for a game in which four may or may not pair up."""


class Game(ABC):
    """Plays one game under one set of rules. It holds no state."""

    rule_keys: ClassVar[Sequence[RuleKey]]
    """The rule-file keys that it reads."""
    tolerated_keys: ClassVar[Sequence[str]] = ()
    """Further keys that a rule file may hold, such as those of a preset that it extends."""
    ignored_keys: ClassVar[Sequence[str]] = ()
    """Those of the tolerated keys that make no difference to it."""
    open_table: ClassVar[bool] = False
    """Whether people may join and leave between rounds."""

    terms: Terms
    """What ends a match unless its players say otherwise."""
    data_kinds: Mapping[str, DataKind]
    """The keys of a side's round as data, in the order in which an entry gives them."""

    @abstractmethod
    def __init__(self, settings: Settings) -> None: ...

    @abstractmethod
    def check_sides(self, lineups: Sequence[Lineup]) -> None:
        """Refuse a table that the game cannot be played at."""

    @abstractmethod
    def score(self, entries: RoundEntries, *, unchecked: bool = False) -> ScoredRound:
        """Check a round and return each side's score. Every way of entering a round ends here.

        Raises ``Unreadable``, ``Ambiguous`` or ``Impossible``. With ``unchecked``, each side's
        total is taken on trust.
        """

    @abstractmethod
    def next_turn(self, playing: Sequence[int], last: PastRound | None, dealer: int | None) -> Turn:
        """Return who deals and starts after ``last``. ``dealer`` is the first dealer, if named."""

    @abstractmethod
    def columns(self) -> Sequence[Column]:
        """Return the columns of a round's breakdown."""

    @abstractmethod
    def examples(self, names: Sequence[str]) -> Sequence[str]:
        """Return rounds that these sides could type, with ``|`` between entries, easiest first."""

    @abstractmethod
    def explain(self) -> Sequence[tuple[str, str]]:
        """Return these rules as headings and sentences, including how far a round is checked."""

    @abstractmethod
    def referee(self) -> Referee:
        """Return a new referee. Raises ``NotFound`` if the game cannot be followed play by play."""

    @abstractmethod
    def entry_forms(self, sides: int = 2) -> Sequence[EntryForm]:
        """Return the ways to enter a round on a page, with the default first."""

    @abstractmethod
    def write_entry(self, data: Mapping[str, DataValue]) -> str:
        """Write a side's data, whose types have been checked, as the text of its entry."""

    def entry_text(self, data: object) -> str:
        """Turn one side's round into the text of its entry, which is empty if it says nothing.

        ``data`` is a mapping such as ``{"cards": 28, "points": 13}``, a total, or already text.
        Raises ``Unreadable`` for an unknown key or a wrong type.
        """
        if isinstance(data, str):
            return data.strip()
        keyed = data if isinstance(data, Mapping) else {"total": data}
        return self.write_entry(checked_data(keyed, self.data_kinds))

    def entries_from(self, sides: object) -> list[str]:
        """Turn a mapping from names to sides' data into entries. See ``entry_text``."""
        if not (isinstance(sides, Mapping) and all(isinstance(name, str) for name in sides)):
            raise Unreadable(_("A round as data maps each side's name to what it took."))
        entries = []
        for name, data in sides.items():
            try:
                text = self.entry_text(data)
            except Refusal as refusal:
                refusal.details["side"] = name
                raise
            if "|" in text:
                raise Unreadable(
                    _("{entry} holds more than one side's entry.").format(entry=quoted(text))
                )
            # Only the match can tell whether an ampersand joins partners or is part of a name.
            lineup = read_lineup(written_side(lineup_of(name)))
            entries += [f"{side_name(lineup)}: {text}"] * bool(text)
        return entries

    def earlier_version(self) -> "Game | None":
        """Return the game as it read and checked rounds before that last changed, if it has.

        A stored round that today's game refuses or scores otherwise is verified with this one, then
        with its own earlier version, and so on. Whoever changes a check keeps the old one here.
        """
        return None

    def prove(self, entries: RoundEntries) -> Proof:
        """Return a legal round with this result. Raises ``NotFound`` if the game shows none."""
        raise NotFound(_("These rules cannot show a round play by play."), field="proof")

    def sample_rounds(self, sides: int) -> Sequence[tuple[int, ...]]:
        """Return the sides' scores in many simulated rounds, or nothing if there is no sample.

        The rounds are the same on every call.
        """
        return ()

    def other_target(self, terms: Terms, totals: Sequence[int]) -> int | None:
        """Return the target to which some groups would play on from these final totals, if any."""
        return None
