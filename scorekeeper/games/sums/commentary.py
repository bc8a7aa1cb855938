"""Says what each move of a refereed round did, and what lies on the table."""

from collections.abc import Iterable, Sequence

from engine.cards import Card
from engine.sums.play import Play, Round
from engine.sums.table import Declaration
from scorekeeper.games.capture.record import Seats
from scorekeeper.games.capture.referee import ending
from scorekeeper.i18n import _


def shown(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def describe_play(play: Play, players: Sequence[str]) -> str:
    move = play.move
    if move.declares is not None:
        wording = _("{player} declares {value} with {card} and {cards}.")
    elif play.is_xeri:
        wording = _("{player} takes {cards} with {card}, and makes a xeri!")
    elif move.touched:
        wording = _("{player} takes {cards} with {card}.")
    else:
        wording = _("{player} lays {card}.")
    return wording.format(
        player=players[play.seat], card=move.card, cards=shown(move.touched), value=move.declares
    )


def describe_position(game: Round, seats: Seats) -> str:
    if game.finished and not any(play.move.captures for play in game.plays):
        return _("The round is over. Nobody captured, so the dealer's side gets the cards.")
    if game.finished:
        return ending(game.leftover, seats.side_names[game.last_to_capture])
    table, player = game.table, seats.players[game.seat]
    if not table.cards:
        return _("The table is empty. {player} is to play.").format(player=player)
    lying = [shown(table.loose), *(_declared(each, seats) for each in table.declarations)]
    return _("On the table: {cards}. {player} is to play.").format(
        cards="; ".join(filter(None, lying)), player=player
    )


def _declared(declaration: Declaration, seats: Seats) -> str:
    if declaration.is_group:
        wording = _("a group of {value} owned by {player} ({cards})")
    else:
        wording = _("a plain {value} owned by {player} ({cards})")
    return wording.format(
        value=declaration.value,
        player=seats.players[declaration.owner],
        cards=shown(declaration.cards),
    )
