"""Puts a set of Xeri rules into words, and makes example rounds for it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from random import Random

from engine.cards import Card, Rank, Suit
from engine.xeri.bots import eager, play_round
from engine.xeri.rules import Result, Rules
from scorekeeper.games.entry_data import DataValue
from scorekeeper.games.match_rules import MatchRules
from scorekeeper.games.xeri.form import tally_of, write_entry
from scorekeeper.games.xeri.wording import counted
from scorekeeper.i18n import _, all_of


def explain(rules: Rules, match: MatchRules, most_sides: int) -> Sequence[tuple[str, str]]:
    sections: dict[str, Iterable[str]] = {
        _("Play"): _play(rules),
        _("Card points"): _card_points(rules),
        _("Bonuses"): _bonuses(rules),
        _("Xeris"): _xeris(rules),
        _("Three or four"): _alone(rules) if most_sides > 2 else (),
        _("Match"): match.explain(),
        _("Checked"): _checked(rules),
    }
    return [
        (heading, text) for heading, sentences in sections.items() if (text := " ".join(sentences))
    ]


def examples(rules: Rules, names: Sequence[str]) -> Sequence[str]:
    """Return one round as a tally, as totals, and as counts."""
    if len(names) > 2:
        return _examples_alone(rules, names)
    pile = _example_pile(rules)
    ours, theirs = _example_result(rules, pile)
    extras = {"xeris": ours.xeris} | ({"most_clubs": True} if rules.most_clubs else {})
    tally = {"most_cards": True, **tally_of(rules.pack, pile), **extras}
    counts = {"cards": ours.cards, "points": ours.points, **extras}
    return [
        f"{names[0]}: {write_entry(tally)}",
        f"{names[0]}: {ours.total} | {names[1]}: {theirs.total}",
        f"{names[0]}: {write_entry(counts)}",
    ]


def _examples_alone(rules: Rules, names: Sequence[str]) -> Sequence[str]:
    """Return one round among three or four in the same ways. The last need not count."""
    game = play_round(rules, Random(0), len(names), [eager] * len(names))
    takes = game.result()
    xeris = [{"xeris": take.xeris, "jack_xeris": take.jack_xeris} for take in takes]
    tallies: list[dict[str, DataValue]] = [
        {"cards": len(pile), **tally_of(rules.pack, pile)} for pile in game.piles[:-1]
    ]
    counts: list[dict[str, DataValue]] = [
        {"cards": take.cards, "points": take.points} for take in takes[:-1]
    ]
    tallied, counted_up = (
        [write_entry({**data, **made}) for data, made in zip([*told, {}], xeris, strict=True)]
        for told in (tallies, counts)
    )
    return [
        " | ".join(f"{name}: {text}" for name, text in zip(names, texts, strict=True) if text)
        for texts in (tallied, [str(take.total) for take in takes], counted_up)
    ]


def _example_pile(rules: Rules) -> list[Card]:
    """Return a pile that any rules allow: two or three of every rank, and most of the clubs."""
    pile = [card for card in rules.pack.worth if card.suit in (Suit.CLUBS, Suit.DIAMONDS)]
    return [*pile, Card(Rank.THREE, Suit.HEARTS), Card(Rank.KING, Suit.HEARTS)]


def _example_result(rules: Rules, pile: Sequence[Card]) -> Result:
    pack, points = rules.pack, rules.pack.points_in(pile)
    return (
        rules.side_result(len(pile), points, int(rules.has_xeris), 0, rules.most_clubs),
        rules.side_result(pack.size - len(pile), pack.points - points, 0, 0),
    )


def _play(rules: Rules) -> Iterator[str]:
    if rules.capture_by_sums:
        yield _("Two sides capture cards from the table, by rank or by their sum.")
        return
    yield _(
        "Two players or two partnerships are dealt {hand} cards each at a time, "
        "and four cards open the pile."
    ).format(hand=rules.hand_size)
    if rules.redeal_on_jack and rules.redeal_on_pair:
        yield _("A Jack or a pair on top of it means a new deal.")
    elif rules.redeal_on_jack:
        yield _("A Jack on top of it means a new deal.")
    elif rules.redeal_on_pair:
        yield _("A pair on top of it means a new deal, but a single Jack stays there.")
    else:
        yield _("Whatever lies on top of it stays there, even a Jack.")
    yield _(
        "Matching the rank on top, or playing a Jack, captures the pile. "
        "What is left at the end goes to the side that captured last."
    )
    if rules.show_bottom_card:
        yield _("The cut card lies face up, is never a Jack, and is dealt last, to the dealer.")


def _card_points(rules: Rules) -> Iterator[str]:
    by_worth: dict[int, list[str]] = {}
    for name, worth in _scoring_groups(rules):
        by_worth.setdefault(worth, []).append(name)
    for worth, names in sorted(by_worth.items()):
        yield _("{points} each: {cards}.").format(
            points=counted("points", worth), cards=all_of(names)
        )
    yield _("The pack holds {points}.").format(points=counted("points", rules.pack.points))


def _scoring_groups(rules: Rules) -> Iterator[tuple[str, int]]:
    """Yield a whole rank where its four cards score alike, and single cards elsewhere."""
    worth = rules.pack.worth
    for rank, of_rank in groupby(worth, key=lambda card: card.rank):
        cards = [card for card in of_rank if worth[card]]
        if len(cards) == len(Suit) and len({worth[card] for card in cards}) == 1:
            yield rank.code, worth[cards[0]]
        else:
            yield from ((str(card), worth[card]) for card in cards)


def _bonuses(rules: Rules) -> Iterator[str]:
    if rules.most_cards:
        yield _("Most cards scores {points}, and nobody has it at 26 each.").format(
            points=rules.most_cards
        )
    if rules.most_clubs:
        yield _("Most clubs scores {points}.").format(points=rules.most_clubs)


def _xeris(rules: Rules) -> Iterator[str]:
    if not rules.has_xeris:
        yield _("There are none.")
    elif rules.capture_by_sums:
        yield _("Sweeping the table is a xeri, and scores {points}.").format(points=rules.xeri)
    else:
        yield _("Capturing a lone card with its own rank is a xeri, and scores {points}.").format(
            points=rules.xeri
        )
    if rules.has_jack_xeris:
        yield _("A Jack on a lone Jack scores {points} instead.").format(points=rules.jack_xeri)
    if rules.jack_on_any_xeri and not rules.capture_by_sums:
        yield _("A Jack on any other lone card is a plain xeri.")
    if not rules.last_card_xeri and not rules.capture_by_sums:
        yield _("The very last card of a round makes no xeri.")


def _alone(rules: Rules) -> Iterator[str]:
    yield _("Three or four can also play each alone.")
    if rules.most_cards:
        yield _("Most cards then means more than each of the others, and nobody has it on a tie.")


def _checked(rules: Rules) -> Iterator[str]:
    if rules.capture_by_sums:
        yield _("Only the counts and sums are checked, and not the order of play.")
    else:
        yield _("The check is exact: a round is accepted only if some deal and play lead to it.")
