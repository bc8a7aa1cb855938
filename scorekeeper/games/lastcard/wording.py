"""Holds the phrases that the score sheet and the referee share."""

from collections.abc import Iterable, Sequence

from engine.cards import Card
from engine.lastcard.rules import Rules
from scorekeeper.i18n import _, all_of, ngettext


def card_list(cards: Iterable[Card | str]) -> str:
    return " ".join(map(str, cards))


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def too_many_copies(card: Card, holders: Sequence[str], rules: Rules) -> str:
    return ngettext(
        "{card} is given {count} times, for {names}, but the pack holds one.",
        "{card} is given {count} times, for {names}, but the packs hold {packs}.",
        rules.packs,
    ).format(card=card, count=len(holders), names=all_of(dict.fromkeys(holders)), packs=rules.packs)


def too_many_cards(held: int, rules: Rules) -> str:
    return _("That takes {held} cards, and the game is played with {total}.").format(
        held=held, total=len(rules.cards)
    )
