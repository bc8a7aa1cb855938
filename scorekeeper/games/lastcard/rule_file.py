"""The keys of a Last Card rule file."""

import re
from collections.abc import Callable
from typing import TypeVar

from engine.cards import CARD_BY_CODE, PACK, RANK_BY_CODE, Card
from engine.lastcard.rules import MOST_PLAYERS_BY_PACKS, Effect, HouseRules, Power, Rules
from scorekeeper.i18n import one_of
from scorekeeper.notation.settings import Settings

KEYS = ("scoring", "target", "packs", "hand_size", *HouseRules._fields, "powers", "points")

_Value = TypeVar("_Value")

_COUNTED = (Effect.DRAW, Effect.CANCEL)
_COUNTED_POWER = re.compile(rf"({'|'.join(_COUNTED)}) ([1-9][0-9]?)")
_PLAIN_POWERS = [effect.value for effect in Effect if effect not in _COUNTED]
_DEAREST_CARD = 1_000


def read_rules(settings: Settings) -> Rules:
    no_powers = dict.fromkeys(PACK, Power(Effect.NONE))
    return Rules(
        powers=no_powers | _by_card(settings.table("powers"), _power),
        points=_read_points(settings.table("points")),
        packs=settings.choice("packs", MOST_PLAYERS_BY_PACKS),
        hand_size=settings.number("hand_size", low=2, high=25),
        house=HouseRules(*(settings.flag(key, False) for key in HouseRules._fields)),
    )


def _read_points(table: Settings) -> dict[Card, int]:
    given = _by_card(table, _points)
    # Asking for a rank that is missing refuses it by name.
    return {card: given.get(card) or _points(table, card.rank.code) for card in PACK}


def _points(table: Settings, key: str) -> int:
    return table.number(key, low=1, high=_DEAREST_CARD)


def _power(table: Settings, key: str) -> Power:
    text = table.text(key)
    if text in _PLAIN_POWERS:
        return Power(Effect(text))
    if found := _COUNTED_POWER.fullmatch(text):
        return Power(Effect(found[1]), int(found[2]))
    known = [*_PLAIN_POWERS, *(f"{effect} N" for effect in _COUNTED)]
    raise table.wrong_value(key, one_of(known), known)


def _by_card(table: Settings, read: Callable[[Settings, str], _Value]) -> dict[Card, _Value]:
    """A table whose keys are ranks or cards. A card overrides its rank."""
    by_rank: dict[Card, _Value] = {}
    by_card: dict[Card, _Value] = {}
    for key in table.keys():  # noqa: SIM118 (Settings is not a dict)
        if card := CARD_BY_CODE.get(key.upper()):
            by_card[card] = read(table, key)
        elif rank := RANK_BY_CODE.get(key.upper()):
            by_rank |= dict.fromkeys((card for card in PACK if card.rank == rank), read(table, key))
        else:
            raise table.unknown_key(key, [*RANK_BY_CODE, *CARD_BY_CODE])
    return by_rank | by_card
