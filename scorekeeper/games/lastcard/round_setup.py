"""Reads the start of a record: who plays, the card turned up, and any hands that are known."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from engine.cards import Card
from engine.lastcard.fouls import CardIsElsewhere, NotEnoughCards, PowerCardStarts
from engine.lastcard.position import Pile, Position, starting_position, unseen
from engine.lastcard.rules import Rules
from scorekeeper.errors import Illegal, Impossible, Unreadable, quoted
from scorekeeper.games.lastcard.rulings import explain_card_elsewhere
from scorekeeper.games.lastcard.seating import check_table
from scorekeeper.games.lastcard.wording import too_many_cards
from scorekeeper.i18n import _
from scorekeeper.notation.cards import read_cards
from scorekeeper.notation.names import read_lineup
from scorekeeper.notation.spelling import fold


class RoundSetup(NamedTuple):
    rules: Rules
    names: tuple[str, ...]
    top: Card
    holds: Mapping[int, Pile]

    def holding(self, seat: int, hand: Pile) -> "RoundSetup":
        if not hand:
            raise Impossible(
                _("{name} cannot start a round with no cards.").format(name=self.names[seat])
            )
        return self._replace(holds={**self.holds, seat: hand}).checked()

    def checked(self) -> "RoundSetup":
        # A later line may yet make the other hands smaller than a full deal.
        self._position(other_hands=1)
        return self

    def start(self) -> Position:
        return self._position(other_hands=self.rules.hand_size)

    def _position(self, other_hands: int) -> Position:
        hands = [self.holds.get(seat, unseen(other_hands)) for seat in range(len(self.names))]
        try:
            return starting_position(self.rules, self.top, hands)
        except PowerCardStarts as foul:
            raise Illegal(
                _("{card} has a power, so it cannot start the discards. Shuffle again.").format(
                    card=foul.card
                )
            ) from None
        except NotEnoughCards as foul:
            raise Impossible(
                too_many_cards(foul.needed, self.rules), _("Give smaller hands with holds.")
            ) from None
        except CardIsElsewhere as foul:
            raise Impossible(explain_card_elsewhere(foul, self.names)) from None


def read_players(text: str, rules: Rules) -> tuple[str, ...]:
    lineups = [read_lineup(part) for part in re.split("[,;·]", text) if part.strip()]
    if len(lineups) < 2:
        raise Unreadable(
            _("{players} is not two or more names with commas between them.").format(
                players=quoted(text)
            )
        )
    check_table(lineups, rules)
    names = tuple(name for (name,) in lineups)
    keys = [fold(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Impossible(
                _("{name} is at the table twice. Give each player a name of their own.").format(
                    name=quoted(name)
                )
            )
    return names


def read_top(text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        raise Unreadable(
            _("{top} is not one card. Give the card turned up, as in top: 7h.").format(
                top=quoted(text)
            )
        )
    return cards[0]
