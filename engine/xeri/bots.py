"""Simulates rounds with simple, seeded players."""

from collections.abc import Callable, Sequence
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
    rules: Rules, random: Random, seats: int = 2, bots: Sequence[Bot] = (eager, eager)
) -> DealtRound:
    """Deal a round, and let the bots play it to its end. There is a side for each bot."""
    game = deal(rules, seats, random, len(bots))
    while not game.finished:
        game.play(bots[game.seat % len(bots)](game, random))
    return game


def simulate_scores(rules: Rules, rounds: int, sides: int = 2) -> list[tuple[int, ...]]:
    """Return the sides' totals in so many rounds. The rounds are the same on every call.

    Each played round counts once from each seat, so that no side is favoured.
    """
    random = Random(0)
    played = [play_round(rules, random, sides, [eager] * sides) for _ in range(rounds // sides)]
    totals = [tuple(take.total for take in game.result()) for game in played]
    return sorted(each[seat:] + each[:seat] for each in totals for seat in range(sides))
