"""Reads the keys that every capture game has: what the cards, the bonuses and the xeris score."""

from functools import partial

from engine.capture.rules import Pack
from engine.cards import PACK
from scorekeeper.games.interface import RuleKey
from scorekeeper.i18n import N_
from scorekeeper.notation.card_tables import by_card
from scorekeeper.notation.settings import Settings

HAND_SIZE = RuleKey("hand_size", N_("Cards in a hand"), "choice", ((4, "4"), (6, "6")))
MOST_CARDS = RuleKey("most_cards", N_("Points for most cards"), "number")
XERI = RuleKey("xeri", N_("Points for a xeri"), "number")
LAST_CARD_XERI = RuleKey("last_card_xeri", N_("The last card can make a xeri"), "flag")
POINTS = RuleKey("points", N_("Card points"), "table")

_HIGHEST_CARD_POINTS = 100
_HIGHEST_BONUS = 1000


def read_bonus(settings: Settings, key: str, default: int | None = None) -> int:
    return settings.number(key, default, high=_HIGHEST_BONUS)


def read_pack(settings: Settings) -> Pack:
    worth = by_card(settings.table("points"), partial(Settings.number, high=_HIGHEST_CARD_POINTS))
    return Pack({card: worth.get(card, 0) for card in PACK})
