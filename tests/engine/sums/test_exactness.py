"""The search agrees with exhaustive play on small packs, for every candidate result."""

from itertools import product

import pytest

from engine.capture.budget import Budget, Undecided
from engine.capture.rules import Pack
from engine.sums.diloti import Diloti
from engine.sums.kontsina import Kontsina
from engine.sums.search import Search
from engine.sums.shares import Goal
from tests.engine.sums.small_packs import every_ending, pack_of, replayed


def verdicts(rules):
    """Return the candidate endings that the search accepts, and those that it cannot decide."""
    pack, ranks = Pack(dict.fromkeys(rules.cards, 0)), sorted({card.rank for card in rules.cards})
    accepted, undecided = set(), set()
    for pile in product(range(5), repeat=len(ranks)):
        most = [cards // 2 * rules.has_xeris for cards in (sum(pile), pack.size - sum(pile))]
        for xeris in product(range(most[0] + 1), range(most[1] + 1)):
            goal = Goal(sum(pile), 0, xeris, 1, counts=tuple(zip(ranks, pile, strict=True)))
            try:
                example = Search(rules, pack, Budget(10**6)).find(goal)
            except Undecided:
                undecided.add((pile, *xeris))
                continue
            if example:
                taken, made = replayed(rules, example)
                assert made == xeris
                assert tuple(sum(card.rank is rank for card in taken) for rank in ranks) == pile
                accepted.add((pile, *xeris))
    return accepted, undecided


@pytest.mark.parametrize(
    ("game", "ranks", "house_rules", "declarations"),
    [
        (Diloti, "A 2 K", {}, False),
        (Diloti, "A 2", {}, True),
        (Diloti, "A 3", {"declarations_in_sums": True, "raise_own": True}, True),
        (Diloti, "A Q K", {}, True),
        (Diloti, "A Q K", {"three_faces_stay": True}, False),
        (Diloti, "A 2 K", {"first_card_xeri": True, "last_card_xeri": False}, False),
        (Diloti, "A 2 K", {"has_xeris": False}, False),
        (Kontsina, "A 2 3", {}, False),
        (Kontsina, "A 2 K", {"has_xeris": True}, False),
    ],
)
def test_the_search_accepts_just_what_play_reaches(game, ranks, house_rules, declarations):
    rules = game(cards=pack_of(ranks), **house_rules)
    assert verdicts(rules) == (every_ending(rules, declarations), set())


def test_where_a_numeral_must_capture_no_verdict_is_wrong():
    rules = Diloti(cards=pack_of("A 2"), must_capture=True)
    accepted, undecided = verdicts(rules)
    assert set() < accepted <= every_ending(rules) <= accepted | undecided


@pytest.mark.parametrize("game", [Diloti, Kontsina])
def test_counts_points_and_clubs_agree_with_play(game):
    rules = game(cards=pack_of("A 2 K"))
    pack = Pack({card: (card.rank == 1) + 2 * (card.code == "2C") for card in rules.cards})
    reached = {
        (aces + twos + kings, aces + 2 * good, ace + good + king, *xeris)
        for (aces, twos, kings), *xeris in every_ending(rules, declarations=False)
        for ace, good, king in product(*({n > 0, n == 4} for n in (aces, twos, kings)))
    }
    search, most = Search(rules, pack, Budget(10**8)), 3 if rules.has_xeris else 1
    candidates = set(product(range(13), range(7), range(4), range(most), range(most - 1 or 1)))
    accepted = {
        (cards, points, clubs, *xeris)
        for cards, points, clubs, *xeris in candidates
        if search.find(Goal(cards, points, tuple(xeris), 1, range(clubs, clubs + 1)))
    }
    assert accepted == reached & candidates
