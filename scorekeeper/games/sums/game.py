"""Implements the game interface for Diloti and Kontsina.

Whatever an ordinary accepted round does not need is imported where it is used.
"""

from collections.abc import Callable, Sequence
from typing import ClassVar

from engine.cards import Rank
from engine.sums.claims import CountedClaim, SumClaim
from engine.sums.scoring import SumRules
from scorekeeper.errors import NotFound
from scorekeeper.games.capture.game import CaptureGame
from scorekeeper.games.capture.scoring import read_claim, score_claim
from scorekeeper.games.interface import Game, Proof, Referee, RoundEntries, RuleKey, ScoredRound
from scorekeeper.games.sums import rule_file
from scorekeeper.games.sums.reasons import REASONS
from scorekeeper.i18n import _
from scorekeeper.notation.settings import Settings


class CountedSums(CaptureGame):
    """Checks only the counts and sums of a round, for rules whose play we do not know."""

    rule_keys: ClassVar[Sequence[RuleKey]] = rule_file.KONTSINA_KEYS
    tolerated_keys = rule_file.KEYS_FROM_XERI
    ignored_keys: ClassVar[Sequence[str]] = rule_file.IGNORED_BY_KONTSINA
    rules: SumRules
    _read_rules: ClassVar[Callable[[Settings], SumRules]] = rule_file.read_kontsina
    _claim_kind: ClassVar[type[CountedClaim]] = CountedClaim

    def __init__(self, settings: Settings) -> None:
        self.rules = type(self)._read_rules(settings)
        super().__init__(settings)
        self._settings = settings
        self._counts_clubs = bool(self.rules.most_clubs)

    def score(self, entries: RoundEntries, *, unchecked: bool = False) -> ScoredRound:
        self._check_count(len(entries.names))
        claim = read_claim(self._claim_kind, self.rules, entries, self._counts_clubs)
        return self._match.counted(score_claim(claim, entries, unchecked, REASONS))

    def earlier_version(self) -> Game | None:
        """Return the check of release 1.0.0, if that release could have stored these rules."""
        return _FirstRelease(self._settings) if self._settings.text("game") == "xeri" else None

    def prove(self, entries: RoundEntries) -> Proof:
        raise _no_play_engine()

    def referee(self) -> Referee:
        raise _no_play_engine()

    def examples(self, names: Sequence[str]) -> Sequence[str]:
        from scorekeeper.games.capture.explanation import examples

        return examples(self.rules, names, Rank.SIX)

    def explain(self) -> Sequence[tuple[str, str]]:
        from scorekeeper.games.sums.explanation import explain

        return explain(self.rules, self._match)


class _FirstRelease(CountedSums):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._counts_clubs = False  # "clubs 8" was a card.

    def earlier_version(self) -> Game | None:
        return None


class PlayedSums(CountedSums):
    """Adds what a play engine makes possible: the exact check, proofs, a referee and chances."""

    _claim_kind = SumClaim
    _sample: ClassVar[str]

    def prove(self, entries: RoundEntries) -> Proof:
        from scorekeeper.games.sums.record import proof_of

        self.score(entries)
        claim = read_claim(SumClaim, self.rules, entries, self._counts_clubs)
        return proof_of(claim, entries.names)

    def referee(self) -> Referee:
        from scorekeeper.games.sums.referee import SumReferee

        return SumReferee(self.rules)

    def sample_rounds(self, sides: int) -> Sequence[tuple[int, ...]]:
        from scorekeeper.games.sums.samples import sample_scores

        return self._match.samples(sample_scores(self._sample, self.rules)) if sides == 2 else ()


class Diloti(PlayedSums):
    rule_keys = rule_file.DILOTI_KEYS
    ignored_keys = rule_file.IGNORED_BY_DILOTI
    _read_rules = rule_file.read_diloti
    _sample = "diloti"


class Kontsina(PlayedSums):
    _sample = "kontsina"


def _no_play_engine() -> NotFound:
    return NotFound(
        _(
            "These rules capture by sums, so a round cannot be followed or shown play by "
            "play. Only its counts and sums are checked."
        ),
        _("To play Diloti or Kontsina in full, set jack_xeri = 0."),
    )
