"""Spots results that are possible, but less likely than a typing mistake."""

from collections.abc import Iterator
from enum import Enum, auto

from engine.capture.results import KnownResult
from engine.capture.rules import CaptureRules

_DEVIATIONS = 4


class Rarity(Enum):
    MANY_XERIS = auto()
    NO_CARDS = auto()
    FEW_CARDS = auto()
    RICH_PILE = auto()


def rarities(rules: CaptureRules, known: KnownResult) -> Iterator[Rarity]:
    """Yield what is unusual about a side's result. The thresholds come from simulated play."""
    if (unlikely := rules.unlikely) is None:
        return
    if _fewest_xeris(rules, known) >= unlikely.xeris:
        yield Rarity.MANY_XERIS
    if known.cards == 0:
        yield Rarity.NO_CARDS
    elif known.cards and known.cards <= unlikely.cards:
        yield Rarity.FEW_CARDS
    elif known.cards and known.points and _is_rich(rules, known.cards, known.points):
        yield Rarity.RICH_PILE


def _fewest_xeris(rules: CaptureRules, known: KnownResult) -> int:
    """Count a side's xeris. Where only the total is known, a Jack xeri counts as two."""
    if known.xeris is not None and known.jack_xeris is not None:
        return known.xeris + known.jack_xeris
    beyond_cards = (known.total or 0) - rules.round_points
    return -(-beyond_cards // rules.xeri) if rules.xeri else 0


def _is_rich(rules: CaptureRules, cards: int, points: int) -> bool:
    """Tell whether the pile holds far more points than so many random cards would."""
    pack = rules.pack
    mean = pack.points / pack.size
    spread = sum(worth * worth for worth in pack.worth.values()) / pack.size - mean * mean
    variance = cards * spread * (pack.size - cards) / (pack.size - 1)
    excess = points - cards * mean
    return excess >= 1 and excess * excess > _DEVIATIONS**2 * variance
