"""Implements the game interface for Xeri and its relatives.

Whatever an ordinary accepted round does not need is imported where it is used.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import partial

from engine.cards import Card
from engine.match import Terms
from engine.xeri.claims import RoundClaim
from scorekeeper.errors import Impossible, NotFound
from scorekeeper.games.entry_data import DataValue
from scorekeeper.games.interface import (
    Column,
    EntryForm,
    Field,
    Game,
    PastRound,
    Proof,
    Referee,
    RoundEntries,
    ScoredRound,
    Turn,
)
from scorekeeper.games.xeri import form
from scorekeeper.games.xeri.facts import columns_for
from scorekeeper.games.xeri.rule_file import KEYS, read_rules
from scorekeeper.games.xeri.scoring import read_claim, score_claim
from scorekeeper.games.xeri.wording import counted
from scorekeeper.i18n import _
from scorekeeper.notation.names import Lineup
from scorekeeper.notation.settings import Settings


class Xeri(Game):
    keys = KEYS

    def __init__(self, settings: Settings) -> None:
        self.rules = read_rules(settings)
        self.terms = Terms(target=settings.number("target") or None)
        self.data_kinds = form.data_kinds(self.rules)
        self._counts_clubs = bool(self.rules.most_clubs)

    def check_sides(self, lineups: Sequence[Lineup]) -> None:
        _need_two_sides(len(lineups))

    def score(self, entries: RoundEntries, *, unchecked: bool = False) -> ScoredRound:
        return score_claim(self._claim(entries), entries, unchecked)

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
        from scorekeeper.games.xeri.record import proof_of

        self._need_play_engine()
        self.score(entries)
        return proof_of(self._claim(entries), entries.names)

    def referee(self) -> Referee:
        from scorekeeper.games.xeri.referee import XeriReferee

        self._need_play_engine()
        return XeriReferee(self.rules)

    def next_turn(self, playing: Sequence[int], last: PastRound | None, dealer: int | None) -> Turn:
        previous = last.dealer if last else dealer
        if previous is None:
            return Turn()
        other = next(side for side in playing if side != previous)
        return Turn(other, starter=previous) if last else Turn(previous, starter=other)

    def columns(self) -> Sequence[Column]:
        return columns_for(self.rules)

    def examples(self, names: Sequence[str]) -> Sequence[str]:
        from scorekeeper.games.xeri.explanation import examples

        return examples(self.rules, names)

    def explain(self) -> Sequence[tuple[str, str]]:
        from scorekeeper.games.xeri.explanation import explain

        return explain(self.rules, self.terms)

    def sample_rounds(self, sides: int) -> Sequence[tuple[int, ...]]:
        from scorekeeper.games.xeri.samples import sample_scores

        return () if self.rules.capture_by_sums or sides != 2 else sample_scores(self.rules)

    def entry_fields(self) -> Sequence[Field]:
        fields = [
            Field(_("Cards"), "number", partial(counted, "cards")),
            Field(_("Card points"), "points", partial(counted, "points")),
        ]
        if self.rules.has_xeris:
            fields.append(Field(_("Xeris"), "tally", partial(counted, "xeris")))
        if self.rules.has_jack_xeris:
            fields.append(Field(_("Jack xeris"), "tally", partial(counted, "jack_xeris")))
        if self.rules.most_clubs:
            fields.append(Field(_("Most clubs"), "flag", lambda _on: _("most clubs")))
        return fields

    def scoring_cards(self) -> Mapping[Card, int]:
        return {card: worth for card, worth in self.rules.pack.worth.items() if worth}

    def _claim(self, entries: RoundEntries) -> RoundClaim:
        _need_two_sides(len(entries.names))
        return read_claim(self.rules, entries, self._counts_clubs)

    def _need_play_engine(self) -> None:
        if self.rules.capture_by_sums:
            raise NotFound(
                _(
                    "These rules capture by sums, so a round cannot be followed or shown play by "
                    "play. Only its counts and sums are checked."
                )
            )


def _need_two_sides(sides: int) -> None:
    if sides != 2:
        raise Impossible(
            _("This game has two sides, not {sides}. Write partners as Maria+Eleni.").format(
                sides=sides
            )
        )
