"""Implements the game interface for Xeri and Pişti.

Whatever an ordinary accepted round does not need is imported where it is used.
"""

from collections.abc import Sequence

from engine.cards import Rank
from engine.match import Terms
from engine.xeri.claims import XeriClaim
from engine.xeri.rules import Rules
from scorekeeper.games.capture.game import CaptureGame
from scorekeeper.games.capture.scoring import read_claim, score_claim
from scorekeeper.games.interface import (
    Proof,
    Referee,
    RoundEntries,
    ScoredRound,
)
from scorekeeper.games.xeri.reasons import REASONS
from scorekeeper.games.xeri.rule_file import KEYS, most_sides, read_rules
from scorekeeper.notation.settings import Settings


class Xeri(CaptureGame):
    rule_keys = KEYS
    tolerated_keys = ("capture_by_sums", "most_clubs")
    rules: Rules

    def __init__(self, settings: Settings) -> None:
        self.rules = read_rules(settings)
        self._most_sides = most_sides(settings, self.rules)
        super().__init__(settings)

    def score(self, entries: RoundEntries, *, unchecked: bool = False) -> ScoredRound:
        self._check_count(len(entries.names))
        if len(entries.names) == 2:
            return self._match.counted(
                score_claim(self._claim(entries), entries, unchecked, REASONS)
            )
        from scorekeeper.games.xeri.alone import score_alone

        return self._match.counted(score_alone(self.rules, entries, unchecked))

    def prove(self, entries: RoundEntries) -> Proof:
        from scorekeeper.games.xeri.alone import prove_alone
        from scorekeeper.games.xeri.record import proof_of

        self.score(entries)
        if len(entries.names) > 2:
            return prove_alone(self.rules, entries)
        return proof_of(self._claim(entries), entries.names)

    def referee(self) -> Referee:
        from scorekeeper.games.xeri.referee import XeriReferee

        return XeriReferee(self.rules, self._most_sides)

    def examples(self, names: Sequence[str]) -> Sequence[str]:
        from scorekeeper.games.capture.explanation import examples
        from scorekeeper.games.xeri.explanation import examples_alone

        if len(names) > 2:
            return examples_alone(self.rules, names)
        return examples(self.rules, names, Rank.KING)

    def explain(self) -> Sequence[tuple[str, str]]:
        from scorekeeper.games.xeri.explanation import explain

        return explain(self.rules, self._match, self._most_sides)

    def sample_rounds(self, sides: int) -> Sequence[tuple[int, ...]]:
        from scorekeeper.games.xeri.samples import sample_scores

        if sides > self._most_sides:
            return ()
        return self._match.samples(sample_scores(self.rules, sides))

    def other_target(self, terms: Terms, totals: Sequence[int]) -> int | None:
        return self._match.other_target(terms, totals)

    def _claim(self, entries: RoundEntries) -> XeriClaim:
        return read_claim(XeriClaim, self.rules, entries, counts_clubs=False)
