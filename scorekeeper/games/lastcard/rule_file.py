"""Reads the keys of a Last Card rule file into the engine's rules."""

import re

from engine.cards import PACK, Card
from engine.lastcard.rules import MOST_PLAYERS_BY_PACKS, Effect, HouseRules, Power, Rules
from scorekeeper.games.interface import RuleKey
from scorekeeper.games.match_rules import TARGET
from scorekeeper.i18n import N_, one_of
from scorekeeper.notation.card_tables import by_card
from scorekeeper.notation.settings import Settings

_HOUSE_RULES = {
    "redraw_starter": N_("No card with a power starts the discards"),
    "must_play": N_("A player who can play must"),
    "play_after_draw": N_("A card just drawn may be played"),
    "four_no_pickup": N_("No card is drawn for not going again"),
    "kings_cumulative": N_("Every reversing card counts"),
    "chain": N_("Sets and sequences may be joined"),
}
_USUAL_POWERS = (
    ("none", N_("No power")),
    ("wild", N_("Names a suit")),
    ("draw 2", N_("Draw two")),
    ("draw 5", N_("Draw five")),
    ("cancel 2", N_("Cancels draw two")),
    ("cancel 5", N_("Cancels draw five")),
    ("again", N_("Again, in its suit")),
    ("cover", N_("Again, in any suit")),
    ("skip", N_("Skips a player")),
    ("reverse", N_("Reverses the play")),
)
KEYS = (
    TARGET,
    RuleKey(
        "scoring",
        N_("The match counts"),
        "choice",
        (("rounds", N_("Rounds won")), ("points", N_("Penalty points"))),
    ),
    RuleKey("packs", N_("Packs"), "choice", [(n, str(n)) for n in MOST_PLAYERS_BY_PACKS]),
    RuleKey("hand_size", N_("Cards in a hand"), "number"),
    *(RuleKey(key, _HOUSE_RULES[key], "flag", default=False) for key in HouseRules._fields),
    RuleKey("powers", N_("Powers"), "table", _USUAL_POWERS),
    RuleKey("points", N_("Card points"), "table"),
)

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
