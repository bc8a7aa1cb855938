"""Implements the game interface for Xeri and its relatives.

Whatever an ordinary accepted round does not need is imported where it is used.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from engine.cards import Card
from engine.match import Terms
from engine.xeri.claims import KnownResult, RoundClaim, SideClaim, known_results
from engine.xeri.rarity import Rarity, rarities
from scorekeeper.errors import Impossible, NotFound
from scorekeeper.games.interface import (
    Claim,
    Column,
    Field,
    Game,
    PastRound,
    Proof,
    Referee,
    ScoredRound,
    SideScore,
    Turn,
)
from scorekeeper.games.xeri.entries import counted, read_entry
from scorekeeper.games.xeri.facts import columns_for, facts_of
from scorekeeper.games.xeri.rule_file import KEYS, read_rules
from scorekeeper.i18n import N_, _
from scorekeeper.notation.names import Lineup
from scorekeeper.notation.settings import Settings

_WARNINGS = {
    Rarity.MANY_XERIS: N_("So many xeris for {side} are possible, but very unlikely. Check them."),
    Rarity.NO_CARDS: N_("No cards at all for {side} is possible, but very unlikely. Check it."),
    Rarity.RICH_PILE: N_(
        "So many points in so few cards for {side} are possible, but very unlikely. Check them."
    ),
}


class Xeri(Game):
    keys = KEYS

    def __init__(self, settings: Settings) -> None:
        self.rules = read_rules(settings)
        self.terms = Terms(target=settings.number("target") or None)

    def check_sides(self, lineups: Sequence[Lineup]) -> None:
        _need_two_sides(len(lineups))

    def score(self, entries: Claim, *, unchecked: bool = False) -> ScoredRound:
        claim = self._claim(entries)
        known = known_results(claim)
        warnings = tuple(self._warnings(known, entries.names)) if known else ()
        if unchecked and not _has_totals(known):
            from engine.xeri.unchecked import unchecked_results

            known, warnings = unchecked_results(claim), ()
        if known is None or not _has_totals(known):
            from scorekeeper.games.xeri import refusals

            typed = [f"{entries.names[side]}: {text}" for side, text in entries.texts.items()]
            if known is None:
                raise refusals.impossible(claim, entries.names, typed)
            refuse = refusals.unfinished if unchecked else refusals.ambiguous
            raise refuse(claim, entries.names, typed)
        return ScoredRound(tuple(map(self._side_score, known)), warnings)

    def prove(self, entries: Claim) -> Proof:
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

    def _claim(self, entries: Claim) -> RoundClaim:
        _need_two_sides(len(entries.names))
        ours, theirs = (
            read_entry(entries.texts[side]) if side in entries.texts else SideClaim()
            for side in (0, 1)
        )
        seats = 4 if all("+" in name for name in entries.names) else 2
        return RoundClaim(self.rules, (ours, theirs), entries.dealer, seats)

    def _side_score(self, known: KnownResult) -> SideScore:
        xeris = (known.xeris or 0) + (known.jack_xeris or 0)
        return SideScore(known.total or 0, facts_of(self.rules, known), xeris)

    def _warnings(self, sides: Sequence[KnownResult], names: Sequence[str]) -> Iterator[str]:
        for known, name in zip(sides, names, strict=True):
            for rarity in rarities(self.rules, known):
                yield _(_WARNINGS[rarity]).format(side=name)

    def _need_play_engine(self) -> None:
        if self.rules.capture_by_sums:
            raise NotFound(
                _(
                    "These rules capture by sums, so a round cannot be followed or shown play by "
                    "play. Only its counts and sums are checked."
                )
            )


def _has_totals(sides: Sequence[KnownResult] | None) -> bool:
    return sides is not None and all(known.total is not None for known in sides)


def _need_two_sides(sides: int) -> None:
    if sides != 2:
        raise Impossible(
            _("This game has two sides, not {sides}. Write partners as Maria+Eleni.").format(
                sides=sides
            )
        )
