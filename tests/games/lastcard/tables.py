"""Last Card under any rules, driven by the text that a user would type."""

import json

from engine.lastcard.rules import HouseRules
from scorekeeper.games.interface import RoundEntries
from scorekeeper.games.rule_sets import load_rules, restore_rules
from scorekeeper.notation.entries import by_side, read_entries

PRESETS = ("lastcard", "lastcard-points", "blackjack")
ALL_HOUSE_RULES = dict.fromkeys(HouseRules._fields, True)
NAMES = ("Anna", "Ben", "Cy")


def game(preset="lastcard", **keys):
    definition = json.loads(load_rules(preset).definition) | keys
    return restore_rules(preset, json.dumps(definition)).game


def score(rules, entries, names=NAMES, *, unchecked=False):
    texts = by_side(read_entries([entries]), [(name,) for name in names])
    return rules.score(RoundEntries(names, texts), unchecked=unchecked)


def totals(rules, entries, names=NAMES, **options):
    return [side.total for side in score(rules, entries, names, **options).sides]


def follow(top, lines="", players="A, B, C, D", preset="lastcard", **keys):
    """A referee who has read these lines, which are parted by ``|``."""
    referee = game(preset, **keys).referee()
    for line in [f"players: {players}", f"top: {top}", *filter(None, lines.split("|"))]:
        referee.read(line.strip())
    return referee


def facts(*arguments, **keys):
    """The report's facts, with each hand's size beside them under its player's name."""
    found = follow(*arguments, **keys).report().facts
    return {**found, **found["hands"]}
