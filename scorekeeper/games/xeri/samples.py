"""Provides simulated scores, for estimating who will win a match.

The presets' samples are shipped. ``python -m scorekeeper.games.xeri.samples`` rewrites them.
"""

import json
from collections import Counter
from functools import lru_cache

from engine.xeri.rules import Rules
from scorekeeper.resources import DATA

SHIPPED = DATA / "simulated" / "xeri.json"

_PRESETS = (("xeri", 2), ("xeri-16", 2), ("pisti", 2), ("pisti", 3), ("pisti", 4))
_SHIPPED_ROUNDS = 2000
_ROUNDS_ON_DEMAND = 200


@lru_cache(maxsize=16)
def sample_scores(rules: Rules, sides: int = 2) -> tuple[tuple[int, ...], ...]:
    shipped = json.loads(SHIPPED.read_bytes()).get(_signature(rules, sides))
    if shipped is None:
        from engine.xeri.bots import simulate_scores

        return tuple(simulate_scores(rules, _ROUNDS_ON_DEMAND, sides))
    return tuple(tuple(score) for *score, times in shipped for _ in range(times))


def shipped_text() -> str:
    """Return the shipped file's text: each preset's totals, and how often each came up."""
    from engine.xeri.bots import simulate_scores
    from scorekeeper.games.xeri.rule_file import read_rules
    from scorekeeper.notation.rule_files import read_preset
    from scorekeeper.notation.settings import Settings

    lines = []
    for preset, sides in _PRESETS:
        rules = read_rules(Settings(read_preset(preset)[1], preset))
        times = Counter(simulate_scores(rules, _SHIPPED_ROUNDS, sides))
        rows = json.dumps([[*score, times[score]] for score in times], separators=(",", ":"))
        lines.append(f'"{_signature(rules, sides)}":\n{rows}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _signature(rules: Rules, sides: int) -> str:
    """Return a key made of the rules that affect a round, so that other targets share a sample."""
    worth = ",".join(map(str, rules.pack.worth.values()))
    return " ".join([worth, *map(str, rules[1:]), str(sides)])


if __name__ == "__main__":
    SHIPPED.write_text(shipped_text(), encoding="utf-8")
