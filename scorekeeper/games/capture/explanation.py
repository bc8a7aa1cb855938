"""Puts the scoring of a capture game into words, and makes example rounds for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from engine.capture.rules import CaptureRules, Result
from engine.cards import Card, Rank, Suit
from scorekeeper.games.capture.form import tally_of, write_entry
from scorekeeper.games.capture.wording import counted
from scorekeeper.i18n import _, all_of


def paragraphs(sections: Mapping[str, Iterable[str]]) -> Sequence[tuple[str, str]]:
    """Join the sentences under each heading, and leave out the headings that have none."""
    return [
        (heading, text) for heading, sentences in sections.items() if (text := " ".join(sentences))
    ]


def scoring_sections(rules: CaptureRules) -> dict[str, Iterable[str]]:
    return {_("Card points"): _card_points(rules), _("Bonuses"): _bonuses(rules)}


def exact_check() -> str:
    return _("The check is exact: a round is accepted only if some deal and play lead to it.")


def examples(rules: CaptureRules, names: Sequence[str], odd_rank: Rank) -> Sequence[str]:
    """Return one round as a tally, as totals, and as counts.

    The first side has two cards of each rank, and a third of the 3s and of ``odd_rank``.
    """
    pile = _example_pile(rules, odd_rank)
    ours, theirs = _example_result(rules, pile)
    extras = {"xeris": ours.xeris} | ({"most_clubs": True} if rules.most_clubs else {})
    tally = {"most_cards": True, **tally_of(rules.pack, pile), **extras}
    counts = {"cards": ours.cards, "points": ours.points, **extras}
    return [
        f"{names[0]}: {write_entry(tally)}",
        f"{names[0]}: {ours.total} | {names[1]}: {theirs.total}",
        f"{names[0]}: {write_entry(counts)}",
    ]


def _example_pile(rules: CaptureRules, odd_rank: Rank) -> list[Card]:
    """Return a pile with two or three of every rank, and most of the clubs."""
    pile = [card for card in rules.pack.worth if card.suit in (Suit.CLUBS, Suit.DIAMONDS)]
    return [*pile, *(Card(rank, Suit.HEARTS) for rank in (Rank.THREE, odd_rank))]


def _example_result(rules: CaptureRules, pile: Sequence[Card]) -> Result:
    pack, points = rules.pack, rules.pack.points_in(pile)
    return (
        rules.side_result(len(pile), points, int(rules.has_xeris), 0, rules.most_clubs),
        rules.side_result(pack.size - len(pile), pack.points - points, 0, 0),
    )


def _card_points(rules: CaptureRules) -> Iterator[str]:
    by_worth: dict[int, list[str]] = {}
    for name, worth in _scoring_groups(rules):
        by_worth.setdefault(worth, []).append(name)
    for worth, names in sorted(by_worth.items()):
        yield _("{points} each: {cards}.").format(
            points=counted("points", worth), cards=all_of(names)
        )
    yield _("The pack holds {points}.").format(points=counted("points", rules.pack.points))


def _scoring_groups(rules: CaptureRules) -> Iterator[tuple[str, int]]:
    """Yield a whole rank where its four cards score alike, and single cards elsewhere."""
    worth = rules.pack.worth
    for rank, of_rank in groupby(worth, key=lambda card: card.rank):
        cards = [card for card in of_rank if worth[card]]
        if len(cards) == len(Suit) and len({worth[card] for card in cards}) == 1:
            yield rank.code, worth[cards[0]]
        else:
            yield from ((str(card), worth[card]) for card in cards)


def _bonuses(rules: CaptureRules) -> Iterator[str]:
    if rules.most_cards:
        yield _("Most cards scores {points}, and nobody has it at 26 each.").format(
            points=rules.most_cards
        )
    if rules.most_clubs:
        yield _("Most clubs scores {points}.").format(points=rules.most_clubs)
