"""Bots play real deals, and a referee who sees only the record follows them."""

from collections import Counter
from random import Random

import pytest

from engine.lastcard.bots import Bot
from engine.lastcard.moves import Draw, Pass, SimpleEvent
from engine.lastcard.position import deal
from tests.games.lastcard.tables import ALL_HOUSE_RULES, game, score

VARIANTS = [{}, *({rule: True} for rule in ALL_HOUSE_RULES), ALL_HOUSE_RULES]


def written(move):
    if isinstance(move, Pass):
        return "pass"
    if isinstance(move, Draw):
        return f"draw, {written(move.then)}" if move.then else "draw"
    said = [codes(move.cards), move.suit and move.suit.name, move.calls and "last card"]
    return ", ".join(filter(None, said))


def codes(cards):
    return " ".join(card.code for card in cards)


def follow_a_round(rules, players, bot, *, open_hands):
    """Check the engine and the referee against each other, and return all that happened."""
    position = deal(rules.rules, players, bot.chance)
    names = [f"P{seat}" for seat in range(players)]
    referee = rules.referee()

    def show_hands():
        for name, hand in zip(names, position.hands, strict=True):
            referee.read(f"holds {name}: {codes(hand) or 0}")

    referee.read(f"players: {', '.join(names)}")
    referee.read(f"top: {position.top}")
    if open_hands:
        show_hands()
    happened = []
    for seat, move, step in bot.play_out(position):
        position = step.position
        happened += step.events
        everywhere = sum(position.hands, position.pickup + position.discards)
        assert Counter(everywhere) == Counter(rules.rules.cards)
        referee.read(f"{names[seat]}: {written(move)}")
        facts = referee.report().facts
        assert list(facts["hands"].values()) == [len(hand) for hand in position.hands]
        assert facts["finished"] == position.finished
        assert facts["owes"] == position.owes
    show_hands()
    sides = score(rules, "|".join(referee.report().entries), names).sides
    assert [side.total for side in sides] == [rules.rules.worth(hand) for hand in position.hands]
    assert {seat for seat, side in enumerate(sides) if side.facts["won"]} == position.winners
    # A lone number is the hand's points, which for one numeral is the same thing.
    ranks = [" ".join(card.rank.code for card in hand) or "out" for hand in position.hands]
    unsuited = "|".join(
        f"{name}: {'blocked, ' * position.blocked}{hand}"
        for name, hand in zip(names, ranks, strict=True)
    )
    assert [side.total for side in score(rules, unsuited, names).sides] == [
        side.total for side in sides
    ]
    return position, happened


@pytest.mark.parametrize("preset", ["lastcard", "blackjack"])
@pytest.mark.parametrize("house", VARIANTS, ids=lambda house: "+".join(house) or "plain")
def test_no_card_is_lost_and_the_referee_accepts_every_round(preset, house):
    bot = Bot(Random(f"{preset} {house}"))
    happened = []
    for players in (*range(2, 13), *range(2, 8)):
        packs = 2 if players > 7 or bot.chance.random() < 0.2 else 1
        rules = game(preset, scoring="points", packs=packs, **house)
        happened += follow_a_round(rules, players, bot, open_hands=bot.chance.random() < 0.5)[1]
    assert {SimpleEvent.TURNED_OVER, SimpleEvent.CALLED, SimpleEvent.REVERSED} <= set(happened)


@pytest.mark.parametrize("seed", range(5))
def test_reluctant_players_empty_the_pile_and_block_the_round(seed):
    bot = Bot(Random(seed), holds_back=0.9)
    position, _ = follow_a_round(game("blackjack", scoring="points"), 4, bot, open_hands=False)
    assert position.blocked
    assert (position.pickup, len(position.discards)) == ((), 1)
