"""House rules and the club's settings."""

import pytest

from tests.runner import Runner


def test_house_rules_are_kept_listed_and_played(xeri):
    assert xeri("house Family target=101")["target"] == 101
    assert xeri("rules")["rules"][-1]["name"] == "Family"
    assert xeri("rules family")["target"] == 101
    match = xeri("new Maria Nikos --rules family")
    assert (match["rules"], match["target"]) == ("Family", 101)


def test_the_keys_that_house_rules_can_change_are_listed(xeri):
    xeri("house Family points.10D=5")
    listed = [line.split()[:2] for line in xeri.text("rules Family").splitlines()]
    assert ["target", "151"] in listed
    assert ["points.10D", "5"] in listed


def test_house_rules_extend_a_preset_and_score_by_it(xeri):
    xeri("house Rich --extends xeri xeri=20")
    sides = xeri("score --rules Rich 'A: 28 cards, 13 points, 1 xeri'")["sides"]
    assert [side["total"] for side in sides] == [36, 9]


def test_changing_house_rules_leaves_earlier_matches_alone(xeri):
    xeri("house Family xeri=20")
    xeri("new Maria Nikos --rules Family")
    changed = xeri("house Family target=101 xeri=15")
    assert (changed["target"], changed["xeri"]) == (101, 15)
    assert xeri("round 'Maria: 28 cards, 13 points, 1 xeri'")["sides"][0]["total"] == 36
    xeri("verify")


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("house xeri target=101", "conflict", "is a preset"),
        ("house Family target", "unreadable", "key=value"),
        ("house Family targt=5", "unreadable", "target"),
        ("house Family target=soon", "unreadable", "target"),
        ("house Family extends=pisti", "unreadable", "--extends"),
        ("house Family --extends ../rules.toml", "not-found", "no rules called"),
        ("settings --rules nothing", "not-found", "no rules called"),
    ],
)
def test_bad_settings_are_refused_and_nothing_is_kept(xeri, line, code, cause):
    assert cause in xeri.refuses(line, code)
    assert xeri("log")["changes"] == []


def test_the_default_game_is_used_wherever_none_is_named(xeri):
    assert xeri("settings") == {"rules": "xeri", "name": None, "lang": None, "logo": False}
    xeri("settings --rules pisti --name 'Tom & Co'")
    assert xeri("settings") == {"rules": "pisti", "name": "Tom & Co", "lang": None, "logo": False}
    assert xeri("new Maria Nikos")["rules"] == "pisti"
    assert xeri("result --new 'Anna: 160' 'Ben: 9'")["rules"] == "pisti"
    assert [row["name"] for row in xeri("standings")["rows"]] == ["Anna", "Ben"]
    assert xeri("player show Anna")["won"] == 1
    assert xeri("settings --rules '' --name ''") == {
        "rules": "xeri",
        "name": None,
        "lang": None,
        "logo": False,
    }


def test_commands_speak_the_clubs_language_unless_told_otherwise(xeri):
    assert "Γλώσσα" in xeri.text("--lang el settings")
    assert xeri("settings")["lang"] is None
    assert xeri("settings --lang el")["lang"] == "el"
    assert "Αγώνας 1" in xeri.text("new Maria Nikos")
    assert "Match 1" in xeri.text("show --lang en")


def test_an_empty_table_names_the_games_that_have_results(xeri):
    xeri("result --new 'Anna: 160' 'Ben: 9' --rules pisti")
    assert "pisti" in xeri.text("standings")


def test_listing_rules_creates_no_database(tmp_path):
    assert Runner(tmp_path / "none.db")("rules")["rules"]
    assert not (tmp_path / "none.db").exists()


def test_settings_and_house_rules_survive_an_export(xeri, new_location, tmp_path):
    xeri("house Family target=101")
    xeri("settings --rules Family --name Corner")
    xeri(f"export {tmp_path}/club.json")
    twin = Runner(new_location())
    twin(f"import {tmp_path}/club.json")
    assert twin("settings") == xeri("settings")
    assert twin("new Maria Nikos")["target"] == 101


@pytest.mark.parametrize(
    ("game", "key"),
    [
        ("kontsina", "hand_size=6"),
        ("kontsina", "redeal_on_pair=no"),
        ("diloti", "redeal_on_jack=false"),
        ("diloti", "show_bottom_card=true"),
        ("diloti", "jack_on_any_xeri=true"),
    ],
)
def test_house_rules_refuse_a_key_that_the_game_ignores(xeri, tmp_path, game, key):
    message = xeri.refuses(f"house Ours --extends {game} {key}", "unreadable")
    assert f'has no rule "{key.partition("=")[0]}". Its keys are target' in message
    old_file = tmp_path / "old.toml"
    old_file.write_text(f'extends = "{game}"\n{key.replace("=no", "=false")}')
    xeri(f"new Maria Nikos --rules {old_file}")


def test_house_rules_take_the_keys_of_xeri_that_the_game_reads(xeri):
    xeri("house Four --extends diloti hand_size=4")
    assert "dealt 4 cards" in xeri.text("rules Four")
    xeri("house Sweeps --extends kontsina xeri=10 last_card_xeri=false")
