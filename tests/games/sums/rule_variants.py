"""Diloti and Kontsina under house rules, and played rounds typed as people would type them."""

import json
from functools import cache
from random import Random
from types import SimpleNamespace

from engine.cards import Suit
from engine.sums.bots import careful, careless, play_round
from scorekeeper.games.referee_session import RefereeSession
from scorekeeper.games.rule_sets import load_rules, restore_rules
from tests.games.xeri.typing_forms import texts

KONTSINA_AS_FIRST_STORED = {
    "family": "kontsina",
    "capture_by_sums": True,
    "target": 0,
    "most_cards": 2,
    "most_clubs": 1,
    "xeri": 0,
    "jack_xeri": 0,
    "points": {"2C": 1, "10D": 1},
}
HOUSE_RULES = {
    "loose": ("diloti", {"declarations_in_sums": True, "raise_own": True, "hand_size": 4}),
    "ends": ("diloti", {"first_card_xeri": True, "last_card_xeri": False}),
    "three faces": ("diloti", {"three_faces_stay": True, "most_clubs": 1}),
    "must capture": ("diloti", {"must_capture": True}),
    "sweeps": ("kontsina", {"xeri": 10}),
}


def with_keys(preset, **keys):
    return restore_rules("house", json.dumps(json.loads(load_rules(preset).definition) | keys)).game


@cache
def game_called(name):
    preset, keys = HOUSE_RULES.get(name, (name, {}))
    return with_keys(preset, **keys)


def played_round(game, seed, seats=2):
    """Return a round in the shape that ``typing_forms`` reads. Some players are careless."""
    random, rules = Random(seed), game.rules
    bots = random.choice([(careful, careful), (careful, careless), (careless, careless)])
    played = play_round(rules.play, random, seats, bots)
    result = rules.result_of(played.piles, played.xeris)
    return SimpleNamespace(rules=rules, piles=played.piles, result=lambda: result, round=played)


def typed(played, form):
    """Return each side's text, with the clubs where they score and the form leaves them out."""
    entries = texts(played, form)
    if played.rules.most_clubs and form != "totals":
        side = int(sum(card.suit is Suit.CLUBS for card in played.piles[0]) < 7)
        entries[side] = ", ".join(filter(None, ["most clubs", entries.get(side)]))
    return entries


def refereed(game, lines):
    session = RefereeSession(game)
    for number, line in enumerate(lines.split("/") if isinstance(lines, str) else lines, 1):
        session.read(line, number)
    return session
