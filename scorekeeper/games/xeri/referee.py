"""Follows a round of Xeri from the lines of its record."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.cards import Card
from engine.xeri.play import IllegalCard, Round
from engine.xeri.rules import TABLE_CARDS, Rules, SideResult
from scorekeeper.errors import Illegal, Unreadable, quoted
from scorekeeper.games.interface import Referee, Report
from scorekeeper.games.xeri import commentary
from scorekeeper.games.xeri.facts import facts_of
from scorekeeper.games.xeri.record import Table, codes, read_players
from scorekeeper.games.xeri.rulings import ruling
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.cards import read_cards
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.words import spellings

_PLAYERS = spellings("players παίκτες παίχτες")
_ALONE = spellings("alone μόνοι ατομικό")
_TABLE = spellings("table τραπέζι")
_BOTTOM = spellings("bottom κάτω")
_PLAYS = spellings("plays play κινήσεις")

_Step = Callable[[str], Sequence[str]]


class XeriReferee(Referee):
    def __init__(self, rules: Rules, most_sides: int = 2) -> None:
        self._rules = rules
        self._most_sides = most_sides
        self._table = Table((), 0)
        self._four_alone = False
        self._game: Round | None = None

    @property
    def _players(self) -> tuple[str, ...]:
        return self._table.players

    def read(self, line: str) -> Sequence[str]:
        keyword, colon, text = (part.strip() for part in line.partition(":"))
        try:
            return self._step_called(keyword)(text) if colon else self._awaited()[0](line)
        except IllegalCard as error:
            raise ruling(error) from None

    def expect_sides(self, sides: int) -> None:
        self._four_alone = sides == 4

    def sides(self) -> Sequence[str]:
        return self._table.side_names

    def expects(self) -> str:
        return self._awaited()[1]

    def report(self) -> Report:
        game = self._begun()
        names, takes = self.sides(), game.result()
        facts = {
            "finished": game.finished,
            "sides": [
                {"name": name, **facts_of(self._rules, take), "total": take.total}
                for name, take in zip(names, takes, strict=True)
            ],
            "next": None if game.finished else self._players[game.seat],
            "table": [card.code for card in game.table],
        }
        entries = list(map(_entry, names, takes, game.piles)) if game.finished else []
        return Report(facts, commentary.summary(game, self._players), entries, dealer=names[-1])

    def _awaited(self) -> tuple[_Step, str]:
        """Return the step that reads a line without a keyword, and the words that ask for it."""
        game = self._game
        if not self._players:
            return self._seat, _("Name the players in playing order, the dealer last")
        if game is None:
            return self._open, _("Give the four cards on the table, the top one last")
        if self._rules.show_bottom_card and not (game.bottom or game.plays):
            return self._show_bottom, _("Give the card that lies face up under the stock")
        if game.finished:
            return self._play, _("The round is over")
        player = self._players[game.seat]
        return self._play, _("Give the card that {player} plays").format(player=player)

    def _step_called(self, keyword: str) -> _Step:
        steps: dict[frozenset[str], _Step] = {
            _PLAYERS: self._seat,
            _ALONE: partial(self._seat, alone=True),
            _TABLE: self._open,
            _BOTTOM: self._show_bottom,
            _PLAYS: self._play,
        }
        for keywords, step in steps.items():
            if fold(keyword) in keywords:
                return step
        raise Unreadable(
            _("A line begins with players, table, bottom or plays, not with {word}.").format(
                word=quoted(keyword)
            ),
            did_you_mean(keyword, ("players", "table", "bottom", "plays")),
        )

    def _seat(self, text: str, alone: bool = False) -> Sequence[str]:
        if self._players:
            raise _repeated("players")
        self._table = read_players(text, self._most_sides, alone or self._four_alone)
        return [
            _("{sides} are playing, and {dealer} deals.").format(
                sides=all_of(self.sides()), dealer=self._players[-1]
            )
        ]

    def _open(self, text: str) -> Sequence[str]:
        if not self._players:
            raise self._too_early()
        if self._game:
            raise _repeated("table")
        table = read_cards(text)
        if len(table) != TABLE_CARDS:
            raise Illegal(
                _("A round opens with four cards on the table, not with {cards}.").format(
                    cards=quoted(text)
                )
            )
        self._game = Round(self._rules, len(self._players), table, sides=self._table.sides)
        return [commentary.describe_position(self._game, self._players)]

    def _show_bottom(self, text: str) -> Sequence[str]:
        game, cards = self._begun(), read_cards(text)
        if game.bottom:
            raise _repeated("bottom")
        if len(cards) != 1:
            raise Unreadable(_("{cards} is not one bottom card.").format(cards=quoted(text)))
        self._game = _replayed(game, game.order, cards[0])
        return [_("{card} lies under the stock.").format(card=cards[0])]

    def _play(self, text: str) -> Sequence[str]:
        game, cards = self._begun(), read_cards(text)
        self._game = _replayed(game, [*game.order, *cards], game.bottom)
        told = [
            commentary.describe_play(play, self._players)
            for play in self._game.plays[len(game.plays) :]
        ]
        # The report says how a finished round stands.
        return (
            told
            if self._game.finished
            else [*told, commentary.describe_position(self._game, self._players)]
        )

    def _begun(self) -> Round:
        if self._game is None:
            raise self._too_early()
        return self._game

    def _too_early(self) -> Unreadable:
        example = "table: 3c 9h 5s Kd" if self._players else "players: Maria, Nikos"
        return Unreadable(
            _("The round has not begun. It first needs a line such as {example}.").format(
                example=quoted(example)
            )
        )


def _replayed(game: Round, plays: Sequence[Card], bottom: Card | None) -> Round:
    """Play the cards in a fresh round, so that a wrong card leaves the old round untouched."""
    fresh = Round(game.rules, game.seats, game.opening, bottom, game.sides)
    for card in plays:
        fresh.play(card)
    return fresh


def _entry(name: str, take: SideResult, pile: Sequence[Card]) -> str:
    """Write a side's result as an entry. It is always in English, since the program reads it."""
    items = [f"{take.cards} cards", codes(sorted(pile))]
    items += [f"{take.xeris} xeris"] * bool(take.xeris)
    items += [f"{take.jack_xeris} jack xeris"] * bool(take.jack_xeris)
    return f"{name}: {', '.join(filter(None, items))}"


def _repeated(keyword: str) -> Unreadable:
    return Unreadable(
        _("{keyword} comes a second time. A record holds one round.").format(
            keyword=quoted(keyword)
        )
    )
