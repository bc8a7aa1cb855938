"""On a reduced pack, the check agrees with exhaustive play on every candidate result."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from engine.capture.claims import SideClaim
from engine.capture.piles import Tally
from engine.capture.results import KnownResult, known_results
from engine.cards import Rank
from engine.xeri.claims import XeriClaim
from engine.xeri.layouts import PileCounts, Role, layouts, singles_in
from engine.xeri.play import Round, table_fault
from engine.xeri.proofs import prove
from engine.xeri.ranks import filled, fits_any_shape
from engine.xeri.search import is_possible
from engine.xeri.splits import Splits
from tests.engine.xeri.small_packs import XERI, Ending, by_rank, every_ending, small_rules

QUIRKS = {
    "last_card_xeri": False,
    "jack_on_any_xeri": True,
    "redeal_on_pair": False,
    "show_bottom_card": True,
}
EVERY_MIX = [mix for count in range(5) for mix in combinations(QUIRKS, count)]
QUIRKS["redeal_on_jack"] = False
PACKS = [(12, mix) for mix in EVERY_MIX] + [(16, ())]
PACKS += [(12, (*mix, "redeal_on_jack")) for mix in EVERY_MIX]
PACKS += [(16, EVERY_MIX[-1]), (16, tuple(QUIRKS))]
THOROUGH = [(16, ()), (16, EVERY_MIX[-1]), (12, ("redeal_on_jack",))]


@cache
def played(size, mix):
    rules = small_rules(size, hand_size=4, **{key: QUIRKS[key] for key in mix})
    return rules, every_ending(rules)


def xeri_counts(rules):
    most = rules.pack.half - 1
    for counts in product(range(most), range(3), range(most), range(3)):
        if sum(counts) < most and counts[1] + counts[3] <= 3:
            yield counts


def piles(rules):
    """One pile of each kind."""
    ranks = by_rank(rules)
    for jacks, others in product(range(5), combinations_with_replacement(range(5), len(ranks) - 1)):
        counts = zip(ranks, (jacks, *others), strict=True)
        yield jacks, others, frozenset(card for rank, count in counts for card in rank[:count])


def result_of(rules, cards, points, xeris):
    return (
        rules.side_result(cards, points, *xeris[:2]),
        rules.side_result(rules.pack.size - cards, rules.pack.points - points, *xeris[2:]),
    )


@cache
def every_result(size, mix):
    """With the leader first, for any choice of suits."""
    rules, endings = played(size, mix)
    worths = defaultdict(set)
    shares = [
        {
            (len(some), rules.pack.points_in(some))
            for n in range(5)
            for some in combinations(rank, n)
        }
        for rank in by_rank(rules)
    ]
    for pile in product(*shares):
        (jacks, *others), points = zip(*pile, strict=True)
        worths[jacks, tuple(sorted(others))].add(sum(points))
    return {
        result_of(rules, jacks + sum(others), points, xeris)
        for jacks, others, xeris in endings
        for points in worths[jacks, others]
    }


@pytest.mark.parametrize(("size", "mix"), PACKS, ids=str)
def test_a_whole_pile_is_accepted_if_and_only_if_play_reaches_it(size, mix):
    rules, endings = played(size, mix)
    accepted = set()
    for jacks, others, pile in piles(rules):
        splits = Splits(rules.pack, pile, rules.pack.cards - pile)
        for xeris in xeri_counts(rules):
            result = result_of(rules, len(pile), rules.pack.points_in(pile), xeris)
            if is_possible(rules, splits, result, dealer=1):
                accepted.add(Ending(jacks, others, xeris))
    assert accepted == endings


@pytest.mark.parametrize(("size", "mix"), [PACKS[0], PACKS[15], PACKS[16]], ids=str)
@pytest.mark.parametrize("dealer", [0, None])
def test_counts_are_accepted_if_and_only_if_play_reaches_them(size, mix, dealer):
    rules, results = played(size, mix)[0], every_result(size, mix)
    expected = {result[::-1] for result in results} | (results if dealer is None else set())
    splits = Splits(rules.pack, frozenset(), frozenset())
    candidates = product(range(size + 1), range(rules.pack.points + 1), xeri_counts(rules))
    results = (result_of(rules, *candidate) for candidate in candidates)
    assert {each for each in results if is_possible(rules, splits, each, dealer)} == expected


@pytest.mark.parametrize(("size", "mix"), THOROUGH, ids=str)
def test_totals_tell_exactly_what_every_round_with_those_totals_shares(size, mix):
    rules, by_totals = played(size, mix)[0], defaultdict(list)
    for result in every_result(size, mix):
        by_totals[result[0].total, result[1].total].append(result)
    for totals in product(range(90), repeat=2):
        expected = tuple(
            KnownResult(
                *(one[0] if len(set(one)) == 1 else None for one in zip(*takes, strict=True))
            )
            for takes in zip(*by_totals[totals], strict=True)
        )
        claim = XeriClaim(rules, (SideClaim(total=totals[0]), SideClaim(total=totals[1])), dealer=1)
        assert known_results(claim) == (expected or None), totals


@pytest.mark.parametrize(("size", "mix"), THOROUGH, ids=str)
def test_every_reachable_result_has_a_proof(size, mix):
    rules = played(size, mix)[0]
    for result in every_result(size, mix):
        entry = tuple(SideClaim(*take[:4]) for take in result)
        assert prove(XeriClaim(rules, entry, dealer=1)).game.result() == result


def test_the_exhaustive_walk_agrees_with_the_play_engine():
    rules, endings = played(12, ("last_card_xeri", "jack_on_any_xeri"))
    reached = set()
    for order in orders(by_rank(rules)):
        if not table_fault(rules, order[:4]):
            game = Round(rules, 2, order[:4])
            for card in order[4:]:
                game.play(card)
            counts = Counter(card.rank for card in game.piles[0])
            others = tuple(sorted((counts[Rank.TWO], counts[Rank.TEN])))
            xeris = tuple(count for take in game.result() for count in take[2:4])
            reached.add(Ending(counts[Rank.JACK], others, xeris))
    assert reached == endings


def orders(ranks):
    """Every order of the pack, but for suits."""
    if not any(ranks):
        yield []
    for index, rank in enumerate(ranks):
        if rank:
            for rest in orders([*ranks[:index], rank[1:], *ranks[index + 1 :]]):
                yield [rank[0], *rest]


@pytest.mark.parametrize("role", [Role(5, 0, True), Role(6, 1, False), Role(0, 3, True)])
def test_seven_single_cards_can_always_be_kept_apart(role):
    """The check takes this on trust, so it is tried on the piles with the fewest ranks."""
    ranks, tried = by_rank(XERI), 0
    for jacks, others in product((0, 2), combinations_with_replacement(range(5), 4)):
        counts = zip(ranks, (jacks, *others), strict=False)
        pile = [card for rank, count in counts for card in rank[:count]]
        counts = PileCounts(len(pile), jacks, sum(count // 2 for count in others), 0, 0)
        for layout in layouts(XERI, role, counts):
            if fits_any_shape(layout) and singles_in("".join(map("".join, layout))) <= 8:
                assert sorted(card for streak in filled(layout, pile) for card in streak) == sorted(
                    pile
                )
                tried += 1
    assert tried


@pytest.mark.parametrize(("size", "mix"), THOROUGH[:2], ids=str)
def test_a_tally_is_accepted_if_and_only_if_play_reaches_it(size, mix):
    rules, endings = played(size, mix)
    for jacks, tens, cards, xeris in product(range(5), range(5), range(size + 1), range(3)):
        expected = any(
            end.jacks == jacks
            and tens in end.others
            and jacks + sum(end.others) == cards
            and end.xeris == (xeris, 0, 0, 0)
            and sum(count == 4 for count in end.others) - (tens == 4) < 2  # It has no good two.
            for end in endings
        )
        tally = Tally(((Rank.JACK, jacks), (Rank.TEN, tens)))
        claim = XeriClaim(rules, (SideClaim(cards, xeris=xeris, tally=tally), SideClaim()), 1)
        assert (known_results(claim) is not None) == expected, claim.sides
