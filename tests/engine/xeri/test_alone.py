"""Among three or four players, the check agrees with exhaustive play on a reduced pack."""

from functools import cache
from itertools import product
from random import Random

import pytest

from engine.capture.claims import SideClaim
from engine.xeri.alone.claims import TableClaim, check, replayed
from engine.xeri.bots import careless, eager, play_round
from scorekeeper.games.rule_sets import load_rules
from tests.engine.xeri.small_packs import by_rank, every_ending_alone, small_rules

PISTI = {"last_card_xeri": False, "redeal_on_pair": False}
QUIRKS = {"jack_on_any_xeri": True, "redeal_on_jack": False}
TABLES = [(3, 16, PISTI), (4, 12, PISTI), (4, 12, QUIRKS)]
SAMPLE = 40
"""How many results each test tries. Trying every one takes minutes."""


@cache
def played(table):
    seats, size, house_rules = TABLES[table]
    rules = small_rules(size, hand_size=4, **house_rules)
    return rules, seats, every_ending_alone(rules, seats)


def shares(total, seats):
    return [each for each in product(range(total + 1), repeat=seats) if sum(each) == total]


def xeri_lists(sizes):
    """Every count of xeris for which the piles are large enough."""
    counts = [[(x, j) for j in range(3) for x in range(size // 2 - j + 1)] for size in sizes]
    return [each for each in product(*counts) if sum(map(sum, each)) <= (sum(sizes) - 5) // 2]


def verdict(rules, entries):
    """Check entries in the order of their seats, and replay the round that is found."""
    finding = check(TableClaim(rules, tuple(entries), dealer=len(entries) - 1))
    if finding:
        for entry, take in zip(entries, replayed(rules, finding.example).result(), strict=True):
            assert (take.cards, take.xeris, take.jack_xeris) == (entry.cards, *entry[2:4])
    return finding is not None


def whole_piles(rules, ranks, xeris):
    cards = [iter(rank) for rank in by_rank(rules)]
    for seat, made in enumerate(xeris):
        pile = [
            next(left) for left, rank in zip(cards, ranks, strict=True) for _ in range(rank[seat])
        ]
        yield SideClaim(len(pile), rules.pack.points_in(pile), *made, listed=tuple(pile))


@pytest.mark.parametrize("table", range(len(TABLES)))
def test_whole_piles_are_accepted_if_and_only_if_play_reaches_them(table):
    rules, seats, endings = played(table)
    random, ways = Random(table), shares(4, seats)
    for ranks, xeris in random.sample(sorted(endings), min(SAMPLE, len(endings))):
        assert verdict(rules, list(whole_piles(rules, ranks, xeris))), (ranks, xeris)
        # Its neighbours differ in one rank or in the xeris, so many are only just impossible.
        changed = [*ranks]
        changed[random.randrange(len(ranks))] = random.choice(ways)
        changed = (changed[0], *sorted(changed[1:]))
        other_xeris = random.choice(xeri_lists(list(map(sum, zip(*ranks, strict=True)))))
        for ending in ((changed, xeris), (ranks, other_xeris)):
            assert verdict(rules, list(whole_piles(rules, *ending))) == (ending in endings), ending


@pytest.mark.parametrize("table", range(len(TABLES)))
def test_counts_are_accepted_if_and_only_if_play_reaches_them(table):
    rules, seats, endings = played(table)
    reached = {(tuple(map(sum, zip(*ranks, strict=True))), xeris) for ranks, xeris in endings}
    candidates = [
        (sizes, xeris) for sizes in shares(rules.pack.size, seats) for xeris in xeri_lists(sizes)
    ]
    assert reached <= set(candidates)
    for sizes, xeris in Random(0).sample(candidates, min(2 * SAMPLE, len(candidates))):
        entries = [SideClaim(size, None, *made) for size, made in zip(sizes, xeris, strict=True)]
        assert verdict(rules, entries) == ((sizes, xeris) in reached), (sizes, xeris)


@pytest.mark.parametrize("seats", [3, 4])
def test_played_rounds_get_their_score_however_they_are_told(seats):
    rules, random = load_rules("pisti").game.rules, Random(seats)
    for _ in range(4):
        game = play_round(rules, random, seats, random.choices([careless, eager], k=seats))
        result = game.result()
        counts = [SideClaim(*take[:4]) for take in result]
        forms = [
            [SideClaim(total=take.total) for take in result],
            [*counts[:-1], counts[-1]._replace(cards=None, points=None)],
            [
                each._replace(listed=tuple(pile))
                for each, pile in zip(counts, game.piles, strict=True)
            ],
        ]
        for entries, dealer in product(forms, (None, seats - 1)):
            finding = check(TableClaim(rules, tuple(entries), dealer))
            assert [side.total for side in finding.sides] == [take.total for take in result]
            proved = replayed(rules, finding.example).result()
            assert [take.total for take in proved] == [
                result[side].total for side in finding.example.seating
            ]


def test_a_search_that_runs_out_of_steps_keeps_the_score_and_gives_no_example():
    entries = tuple(SideClaim(total=total) for total in (8, 5, 3))
    finding = check(TableClaim(load_rules("pisti").game.rules, entries), steps=3)
    assert ([side.total for side in finding.sides], finding.example) == ([8, 5, 3], None)
