"""Provides simulated penalties, for estimating who will win a match that is scored by points.

The shipped file holds the hands that bots were left with, so it serves any table of points.
``python -m scorekeeper.games.lastcard.samples`` rewrites it.
"""

import json
from functools import lru_cache
from itertools import islice
from random import Random

from engine.cards import PACK
from scorekeeper.resources import DATA

SHIPPED = DATA / "simulated" / "lastcard.json"

_TABLE_SIZES = range(2, 8)
_ROUNDS = 200


@lru_cache(maxsize=16)
def sample_penalties(points: tuple[int, ...], players: int) -> list[tuple[int, ...]]:
    """Return each player's penalty in many rounds. ``points`` are in the order of the pack.

    Each round counts once from each seat, so that no player is favoured.
    """
    worth = {card.code: value for card, value in zip(PACK, points, strict=True)}
    shipped = json.loads(SHIPPED.read_bytes())[str(min(players, _TABLE_SIZES[-1]))]
    # A table larger than any that was played takes its other losers from the next round.
    losers = (sum(map(worth.__getitem__, hand.split())) for hands in shipped for hand in hands)
    rounds = ((0, *islice(losers, players - 1)) for _ in shipped)
    whole = [each for each in rounds if len(each) == players]
    return [each[seat:] + each[:seat] for each in whole for seat in range(players)]


def losing_hands(players: int, rounds: int = _ROUNDS) -> list[list[str]]:
    """Let bots play, and return the hands that were left in each round that someone went out of."""
    from engine.lastcard.bots import Bot
    from engine.lastcard.position import deal, seen
    from scorekeeper.games.lastcard.rule_file import read_rules
    from scorekeeper.notation.rule_files import read_preset
    from scorekeeper.notation.settings import Settings

    rules = read_rules(Settings(read_preset("lastcard")[1], "lastcard"))
    chance = Random(players)
    bot = Bot(chance, holds_back=0, forgets_to_call=0)
    ends = (list(bot.play_out(deal(rules, players, chance)))[-1][2].position for _ in range(rounds))
    return [
        [" ".join(card.code for card in seen(hand)) for hand in end.hands if hand]
        for end in ends
        if not end.blocked
    ]


if __name__ == "__main__":
    tables = {players: losing_hands(players) for players in _TABLE_SIZES}
    SHIPPED.write_text(json.dumps(tables, separators=(",", ":")) + "\n", encoding="utf-8")
