"""Says what each card of a refereed round did, and where the round stands."""

from collections.abc import Sequence

from engine.xeri.play import Effect, Play, Round
from engine.xeri.rules import SideResult
from scorekeeper.games.xeri.record import Table
from scorekeeper.games.xeri.wording import counted
from scorekeeper.i18n import N_, _, ngettext

_EFFECTS = {
    Effect.STAYS: N_("{player} plays {card}."),
    Effect.CAPTURE: N_("{player} captures {cards} with {card}."),
    Effect.XERI: N_("{player} makes a xeri with {card}!"),
    Effect.JACK_XERI: N_("{player} makes a Jack xeri with {card}!"),
}


def describe_play(play: Play, players: Sequence[str]) -> str:
    return _(_EFFECTS[play.effect]).format(
        player=players[play.seat], card=play.card, cards=counted("cards", play.captured)
    )


def describe_position(game: Round, players: Sequence[str]) -> str:
    if game.finished:
        return _ending(game, players)
    player = players[game.seat]
    if not game.table:
        return _("The table is empty. {player} is to play.").format(player=player)
    return ngettext(
        "{top} lies alone on the table. {player} is to play.",
        "{top} tops a pile of {count}. {player} is to play.",
        len(game.table),
    ).format(top=game.table[-1], count=len(game.table), player=player)


def summary(game: Round, players: Sequence[str]) -> list[str]:
    takes = zip(Table(tuple(players), game.sides).side_names, game.result(), strict=True)
    return [describe_position(game, players), *(_take_line(name, take) for name, take in takes)]


def _take_line(name: str, take: SideResult) -> str:
    xeris = [item for item in ("xeris", "jack_xeris") if getattr(take, item)]
    figures = [counted(item, getattr(take, item)) for item in ("cards", "points", *xeris, "total")]
    return f"{name}: {', '.join(figures)}"


def _ending(game: Round, players: Sequence[str]) -> str:
    if not game.leftover:
        return _("The round is over.")
    return ngettext(
        "The round is over. The last card on the table goes to {side}, who captured last.",
        "The round is over. The {count} cards on the table go to {side}, who captured last.",
        game.leftover,
    ).format(
        count=game.leftover, side=Table(tuple(players), game.sides).side_names[game.last_to_capture]
    )
