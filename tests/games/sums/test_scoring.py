"""The exact check of Diloti and Kontsina on the full pack, and the rule files that reach it."""

import json
import re
from pathlib import Path

import pytest

from engine.capture import results
from scorekeeper.errors import Impossible, NotFound
from scorekeeper.games.interface import RoundEntries
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.games.sums import samples
from scorekeeper.games.sums.game import CountedSums, Diloti, Kontsina
from scorekeeper.games.xeri.game import Xeri
from tests.games.sums.rule_variants import (
    HOUSE_RULES,
    game_called,
    played_round,
    refereed,
    typed,
    with_keys,
)
from tests.games.xeri.rule_variants import NAMES, claim


def totals(game, *texts, dealer=None):
    return [side.total for side in game.score(claim(*texts, dealer=dealer)).sides]


@pytest.mark.parametrize("name", ["diloti", "kontsina", *HOUSE_RULES])
def test_a_played_round_is_accepted_in_any_form_and_its_proof_replays(name):
    game = game_called(name)
    for seed, form in enumerate(["counts", "totals", "tally", "pile", "scoring cards", "greek"]):
        played = played_round(game, seed)
        entries = RoundEntries(NAMES, typed(played, form), dealer=1)
        expected = [take.total for take in played.result()]
        assert [side.total for side in game.score(entries).sides] == expected
        sides = refereed(game, game.prove(entries).record).report().facts["sides"]
        assert [(side["name"], side["total"]) for side in sides] == [
            *zip(NAMES, expected, strict=True)
        ]


@pytest.mark.parametrize(
    ("rules", "texts", "reason"),
    [
        ("diloti", ["1 cards, 0 points"], "cannot have just one"),
        ("diloti", ["2 cards, 3 points"], "Maria cannot have won such a pile.*2 points for Maria"),
        ("diloti", ["the cards, 2 aces, 3 kings"], "Maria cannot have 3 kings"),
        ("diloti", ["Ah 3h 6d 7h 9d, 2 xeris"], "no order of play gives Maria 2 xeris"),
        ("diloti", ["26 cards, 4 points, 12 xeris", "12 xeris"], "too few cards for 24 xeris"),
        ("diloti", ["260", "1"], "cannot be shared out"),
        ("kontsina", ["1 cards, 0 points", "most clubs"], "cannot have just one"),
        ("kontsina", ["3h 5h 9h"], "Maria cannot have won such a pile"),
        ("kontsina", ["2s 7h 8s 10h Qs Qh"], "Maria cannot have won such a pile"),
        ("kontsina", ["Kh 5h 5s"], "Maria cannot have 1 king"),
    ],
)
def test_an_impossible_round_is_refused_with_its_reason(rules, texts, reason):
    with pytest.raises(Impossible, match=reason):
        totals(game_called(rules), *texts)


@pytest.mark.parametrize("texts", [("3", "18"), ("35 cards, 5 points", "1 xeri"), ("8", "3")])
def test_an_everyday_round_is_proved_where_a_numeral_must_capture(texts):
    game, entries = game_called("must capture"), claim(*texts, dealer=1)
    assert not game.score(entries).warnings
    assert refereed(game, game.prove(entries).record).is_finished


def test_who_dealt_can_decide():
    # Maria's 2 is left over, so she captured last, and it must have been the round's last card.
    assert totals(game_called("diloti"), "2h Qc Qd", dealer=0) == [0, 11]
    with pytest.raises(Impossible, match="when Nikos deals, only when Maria does"):
        totals(game_called("diloti"), "2h Qc Qd", dealer=1)


def test_a_search_past_its_budget_gives_a_warning_and_no_proof(monkeypatch):
    monkeypatch.setattr(results, "SEARCH_STEPS", 0)
    monkeypatch.setattr("engine.sums.proofs.SEARCH_STEPS", 0)
    game, entries = with_keys("diloti", target=62), claim("28 cards, 4 points")
    scored = game.score(entries)
    assert [side.total for side in scored.sides] == [8, 3]
    assert "could not be fully checked" in scored.warnings[0]
    with pytest.raises(NotFound):
        game.prove(entries)
    with pytest.raises(Impossible):
        game.score(claim("3 cards, 7 points"))


@pytest.mark.parametrize(
    ("rules", "texts", "warning"),
    [
        ("diloti", ["28 cards, 4 points, 9 xeris"], "So many xeris for Maria"),
        ("diloti", ["2 cards, 0 points"], "So few cards for Maria"),
        ("kontsina", ["0 cards"], "No cards at all for Maria"),
        ("diloti", ["28 cards, 4 points, 3 xeris"], ""),
    ],
)
def test_an_unlikely_round_is_recorded_with_a_warning(rules, texts, warning):
    warnings = game_called(rules).score(claim(*texts)).warnings
    assert [each[: len(warning)] for each in warnings] == [warning] * bool(warning)


@pytest.mark.parametrize("name", ["diloti", "kontsina"])
def test_the_shipped_sample_begins_with_what_the_bots_play(name):
    assert json.loads(samples.SHIPPED.read_bytes())[name][:5] == samples.simulated_rows(name, 5)


def test_the_sample_is_counted_with_the_houses_points_and_scoring():
    assert {sum(each) for each in game_called("kontsina").sample_rounds(2)} == {3, 5}
    assert {sum(each) for each in with_keys("kontsina", most_cards=7).sample_rounds(2)} == {3, 10}
    assert max(map(sum, with_keys("diloti", scoring="rounds").sample_rounds(2))) == 1


def test_the_match_rules_apply():
    assert totals(with_keys("kontsina", scoring="rounds"), "4", "1") == [1, 0]
    assert with_keys("diloti", both_past="raise").terms.target_at([70, 65]) == 161


@pytest.mark.parametrize(
    ("text", "game", "family"),
    [
        ('extends = "xeri"\ncapture_by_sums = true', CountedSums, "xeri"),
        ('extends = "xeri"\ncapture_by_sums = true\njack_xeri = 0', Diloti, "xeri"),
        ('extends = "xeri"\ncapture_by_sums = true\njack_xeri = 0\nxeri = 0', Kontsina, "xeri"),
        ('extends = "diloti"\nfamily = "kontsina"\nmost_clubs = 1', Kontsina, "kontsina"),
        ('extends = "diloti"\nshow_bottom_card = true\nfamily = "ours"', Diloti, "ours"),
        ('extends = "diloti"\ncapture_by_sums = false', Xeri, "diloti"),
    ],
)
def test_a_rule_file_of_the_first_release_finds_its_game(tmp_path, text, game, family):
    (tmp_path / "ours.toml").write_text(text)
    rules = load_rules(str(tmp_path / "ours.toml"))
    assert (type(rules.game), rules.family) == (game, family)


def test_every_key_is_documented():
    text = (Path(__file__).parents[3] / "docs" / "diloti.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`\[?(\w+)\]?`", text)) >= {each.key for each in Diloti.rule_keys}
