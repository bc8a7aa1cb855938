"""Games under the presets and under house rules, and a short way to put entries to them."""

import json
from functools import cache

from scorekeeper.games.interface import RoundEntries
from scorekeeper.games.rule_sets import load_rules, restore_rules

NAMES = ("Maria", "Nikos")

_ANY_POINTS = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 0, "JD": 7, "7H": 25, "3S": 2, "10D": 13}
HOUSE_RULES = {
    "no last xeri": {"last_card_xeri": False},
    "jack stays": {"redeal_on_jack": False},
    "jack on any": {"jack_on_any_xeri": True},
    "bottom shown": {"show_bottom_card": True, "hand_size": 4, "jack_on_any_xeri": True},
    "other values": {"most_cards": 5, "xeri": 7, "jack_xeri": 50, "points": _ANY_POINTS},
    "no blanks": {"most_cards": 0, "points": dict.fromkeys([*"A23456789JQK", "10"], 1)},
}
PLAYABLE = ("xeri", "xeri-16", "pisti", *HOUSE_RULES)
EVERY_RULE_SET = (*PLAYABLE, "diloti", "kontsina")


def with_keys(**keys):
    return restore_rules("house", json.dumps(json.loads(load_rules().definition) | keys)).game


@cache
def game_called(name):
    return with_keys(**HOUSE_RULES[name]) if name in HOUSE_RULES else load_rules(name).game


def claim(*texts, dealer=None):
    """Maria's text and then Nikos's."""
    return RoundEntries(NAMES, {side: text for side, text in enumerate(texts) if text}, dealer)


def score(*texts, rules="xeri", dealer=None, unchecked=False):
    return game_called(rules).score(claim(*texts, dealer=dealer), unchecked=unchecked)


def totals_of(*texts, **options):
    return [side.total for side in score(*texts, **options).sides]
