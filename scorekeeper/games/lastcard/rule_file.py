"""Reads the keys of a Last Card rule file into the engine's rules."""

import re

from engine.cards import PACK, Card
from engine.lastcard.rules import MOST_PLAYERS_BY_PACKS, Effect, HouseRules, Power, Rules
from scorekeeper.i18n import one_of
from scorekeeper.notation.card_tables import by_card
from scorekeeper.notation.settings import Settings

KEYS = ("scoring", "target", "packs", "hand_size", *HouseRules._fields, "powers", "points")


_COUNTED = (Effect.DRAW, Effect.CANCEL)
_COUNTED_POWER = re.compile(rf"({'|'.join(_COUNTED)}) ([1-9][0-9]?)")
_PLAIN_POWERS = [effect.value for effect in Effect if effect not in _COUNTED]
_HIGHEST_CARD_POINTS = 1_000


def read_rules(settings: Settings) -> Rules:
    no_powers = dict.fromkeys(PACK, Power(Effect.NONE))
    return Rules(
        powers=no_powers | by_card(settings.table("powers"), _power),
        points=_read_points(settings.table("points")),
        packs=settings.choice("packs", MOST_PLAYERS_BY_PACKS),
        hand_size=settings.number("hand_size", low=2, high=25),
        house=HouseRules(*(settings.flag(key, False) for key in HouseRules._fields)),
    )


def _read_points(table: Settings) -> dict[Card, int]:
    given = by_card(table, _points)
    # Asking for a rank that is missing refuses it by name.
    return {card: given.get(card) or _points(table, card.rank.code) for card in PACK}


def _points(table: Settings, key: str) -> int:
    return table.number(key, low=1, high=_HIGHEST_CARD_POINTS)


def _power(table: Settings, key: str) -> Power:
    text = table.text(key)
    if text in _PLAIN_POWERS:
        return Power(Effect(text))
    if found := _COUNTED_POWER.fullmatch(text):
        return Power(Effect(found[1]), int(found[2]))
    known = [*_PLAIN_POWERS, *(f"{effect} N" for effect in _COUNTED)]
    raise table.wrong_value(key, one_of(known), known)
