import pytest

from engine.cards import CARD_BY_CODE, PACK
from engine.lastcard.rules import Effect, HouseRules, Power
from scorekeeper.errors import Unreadable
from scorekeeper.games.rule_sets import load_rules
from tests.games.lastcard.tables import PRESETS, game


@pytest.fixture
def extend(tmp_path):
    def load(text):
        path = tmp_path / "ours.toml"
        path.write_text(f'extends = "lastcard"\n{text}', "utf-8")
        return load_rules(str(path)).game.rules

    return load


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_has_no_house_rules_and_a_pack_worth_536(preset):
    rule_set = load_rules(preset)
    assert rule_set.family == "lastcard"
    assert rule_set.game.rules.house == HouseRules()
    assert rule_set.game.rules.worth(PACK) == 536


def test_a_card_overrides_its_rank(extend):
    rules = extend('[powers]\n"2h" = "draw 4"\n8 = "none"\n[points]\nQS = 13\nq = 12')
    powers = [rules.powers[CARD_BY_CODE[code]] for code in ("2H", "2C", "8C")]
    assert powers == [Power(Effect.DRAW, 4), Power(Effect.DRAW, 2), Power(Effect.NONE)]
    assert [rules.points[CARD_BY_CODE[code]] for code in ("QS", "QH")] == [13, 12]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("must_ply = true", '"must_ply".*Did you mean must_play'),
        ("pack = 2", '"pack".*Did you mean packs'),
        ("[power]", '"power".*Did you mean powers'),
        ('chain = "ture"', "chain must be true or false.*Did you mean true"),
        ('scoring = "pionts"', "scoring must be rounds or points.*Did you mean points"),
        ("packs = 3", "packs must be 1 or 2"),
        ("hand_size = 1", "hand_size must be a whole number from 2"),
        ("powers = 3", "powers must be a table"),
        ('[powers]\nK = "revers"', r"powers\.K must be.*Did you mean reverse"),
        ('[powers]\n2 = "draw"', r"powers\.2 must be.*Did you mean draw N"),
        ('[powers]\n2 = "draw 0"', r"powers\.2 must be"),
        ('[powers]\nJSS = "skip"', r'"powers\.JSS".*Did you mean JS'),
        ("[points]\nA = 0", r"points\.A must be a whole number from 1"),
    ],
)
def test_a_mistake_names_the_key_and_the_nearest_right_one(extend, text, words):
    with pytest.raises(Unreadable, match=words):
        extend(text)


def test_every_card_needs_points():
    with pytest.raises(Unreadable, match=r"lack the key points\.2"):
        game(points={"A": 50})
