"""Provides simulated scores, for estimating who will win a match.

The shipped file keeps the piles and xeris of simulated rounds, so that any house's points can be
counted from them. ``python -m scorekeeper.games.sums.samples`` rewrites it.
"""

import json
from functools import lru_cache
from random import Random

from engine.cards import PACK
from engine.sums.diloti import Diloti
from engine.sums.kontsina import Kontsina
from engine.sums.scoring import SumRules
from scorekeeper.resources import DATA

SHIPPED = DATA / "simulated" / "sums.json"

_GAMES = {"diloti": Diloti(), "kontsina": Kontsina()}
_SHIPPED_ROUNDS = 500


@lru_cache(maxsize=16)
def sample_scores(game: str, rules: SumRules) -> tuple[tuple[int, ...], ...]:
    """Return both totals of each round, once each way round, so that neither side is favoured."""
    totals = []
    for leaders, *xeris in json.loads(SHIPPED.read_bytes())[game]:
        bits = int(leaders, 16)
        piles = [[card for at, card in enumerate(PACK) if bits >> at & 1 == bit] for bit in (1, 0)]
        totals.append(tuple(take.total for take in rules.result_of(piles, xeris)))
    return (*totals, *(each[::-1] for each in totals))


def simulated_rows(game: str, rounds: int = _SHIPPED_ROUNDS) -> list[list[str | int]]:
    """Play rounds, and return each as the leader's pile, a bit to a card, and both sides' xeris."""
    from engine.sums.bots import play_round

    random = Random(0)
    played = (play_round(_GAMES[game], random) for _ in range(rounds))
    return [
        [f"{sum(1 << PACK.index(card) for card in each.piles[0]):x}", *each.xeris]
        for each in played
    ]


if __name__ == "__main__":
    rows = {game: simulated_rows(game) for game in _GAMES}
    SHIPPED.write_text(json.dumps(rows, separators=(",", ":")) + "\n", encoding="utf-8")
