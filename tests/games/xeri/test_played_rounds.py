"""The check never refuses a real round, and every proof replays to its entry."""

from random import Random

import pytest

from engine.capture.claims import SideClaim
from engine.capture.diagnosis import diagnose
from engine.capture.reasons import Reason
from engine.xeri.bots import play_round
from engine.xeri.claims import XeriClaim
from scorekeeper.games.capture.entries import read_entry
from scorekeeper.games.interface import RoundEntries
from tests.games.xeri.rule_variants import NAMES, PLAYABLE, game_called
from tests.games.xeri.typing_forms import FORMS, played_round, texts, totals

PARTNERS = ("Maria+Eleni", "Nikos+Kostas")


def rounds(name, count):
    """With each, its sides' names and what is known of the dealer."""
    for seed in range(count):
        seats = 4 if seed % 3 == 0 else 2
        played = played_round(seed, game_called(name).rules, seats)
        yield played, PARTNERS if seats == 4 else NAMES, 1 if seed % 2 else None


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_played_round_in_any_form_scores_as_the_engine_did(name):
    game = game_called(name)
    for played, names, dealer in rounds(name, 600 if name == "xeri" else 100):
        for form in FORMS:
            claim = RoundEntries(names, texts(played, form), dealer)
            for side, take in zip(game.score(claim).sides, played.result(), strict=True):
                assert side.total == take.total, claim
                assert all(side.facts[key] in (None, getattr(take, key)) for key in side.facts)


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_proof_replays_to_its_entry(name):
    game = game_called(name)
    for played, names, dealer in rounds(name, 12):
        for form in FORMS:
            claim = RoundEntries(names, texts(played, form), dealer)
            proof, referee = game.prove(claim), game.referee()
            for line in proof.record:
                referee.read(line)
            report = referee.report()
            assert report.dealer == proof.facts["dealer"]
            assert dealer is None or report.dealer == names[dealer]
            replayed = {side["name"]: side for side in report.facts["sides"]}
            piles = dict(entry.split(": ") for entry in report.entries)
            for index, side in enumerate(game.score(claim).sides):
                known = {key: value for key, value in side.facts.items() if value is not None}
                assert replayed[names[index]].items() >= {*known.items(), ("total", side.total)}
                listed = read_entry(claim.texts.get(index, "0")).listed
                assert set(listed) <= set(read_entry(piles[names[index]]).listed)


@pytest.mark.parametrize("name", PLAYABLE)
def test_no_reason_given_for_a_refusal_holds_of_a_real_round(name):
    for played, _, _ in rounds(name, 25):
        for form in FORMS:
            typed = texts(played, form)
            sides = tuple(
                read_entry(typed[side]) if side in typed else SideClaim() for side in (0, 1)
            )
            reason = diagnose(XeriClaim(played.rules, sides)).reason
            assert reason in (Reason.NO_ORDER_OF_PLAY, Reason.FIGURES_DISAGREE), typed


def test_an_unchecked_real_round_scores_as_a_checked_one():
    game = game_called("xeri")
    for played, names, _ in rounds("xeri", 20):
        for form in FORMS:
            scored = game.score(RoundEntries(names, texts(played, form)), unchecked=True)
            assert [side.total for side in scored.sides] == totals(played)


def test_fewer_than_two_played_rounds_in_a_hundred_draw_a_warning():
    game, random = game_called("xeri"), Random(0)
    claims = (RoundEntries(NAMES, texts(play_round(game.rules, random))) for _ in range(1000))
    assert 0 < sum(bool(game.score(claim).warnings) for claim in claims) < 20
