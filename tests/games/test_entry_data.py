"""A round given as data, as Python, the API and the phone's form give it."""

from contextlib import suppress

import pytest

from engine.cards import Suit
from scorekeeper.errors import Ambiguous, Impossible, Unreadable
from scorekeeper.games.capture.form import tally_of
from scorekeeper.games.interface import RoundEntries
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.i18n import LANGUAGES, using_language
from scorekeeper.notation.entries import by_side, read_entries
from scorekeeper.notation.rule_files import preset_names
from tests.games.sums import rule_variants as sums
from tests.games.xeri.rule_variants import NAMES, PLAYABLE, game_called
from tests.games.xeri.typing_forms import played_round, totals


def scored(game, *sides):
    entries = game.entries_from(dict(zip(NAMES, sides, strict=False)))
    texts = by_side(read_entries(entries), [(name,) for name in NAMES])
    return [side.total for side in game.score(RoundEntries(NAMES, texts)).sides]


def filled_in(form, played, side):
    """What a person would put in a form's controls, with the first side's pile counted."""
    result, pile = played.result()[side], played.piles[side]
    lead = result.cards - 26
    values = result._asdict() | {
        "card_points": result.points,
        "clubs": sum(card.suit is Suit.CLUBS for card in pile),
        "pile": played.rules.pack.scoring.intersection(pile),
    }
    if form.key == "tally":
        values |= tally_of(played.rules.pack, pile)
    data = {}
    for field in form.fields:
        if side and form.one_side and not field.every_side:
            continue
        if field.kind == "choice":
            data["split" if not lead else "most_cards" if lead > 0 else "fewer_cards"] = True
        elif field.kind == "cards":
            data[field.key] = [card.code for card in values[field.key]]
        else:
            data[field.key] = (
                bool(values.get(field.key)) if field.kind == "flag" else values[field.key]
            )
    return data


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", PLAYABLE)
def test_a_played_round_put_into_any_form_scores_as_the_engine_did(name, language):
    game = game_called(name)
    with using_language(language):
        for seed in range(25):
            played = played_round(seed, game.rules)
            for form in game.entry_forms():
                sides = [filled_in(form, played, side) for side in (0, 1)]
                assert scored(game, *sides) == totals(played), sides


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["diloti", "kontsina", "sweeps"])
def test_so_does_a_round_of_captures_by_sums(name, language):
    game = sums.game_called(name)
    with using_language(language):
        for played in (sums.played_round(game, seed) for seed in range(12)):
            for form in game.entry_forms():
                sides = [filled_in(form, played, side) for side in (0, 1)]
                assert scored(game, *sides) == totals(played), sides


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", preset_names())
def test_every_control_and_key_makes_words_that_the_game_reads(preset, language):
    game = load_rules(preset).game
    for field in (field for form in game.entry_forms() for field in form.fields):
        keys = [key for key, _ in field.options] if field.kind == "choice" else [field.key]
        assert set(keys) <= set(game.data_kinds)
    values = {"number": (0, 1, 2), "flag": (True,), "cards": (["AH", "10D"],)}
    with using_language(language):
        for key, kind in game.data_kinds.items():
            for value in values[kind]:
                with suppress(Ambiguous, Impossible):  # Only Unreadable fails the test.
                    scored(game, {key: value})


@pytest.mark.parametrize(
    ("rules", "sides", "expected"),
    [
        ("xeri", [26, {"total": 9}], [26, 9]),
        ("xeri", [{"cards": 28, "points": 13, "xeris": 1, "split": False, "total": None}], [26, 9]),
        ("xeri", ["28 cards, 13 points", {"xeris": 0}], [16, 9]),
        ("xeri", [{"fewer_cards": True, "aces": 0, "tens": 0}], [0, 25]),
        ("xeri", [{"fewer_cards": True, "pile": []}], [0, 25]),
        ("xeri", [{"fewer_cards": True, "tens": 0, "good_ten": True}], [2, 23]),
        ("xeri-16", [{"most_cards": True, "faces": 7, "jacks": 0}], [3, 13]),
        ("kontsina", [{"most_cards": True, "good_ten": True, "clubs": 8}], [4, 1]),
        ("kontsina", [{"split": True, "good_ten": False, "good_two": False, "clubs": 8}], [1, 2]),
        ("lastcard", [{}, {"out": True}], [0, 1]),
        ("lastcard-points", [{"out": True, "points": 0}, {"hand": ["KH", "3S"]}], [0, 13]),
        ("lastcard-points", [{"blocked": True, "points": 4}, 13], [4, 13]),
    ],
)
def test_data_scores(rules, sides, expected):
    assert scored(load_rules(rules).game, *sides) == expected


def test_card_points_are_never_read_as_including_the_bonus():
    with pytest.raises(Impossible, match="16 and 9 make 25") as caught:
        scored(game_called("xeri"), {"cards": 28, "card_points": 16}, {"card_points": 9})
    assert (caught.value.field, caught.value.details) == ("card_points", {"side": "Maria"})


def test_a_refusal_tells_a_form_what_is_missing_without_advice_on_typing():
    with pytest.raises(Ambiguous) as caught:
        scored(game_called("xeri"), {"xeris": 1}, {"aces": 2})
    refusal = caught.value
    assert refusal.text == "Say who has the cards, or how many."
    assert (refusal.field, refusal.details) == ("cards", {"side": "Nikos"})


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"total": "26"}, "total"),
        ({"total": 2.5}, "total"),
        ({"total": -1}, "total"),
        ({"cards": 10**5000}, "cards"),
        ({"xeris": True}, "xeris"),
        ({"xeris": False}, "xeris"),
        ({"split": 1}, "split"),
        ({"pile": "AH"}, "pile"),
        ({"pile": [1]}, "pile"),
        ({"pile": ["AH, 9 xeris"]}, "pile"),
        ({"crads": 28}, "crads"),
        ({3: 28}, "3"),
        ([26], "total"),
        (b"26", "total"),
        ("26 | Nikos: 9", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_key_or_type_is_refused_by_name(data, field):
    with pytest.raises(Unreadable) as caught:
        scored(game_called("xeri"), data)
    assert caught.value.field == field


@pytest.mark.parametrize("sides", [None, [26, 9], {1: 26}, {"A: 1 | B": 9}])
def test_a_round_that_is_not_a_mapping_of_names_is_refused(sides):
    with pytest.raises(Unreadable):
        game_called("xeri").entries_from(sides)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_preset_has_a_display_name_of_its_own(language):
    with using_language(language):
        titles = {load_rules(preset).title for preset in preset_names()}
    assert len(titles - set(preset_names())) == len(preset_names())
