"""Check the rounds in rounds.jsonl against verdicts that did not come from this engine.

The rounds were generated under the preset ``xeri``, with Nikos dealing, and none is a record of
real play. Each has its ``entries``, and either ``totals`` or ``"refused": "impossible"``. The
verdicts came from a separate exact search, which agreed with exhaustive play on a pack of 16 cards.
That search is not part of this project. Never regenerate the verdicts with our own engine, because
they would then prove nothing.
"""

import json
from pathlib import Path

import pytest

from scorekeeper.errors import Impossible
from tests.games.xeri.rule_variants import claim, game_called, totals_of

CASES = [
    json.loads(line) for line in Path(__file__).with_name("rounds.jsonl").read_text().splitlines()
]


def texts_of(case):
    return [entry.partition(": ")[2] for entry in case["entries"]]


@pytest.mark.parametrize("case", [case for case in CASES if "totals" in case])
def test_a_possible_round_scores_and_has_a_proof(case):
    assert totals_of(*texts_of(case), dealer=1) == case["totals"]
    game = game_called("xeri")
    referee = game.referee()
    for line in game.prove(claim(*texts_of(case), dealer=1)).record:
        referee.read(line)
    assert [side["total"] for side in referee.report().facts["sides"]] == case["totals"]


@pytest.mark.parametrize("case", [case for case in CASES if "refused" in case])
def test_an_impossible_round_is_refused(case):
    with pytest.raises(Impossible):
        totals_of(*texts_of(case), dealer=1)
