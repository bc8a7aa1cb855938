"""Simulates rounds with simple, seeded players."""

from collections.abc import Callable
from random import Random

from engine.cards import Card, Rank
from engine.xeri.play import DealtRound, Effect, deal
from engine.xeri.rules import Rules

Bot = Callable[[DealtRound, Random], Card]


def careless(game: DealtRound, random: Random) -> Card:
    """Choose any card in the hand."""
    return random.choice(game.hands[game.seat])


def eager(game: DealtRound, random: Random) -> Card:
    """Choose a card that captures if there is one, and keep Jacks for as long as possible."""
    hand = game.hands[game.seat]
    choices = [card for card in hand if game.effect(card) is not Effect.STAYS] or hand
    return random.choice([card for card in choices if card.rank is not Rank.JACK] or choices)


def play_round(
    rules: Rules, random: Random, seats: int = 2, bots: tuple[Bot, Bot] = (eager, eager)
) -> DealtRound:
    """Deal a round, and let the bots play it to its end."""
    game = deal(rules, seats, random)
    while not game.finished:
        game.play(bots[game.seat % 2](game, random))
    return game


def simulate_scores(rules: Rules, rounds: int) -> list[tuple[int, int]]:
    """Return both totals of so many rounds. The rounds are the same on every call.

    Each played round counts once each way round, so that neither side is favoured.
    """
    random = Random(0)
    results = [play_round(rules, random).result() for _ in range(rounds // 2)]
    totals = [(leader.total, dealer.total) for leader, dealer in results]
    return sorted([*totals, *((second, first) for first, second in totals)])
