"""Estimates skill from results, by the Plackett–Luce update of Weng and Lin (JMLR 12, 2011).

The constants are OpenSkill's defaults, and a test compares the two. That library is not used
because a club's stored ratings must verify under every later release, and because it takes several
times as long over a result.
"""

from collections.abc import Sequence
from math import exp, sqrt
from typing import NamedTuple

_LUCK = (25 / 6) ** 2
"""The variance of one side's play around its skill."""
_DRIFT = (25 / 300) ** 2
"""The variance that a skill gains before each match, so that it can always still change."""
_LEAST_KEPT = 0.0001
"""The smallest share of a variance that one result can leave."""


class Skill(NamedTuple):
    """What is believed about a player or a partnership. The defaults are a newcomer's."""

    mean: float = 25.0
    deviation: float = 25 / 3

    @property
    def rating(self) -> float:
        """A figure that the skill almost surely exceeds."""
        return round(self.mean - 3 * self.deviation, 2)


def after_a_match(sides: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    """Return each side's skills after a match. A lower place is better, and equal places drew."""
    means, variances = [], []
    for side in sides:
        means.append(sum([skill.mean for skill in side]))
        variances.append(sum([skill.deviation**2 + _DRIFT for skill in side]))
    spread = sqrt(sum(variances) + _LUCK * len(sides))
    strengths = [exp(mean / spread) for mean in means]
    # Each place is a contest among the sides that finished there or lower.
    contests = [
        (place, sum([each for each, its in zip(strengths, places, strict=True) if its >= place]))
        for place in set(places)
    ]

    after = []
    for side, place, strength, variance in zip(sides, places, strengths, variances, strict=True):
        surprise, information = 1 / places.count(place), 0.0
        for contested, all_strength in contests:
            if contested <= place:
                chance = strength / all_strength
                surprise -= chance
                information += chance * (1 - chance)
        gain, certainty = surprise / spread, information * sqrt(variance) / spread**3
        after.append([_updated(skill, gain, certainty) for skill in side])
    return after


def _updated(skill: Skill, gain: float, certainty: float) -> Skill:
    """The less that is known of a player, the more of their side's result they take."""
    variance = skill.deviation**2 + _DRIFT
    kept = max(1 - variance * certainty, _LEAST_KEPT)
    return Skill(skill.mean + variance * gain, sqrt(variance * kept))
