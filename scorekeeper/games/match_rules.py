"""Holds the rules by which a game's rounds make a match: by adding up points, or by rounds won."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from engine.match import Terms
from scorekeeper.games.interface import Column, RuleKey, ScoredRound
from scorekeeper.i18n import N_, _, ngettext, pgettext
from scorekeeper.notation.settings import Settings

TARGET = RuleKey("target", N_("Target"), "number")
MATCH_KEYS = (
    TARGET,
    RuleKey(
        "scoring",
        N_("The match counts"),
        "choice",
        (("points", N_("Points")), ("rounds", N_("Rounds won"))),
        default="points",
    ),
    RuleKey(
        "both_past",
        N_("If both sides reach the target"),
        "choice",
        (("higher", N_("The higher total wins")), ("raise", N_("The target rises by 100"))),
        default="higher",
    ),
)

_TARGET_RISE = 100
_MOST_ROUNDS_TO_WIN = 50


class MatchRules(NamedTuple):
    terms: Terms

    @classmethod
    def read(cls, settings: Settings) -> Self:
        target = settings.number("target") or None
        rises = settings.choice("both_past", ("higher", "raise"), "higher") == "raise"
        if settings.choice("scoring", ("points", "rounds"), "points") == "points":
            return cls(Terms(target, target_rise=_TARGET_RISE * rises))
        # A preset's 151 or 61 is meant in points, and rules that extend it inherit it.
        in_rounds = target if target and target <= _MOST_ROUNDS_TO_WIN else None
        return cls(Terms(in_rounds, counts_rounds=True))

    def counted(self, scored: ScoredRound) -> ScoredRound:
        """Return what a round adds to the match. A round that is won keeps its points as a fact."""
        if not self.terms.counts_rounds:
            return scored
        wins = _wins([side.total for side in scored.sides])
        sides = (
            side._replace(total=won, facts={**side.facts, "round_total": side.total})
            for side, won in zip(scored.sides, wins, strict=True)
        )
        return scored._replace(sides=tuple(sides))

    def samples(self, totals: Sequence[tuple[int, ...]]) -> Sequence[tuple[int, ...]]:
        """Return what simulated rounds with these totals add to the match."""
        return list(map(_wins, totals)) if self.terms.counts_rounds else totals

    def columns(self) -> list[Column]:
        heading, short_heading = _("Points"), pgettext("narrow", "All")
        column = Column(heading, short_heading, lambda facts: facts.get("round_total"))
        return [column] if self.terms.counts_rounds else []

    def explain(self) -> Iterator[str]:
        target = self.terms.target
        if self.terms.counts_rounds:
            yield _(
                "The highest score wins the round, and nobody wins a level one. "
                "The match counts rounds won."
            )
        if target is None:
            yield _("The players name a target or a number of rounds.")
        elif self.terms.counts_rounds:
            yield ngettext(
                "The first side to win {target} round wins.",
                "The first side to win {target} rounds wins.",
                target,
            ).format(target=target)
        elif not self.terms.target_rise:
            yield _(
                "It ends with the round in which a side reaches {target}. "
                "The higher total wins, and level sides play on."
            ).format(target=target)
        else:
            yield _("The first side to reach {target} wins.").format(target=target)
        if self.terms.target_rise:
            yield _(
                "Whenever two sides reach the target in the same round, it rises by {rise}."
            ).format(rise=self.terms.target_rise)

    def other_target(self, terms: Terms, totals: Sequence[int]) -> int | None:
        """Return the target that ``both_past = "raise"`` would have set, where it differs."""
        raised = terms._replace(target_rise=_TARGET_RISE).target_at(totals)
        differs = raised is not None and raised != terms.target_at(totals) and max(totals) < raised
        return raised if differs and not terms.counts_rounds else None


def _wins(totals: Sequence[int]) -> tuple[int, ...]:
    best = max(totals)
    return tuple(int(total == best and totals.count(best) == 1) for total in totals)
