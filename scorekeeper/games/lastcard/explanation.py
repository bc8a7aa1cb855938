"""Puts a set of Last Card rules into words."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from engine.cards import Card, Rank, Suit
from engine.lastcard.rules import Effect, Rules
from scorekeeper.games.lastcard.scoring import Scoring
from scorekeeper.games.lastcard.wording import card_count
from scorekeeper.i18n import N_, _, ngettext, pgettext

_Value = TypeVar("_Value")

_POWERS = {
    Effect.WILD: N_("Goes on anything, and its player names the suit to follow."),
    Effect.DRAW: N_("The next player draws {cards}, or adds to the debt with a card like it."),
    Effect.CANCEL: N_("Cancels the debt from cards that make a player draw {cards}."),
    Effect.AGAIN: N_("Its player goes again in the same suit, but not with a wild card."),
    Effect.COVER: N_("Its player covers it with any card, or draws one."),
    Effect.SKIP: N_("The next player misses a turn."),
    Effect.REVERSE: N_("Play changes direction, unless there are only two players."),
}
_HOUSE_RULES = {
    "redraw_starter": N_("A card with a power cannot start the discards."),
    "must_play": N_("A player who can play must do so."),
    "play_after_draw": N_("A card just drawn may be played at once, except after a penalty."),
    "four_no_pickup": N_("A player who does not go again draws nothing for it."),
    "kings_cumulative": N_("Every reversing card in a play counts, so two cancel out."),
    "chain": N_("Sets and sequences may be joined in one play."),
}


def explain(rules: Rules, scoring: Scoring, target: int | None) -> list[tuple[str, str]]:
    return [
        (_("Players"), _players(rules)),
        (
            _("A turn"),
            _(
                "Match the top card's suit or rank with one card, a set of one rank or a sequence"
                " in one suit; or draw one. Only the card left on top acts."
            ),
        ),
        *_powers(rules),
        (_("The call"), _('Call "last card" with your last card but one, or draw two.')),
        *_house_rules(rules),
        (_("Card points"), _card_points(rules)),
        (_("Scoring"), _scoring(scoring)),
        (_("The match"), _match(scoring, target)),
        (
            _("Checks"),
            _(
                "Exactly one player must be out, unless the round was blocked, and the hands given"
                " must all fit in the packs at once. The referee checks every play."
            ),
        ),
    ]


def _players(rules: Rules) -> str:
    return ngettext(
        "From 2 to {most}, with one pack and {cards} each. The last round's winner starts.",
        "From 2 to {most}, with {packs} packs and {cards} each. The last round's winner starts.",
        rules.packs,
    ).format(most=rules.most_players, packs=rules.packs, cards=card_count(rules.hand_size))


def _powers(rules: Rules) -> Iterator[tuple[str, str]]:
    for power, cards in _grouped(rules.powers).items():
        if power.effect is not Effect.NONE:
            yield cards, _(_POWERS[power.effect]).format(cards=card_count(power.cards))


def _house_rules(rules: Rules) -> Iterator[tuple[str, str]]:
    if chosen := [_(_HOUSE_RULES[key]) for key, holds in rules.house._asdict().items() if holds]:
        yield _("House rules"), " ".join(chosen)


def _card_points(rules: Rules) -> str:
    others = {card: worth for card, worth in rules.points.items() if str(worth) != card.rank.code}
    listed = pgettext("between clauses", "; ").join(
        f"{cards} = {worth}" for worth, cards in _grouped(others).items()
    )
    return _("{points}. Any other card counts its number.").format(points=listed)


def _scoring(scoring: Scoring) -> str:
    if scoring is Scoring.POINTS:
        return _("Each player is charged the points left in their hand.")
    return _("The player who goes out wins the round. If it is blocked, the lowest hands win it.")


def _match(scoring: Scoring, target: int | None) -> str:
    if target is None:
        return _("There is no target: play for as long as you agree.")
    if scoring is Scoring.POINTS:
        text = _(
            "It ends when someone reaches {target}. The lowest total wins, and a tie plays on."
        )
    else:
        text = _(
            "The first player whose count of rounds won reaches {target} wins. A tie plays on."
        )
    return text.format(target=target)


def _grouped(values: Mapping[Card, _Value]) -> dict[_Value, str]:
    """Name the cards that share each value. A rank stands for its four cards, as in ``2 J♣ J♠``."""
    groups: dict[_Value, list[str]] = {}
    for rank in Rank:
        cards = [card for card in values if card.rank is rank]
        if len(cards) == len(Suit) and len({values[card] for card in cards}) == 1:
            groups.setdefault(values[cards[0]], []).append(rank.code)
        else:
            for card in cards:
                groups.setdefault(values[card], []).append(str(card))
    return {value: " ".join(names) for value, names in groups.items()}
