"""Does for every capture game's referee what is the same: the seating, and the report."""

from collections.abc import Sequence

from engine.capture.rules import TABLE_CARDS, CaptureRules, Result, SideResult
from engine.cards import Card
from scorekeeper.errors import Illegal, Unreadable, quoted
from scorekeeper.games.capture.facts import facts_of
from scorekeeper.games.capture.record import Seats, codes, read_players
from scorekeeper.games.capture.wording import counted
from scorekeeper.games.interface import Facts, Referee, Report
from scorekeeper.i18n import _, all_of, ngettext
from scorekeeper.notation.cards import read_cards
from scorekeeper.notation.words import spellings

PLAYERS = spellings("players παίκτες παίχτες")
TABLE = spellings("table τραπέζι")


class CaptureReferee(Referee):
    _rules: CaptureRules

    def __init__(self, most_sides: int = 2) -> None:
        self._most_sides = most_sides
        self._seats = Seats((), 0)
        self._four_alone = False

    @property
    def _players(self) -> tuple[str, ...]:
        return self._seats.players

    def expect_sides(self, sides: int) -> None:
        self._four_alone = sides == 4

    def sides(self) -> Sequence[str]:
        return self._seats.side_names

    def _seat(self, text: str, alone: bool = False) -> Sequence[str]:
        if self._players:
            raise repeated("players")
        self._seats = read_players(text, self._most_sides, alone or self._four_alone)
        return [
            _("{sides} are playing, and {dealer} deals.").format(
                sides=all_of(self.sides()), dealer=self._players[-1]
            )
        ]

    def _read_opening(self, text: str, has_begun: bool) -> list[Card]:
        if not self._players:
            raise self._too_early()
        if has_begun:
            raise repeated("table")
        table = read_cards(text)
        if len(table) != TABLE_CARDS:
            raise Illegal(
                _("A round opens with four cards on the table, not with {cards}.").format(
                    cards=quoted(text)
                )
            )
        return table

    def _report(
        self,
        takes: Result,
        piles: Sequence[Sequence[Card]],
        seat: int | None,
        position: str,
        table: Facts,
    ) -> Report:
        """Say where the round stands. ``seat`` is to play next, unless the round is over."""
        named = list(zip(self.sides(), takes, strict=True))
        facts = {
            "finished": seat is None,
            "sides": [
                {"name": name, **facts_of(self._rules, take), "total": take.total}
                for name, take in named
            ],
            "next": None if seat is None else self._players[seat],
            **table,
        }
        summary = [position, *(_take_line(name, take) for name, take in named)]
        entries = list(map(_entry, self.sides(), takes, piles)) if seat is None else []
        return Report(facts, summary, entries, dealer=self.sides()[-1])

    def _too_early(self) -> Unreadable:
        example = "table: 3c 9h 5s Kd" if self._players else "players: Maria, Nikos"
        return Unreadable(
            _("The round has not begun. It first needs a line such as {example}.").format(
                example=quoted(example)
            )
        )


def ending(leftover: int, side: str) -> str:
    """Say that the round is over, and who gets the cards that are left."""
    if not leftover:
        return _("The round is over.")
    return ngettext(
        "The round is over. The last card on the table goes to {side}, who captured last.",
        "The round is over. The {count} cards on the table go to {side}, who captured last.",
        leftover,
    ).format(count=leftover, side=side)


def _take_line(name: str, take: SideResult) -> str:
    xeris = [item for item in ("xeris", "jack_xeris") if getattr(take, item)]
    figures = [counted(item, getattr(take, item)) for item in ("cards", "points", *xeris, "total")]
    figures[2:2] = [_("most clubs")] * bool(take.most_clubs)
    return f"{name}: {', '.join(figures)}"


def _entry(name: str, take: SideResult, pile: Sequence[Card]) -> str:
    """Write a side's result as an entry. It is always in English, since the program reads it."""
    items = [f"{take.cards} cards", codes(sorted(pile))]
    items += [f"{take.xeris} xeris"] * bool(take.xeris)
    items += [f"{take.jack_xeris} jack xeris"] * bool(take.jack_xeris)
    return f"{name}: {', '.join(filter(None, items))}"


def repeated(keyword: str) -> Unreadable:
    return Unreadable(
        _("{keyword} comes a second time. A record holds one round.").format(
            keyword=quoted(keyword)
        )
    )
