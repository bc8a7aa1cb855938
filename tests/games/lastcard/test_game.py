import json
import subprocess
import sys

import pytest

from engine.match import Terms
from scorekeeper.errors import Impossible
from scorekeeper.games.interface import PastRound, Turn
from scorekeeper.games.lastcard import samples
from tests.games.lastcard.tables import ALL_HOUSE_RULES, PRESETS, game, score


def table(players):
    return [(f"P{seat}",) for seat in range(players)]


def test_the_presets_terms():
    assert game("lastcard").terms == game("blackjack").terms == Terms(3)
    assert game("lastcard-points").terms == Terms(100, lowest_wins=True)
    assert game(target=0).terms.target is None


@pytest.mark.parametrize(
    ("keys", "most", "mend"),
    [
        ({}, 7, "packs = 2"),
        ({"packs": 2}, 12, "two tables"),
        ({"hand_size": 13}, 3, "packs = 2"),
    ],
)
def test_the_packs_limit_the_table(keys, most, mend):
    game(**keys).check_sides(table(most))
    with pytest.raises(Impossible, match=f"{most} players at most.*{mend}"):
        game(**keys).check_sides(table(most + 1))


@pytest.mark.parametrize(
    ("lineups", "words"), [([("A", "B"), ("C",)], "partnership"), (table(1), "at least two")]
)
def test_everyone_plays_alone_against_someone(lineups, words):
    with pytest.raises(Impossible, match=words):
        game().check_sides(lineups)


@pytest.mark.parametrize(
    ("winners", "playing", "starter"),
    [
        ({2}, [0, 1, 2, 3], 2),
        ({1, 3}, [0, 1, 2, 3], 1),
        ({1, 3}, [0, 2, 3], 3),
        ({1}, [0, 2, 3], 2),
        ({3}, [1, 2], 1),
        (set(), [1, 2], 1),
    ],
)
def test_the_winner_starts_or_the_next_round_the_table(winners, playing, starter):
    last = PastRound({seat: {"won": seat in winners} for seat in range(4)}, None)
    assert game().next_turn(playing, last, dealer=0) == Turn(None, starter)


def test_whoever_is_named_first_starts_the_match():
    assert game().next_turn([0, 1, 2], None, dealer=1) == Turn(dealer=1, starter=0)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", range(2, 13))
def test_the_examples_are_accepted(preset, players):
    rules = game(preset, packs=1 if players <= 7 else 2)
    names = [name for (name,) in table(players)]
    for example in rules.examples(names):
        assert sum(side.facts["won"] for side in score(rules, example, names).sides) >= 1


def test_the_columns_show_what_is_known():
    rules = game()
    sides = score(rules, "Anna: out | Ben: Kh 3s | Cy: 4 cards").sides
    assert [[column.value(side.facts) for column in rules.columns()] for side in sides] == [
        ["out", None, None],
        [None, "K♥ 3♠", 13],
        [None, "4 cards", None],
    ]


def test_the_explanation_follows_the_rule_file():
    plain = dict(game().explain())
    varied = dict(game("blackjack", scoring="points", packs=2, **ALL_HOUSE_RULES).explain())
    assert not {"J♣ J♠", "House rules"} & plain.keys()
    assert plain["Card points"].startswith("A = 50; J Q K = 10.")
    assert "5 cards" in varied["J♣ J♠"]
    assert "12, with 2 packs" in varied["Players"]
    assert "lowest total" in varied["The match"]
    assert varied["House rules"].count(".") == len(ALL_HOUSE_RULES)


def test_each_player_wins_the_sampled_rounds_equally_often():
    assert game().sample_rounds(3) == [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    for players in (2, 3, 7, 12):
        rounds = game("lastcard-points", packs=2).sample_rounds(players)
        assert all(len(each) == players and each.count(0) == 1 for each in rounds)
        assert len({sum(seat) for seat in zip(*rounds, strict=True)}) == 1


def test_the_shipped_hands_are_what_the_bots_are_left_with():
    assert json.loads(samples.SHIPPED.read_bytes())["3"][:5] == samples.losing_hands(3, rounds=5)


def test_keeping_score_does_not_load_the_play_engine():
    program = "import sys, scorekeeper.games.lastcard.game; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    loaded = {name for name in run.stdout.decode().split() if name.startswith("engine.lastcard.")}
    assert loaded == {f"engine.lastcard.{name}" for name in ("rules", "scoring", "penalties")}
