"""Simulates rounds of Diloti and Kontsina with simple, seeded players."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random

from engine.capture.rules import TABLE_CARDS
from engine.cards import Card, Rank, Suit
from engine.sums.parts import splits_into_parts
from engine.sums.play import Round
from engine.sums.rules import PlayRules
from engine.sums.table import HIGHEST_VALUE, Move, Table, is_face

Bot = Callable[[Round, Sequence[Card], Random], Move]

_MOVES_CONSIDERED = 40
_GOOD_CARDS = {Card(Rank.TEN, Suit.DIAMONDS), Card(Rank.TWO, Suit.CLUBS)}
# What the careful player thinks things are worth, measured in ordinary cards.
_GOOD_CARD, _DECLARATION, _XERI, _RISK_OF_XERI = 4, 1, 30, 10


def careless(game: Round, hand: Sequence[Card], random: Random) -> Move:
    """Choose any card that can be played, and then any of its moves."""
    cards = random.sample(list(hand), len(hand))
    choices = ([move for move, _ in _options(game, hand, card)] for card in cards)
    return random.choice(next(filter(None, choices)))


def careful(game: Round, hand: Sequence[Card], random: Random) -> Move:
    """Capture as much as possible, and try not to leave a table that one card would clear."""

    def appeal(option: tuple[Move, Table]) -> float:
        move, table = option
        taken = (move.card, *move.touched) if move.captures else ()
        good = sum(card in _GOOD_CARDS or card.rank is Rank.ACE for card in taken)
        gain = len(taken) + good * _GOOD_CARD + (move.declares is not None) * _DECLARATION
        risk = game.rules.has_xeris and _one_card_clears(table)
        return gain + game.is_xeri(table) * _XERI - risk * _RISK_OF_XERI + random.random()

    return max((option for card in hand for option in _options(game, hand, card)), key=appeal)[0]


def play_round(
    rules: PlayRules, random: Random, seats: int = 2, bots: tuple[Bot, Bot] = (careful, careful)
) -> Round:
    """Deal a round, and let the bots play it to its end."""
    pack = random.sample(rules.cards, len(rules.cards))
    while rules.opening_fault(pack[:TABLE_CARDS]):
        random.shuffle(pack)
    game, dealt = Round(rules, seats, pack[:TABLE_CARDS]), seats * rules.hand_size
    for start in range(TABLE_CARDS, len(pack), dealt):
        hands = [pack[start + seat : start + dealt : seats] for seat in range(seats)]
        while hand := hands[game.seat]:
            move = bots[game.seat % 2](game, hand, random)
            game.play(move)
            hand.remove(move.card)
    return game


def _options(game: Round, hand: Sequence[Card], card: Card) -> Iterator[tuple[Move, Table]]:
    """Yield a card's moves that keep the player's promises, each with the table that it leaves."""
    kept = {each.rank for each in hand if each != card}
    moves = game.rules.moves(game.table, game.seat, card, kept)
    tables = ((move, game.rules.after(game.table, game.seat, move)) for move in moves)
    kept_promises = (
        (move, table)
        for move, table in tables
        if all(each.value in kept for each in table.owned_by(game.seat))
    )
    return islice(kept_promises, _MOVES_CONSIDERED)


def _one_card_clears(table: Table) -> bool:
    if any(map(is_face, table.loose)):
        return len(table.cards) == 1
    ranks = [card.rank for card in table.loose]
    values = {each.value for each in table.declarations}
    if not values:
        return bool(ranks) and any(splits_into_parts(ranks, v + 1) for v in range(HIGHEST_VALUE))
    return len(values) == 1 and splits_into_parts(ranks, min(values))
