"""Implements the game interface for Xeri and its relatives.

Whatever an ordinary accepted round does not need is imported where it is used.
"""

from collections.abc import Mapping, Sequence
from copy import copy

from engine.match import Terms
from engine.xeri.claims import RoundClaim
from scorekeeper.errors import Impossible, NotFound
from scorekeeper.games.entry_data import DataValue
from scorekeeper.games.interface import (
    Column,
    EntryForm,
    Game,
    PastRound,
    Proof,
    Referee,
    RoundEntries,
    ScoredRound,
    Turn,
)
from scorekeeper.games.match_rules import MatchRules
from scorekeeper.games.xeri import form
from scorekeeper.games.xeri.facts import columns_for
from scorekeeper.games.xeri.rule_file import KEYS, most_sides, read_rules
from scorekeeper.games.xeri.scoring import read_claim, score_claim
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup
from scorekeeper.notation.settings import Settings


class Xeri(Game):
    rule_keys = KEYS

    def __init__(self, settings: Settings) -> None:
        self.rules = read_rules(settings)
        self._match = MatchRules.read(settings)
        self._most_sides = most_sides(settings, self.rules)
        self.terms = self._match.terms
        self.data_kinds = form.data_kinds(self.rules)
        self._counts_clubs = bool(self.rules.most_clubs)

    def check_sides(self, lineups: Sequence[Lineup]) -> None:
        self._check_count(len(lineups))
        if len(lineups) > 2 and any(len(lineup) > 1 for lineup in lineups):
            raise Impossible(_("Partnerships play two against two. Three or four play each alone."))

    def score(self, entries: RoundEntries, *, unchecked: bool = False) -> ScoredRound:
        self._check_count(len(entries.names))
        if len(entries.names) == 2:
            return self._match.counted(score_claim(self._claim(entries), entries, unchecked))
        from scorekeeper.games.xeri.alone import score_alone

        return self._match.counted(score_alone(self.rules, entries, unchecked))

    def earlier_version(self) -> Game | None:
        if not self._counts_clubs:
            return None
        earlier = copy(self)
        earlier._counts_clubs = False  # "clubs 8" used to be a card.
        return earlier

    def entry_forms(self, sides: int = 2) -> Sequence[EntryForm]:
        return form.entry_forms(self.rules, sides)

    def write_entry(self, data: Mapping[str, DataValue]) -> str:
        return form.write_entry(data)

    def prove(self, entries: RoundEntries) -> Proof:
        from scorekeeper.games.xeri.alone import prove_alone
        from scorekeeper.games.xeri.record import proof_of

        self._need_play_engine()
        self.score(entries)
        if len(entries.names) > 2:
            return prove_alone(self.rules, entries)
        return proof_of(self._claim(entries), entries.names)

    def referee(self) -> Referee:
        from scorekeeper.games.xeri.referee import XeriReferee

        self._need_play_engine()
        return XeriReferee(self.rules, self._most_sides)

    def next_turn(self, playing: Sequence[int], last: PastRound | None, dealer: int | None) -> Turn:
        previous = last.dealer if last else dealer
        if previous is None:
            return Turn()
        at = playing.index(previous) + (last is not None)
        return Turn(playing[at % len(playing)], starter=playing[(at + 1) % len(playing)])

    def columns(self) -> Sequence[Column]:
        return [*columns_for(self.rules), *self._match.columns()]

    def examples(self, names: Sequence[str]) -> Sequence[str]:
        from scorekeeper.games.xeri.explanation import examples

        return examples(self.rules, names)

    def explain(self) -> Sequence[tuple[str, str]]:
        from scorekeeper.games.xeri.explanation import explain

        return explain(self.rules, self._match, self._most_sides)

    def sample_rounds(self, sides: int) -> Sequence[tuple[int, ...]]:
        from scorekeeper.games.xeri.samples import sample_scores

        if self.rules.capture_by_sums or sides > self._most_sides:
            return ()
        return self._match.samples(sample_scores(self.rules, sides))

    def other_target(self, terms: Terms, totals: Sequence[int]) -> int | None:
        return None if self.rules.capture_by_sums else self._match.other_target(terms, totals)

    def _claim(self, entries: RoundEntries) -> RoundClaim:
        return read_claim(self.rules, entries, self._counts_clubs)

    def _need_play_engine(self) -> None:
        if self.rules.capture_by_sums:
            raise NotFound(
                _(
                    "These rules capture by sums, so a round cannot be followed or shown play by "
                    "play. Only its counts and sums are checked."
                )
            )

    def _check_count(self, sides: int) -> None:
        if not 2 <= sides <= self._most_sides:
            wording = (
                _("This game has two sides, not {sides}. Write partners as Maria+Eleni.")
                if self._most_sides == 2
                else _("This game has two, three or four sides, not {sides}.")
            )
            raise Impossible(wording.format(sides=sides))
