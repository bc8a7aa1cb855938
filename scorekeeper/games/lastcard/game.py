"""Implements the game interface for Last Card. Keeping score never loads the play engine."""

from collections.abc import Mapping, Sequence
from copy import copy

from engine.cards import PACK, Card, Rank, Suit
from engine.match import Terms
from scorekeeper.games.entry_data import DataValue
from scorekeeper.games.interface import (
    Column,
    EntryForm,
    Game,
    PastRound,
    Referee,
    RoundEntries,
    ScoredRound,
    Turn,
)
from scorekeeper.games.lastcard import form, rule_file, seating
from scorekeeper.games.lastcard.facts import columns_for
from scorekeeper.games.lastcard.scoring import RoundScorer, Scoring
from scorekeeper.i18n import pgettext
from scorekeeper.notation.names import Lineup
from scorekeeper.notation.settings import Settings


class LastCard(Game):
    rule_keys = rule_file.KEYS
    data_kinds = form.DATA_KINDS
    open_table = True

    def __init__(self, settings: Settings) -> None:
        self.rules = rule_file.read_rules(settings)
        self.scoring = Scoring(settings.choice("scoring", list(Scoring)))
        self.terms = Terms(
            target=settings.number("target") or None, lowest_wins=self.scoring is Scoring.POINTS
        )
        self._counts_discards = True

    def check_sides(self, lineups: Sequence[Lineup]) -> None:
        seating.check_table(lineups, self.rules)

    def score(self, entries: RoundEntries, *, unchecked: bool = False) -> ScoredRound:
        typed = RoundScorer(entries, self.rules, self.scoring)
        return typed.unchecked() if unchecked else typed.checked(self._counts_discards)

    def earlier_version(self) -> Game | None:
        if not self._counts_discards:
            return None
        earlier = copy(self)
        earlier._counts_discards = False
        return earlier

    def next_turn(self, playing: Sequence[int], last: PastRound | None, dealer: int | None) -> Turn:
        # The rules never pass the deal on, so only the first dealer can be known.
        first_dealer = dealer if last is None and dealer in playing else None
        return Turn(first_dealer, seating.starter(playing, last))

    def columns(self) -> Sequence[Column]:
        return columns_for(self.scoring)

    def entry_forms(self, sides: int = 2) -> Sequence[EntryForm]:
        return form.entry_forms()

    def write_entry(self, data: Mapping[str, DataValue]) -> str:
        return form.write_entry(data)

    def examples(self, names: Sequence[str]) -> Sequence[str]:
        hands = [_sample_hand(seat) for seat in range(len(names))]
        points = [str(self.rules.worth(hand)) for hand in hands]
        cards = [" ".join(map(self._shortest, hand)) for hand in hands]
        out = pgettext("typed in an entry", "out")
        blocked = pgettext("typed in an entry", "blocked")
        rounds = [[out, *points[1:]], [out, *cards[1:]], [f"{blocked}, {points[0]}", *points[1:]]]
        if self.scoring is Scoring.ROUNDS:
            rounds[0] = [out]
        return [" | ".join(map("{}: {}".format, names, texts)) for texts in rounds]

    def _shortest(self, card: Card) -> str:
        return card.code.capitalize() if self.rules.suits_score(card.rank) else card.rank.code

    def explain(self) -> Sequence[tuple[str, str]]:
        from scorekeeper.games.lastcard.explanation import explain

        return explain(self.rules, self.scoring, self.terms.target)

    def referee(self) -> Referee:
        from scorekeeper.games.lastcard.referee import LastCardReferee

        return LastCardReferee(self.rules)

    def sample_rounds(self, sides: int) -> Sequence[tuple[int, ...]]:
        """Let each player win equally often."""
        if self.scoring is Scoring.POINTS:
            from scorekeeper.games.lastcard.samples import sample_penalties

            return sample_penalties(tuple(self.rules.points[card] for card in PACK), sides)
        return [tuple(int(seat == won) for seat in range(sides)) for won in range(sides)]


def _sample_hand(seat: int) -> tuple[Card, Card]:
    """Return two cards for an example. No two seats get the same card."""
    return Card(Rank(Rank.KING - seat), Suit.HEARTS), Card(Rank(Rank.TWO + seat), Suit.SPADES)
