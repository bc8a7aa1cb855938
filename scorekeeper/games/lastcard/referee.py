"""Follows a round of Last Card from the lines of its record."""

from collections.abc import Sequence

from engine.lastcard.fouls import Foul
from engine.lastcard.play import draw_due, make_move
from engine.lastcard.position import Position, show_hand
from engine.lastcard.rules import Rules
from scorekeeper.errors import Illegal, Impossible, Unreadable, quoted
from scorekeeper.games.interface import Facts, Referee, Report
from scorekeeper.games.lastcard import commentary, record
from scorekeeper.games.lastcard.round_setup import RoundSetup, read_players, read_top
from scorekeeper.games.lastcard.rulings import explain_foul, ruling
from scorekeeper.games.lastcard.wording import card_count
from scorekeeper.i18n import _, all_of
from scorekeeper.notation.names import find_side
from scorekeeper.notation.spelling import fold


class LastCardReferee(Referee):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._names: tuple[str, ...] = ()
        self._setup: RoundSetup | None = None
        self._in_play: Position | None = None
        self._counted: dict[int, int] = {}
        """The points of hands that were added up at the end rather than shown."""

    def read(self, line: str) -> Sequence[str]:
        before, colon, after = (part.strip() for part in line.partition(":"))
        if self._setup is None:
            return [self._set_up(fold(before) if colon else None, after or line, line)]
        if not colon and (leaver := record.read_leaver(line)):
            return self._move(self._seat(leaver), line.split()[-1])
        if not colon:  # At a live table, the line is from whoever is to play.
            return self._move(self._position().turn, line)
        if not before or not after:
            raise Unreadable(
                _("{line} needs a name before the colon and a move after it.").format(
                    line=quoted(line)
                )
            )
        if fold(before) not in map(fold, self._names):
            keyword, *name = before.split(maxsplit=1)
            if fold(keyword) in record.HOLDS and name:
                return self._holds(self._setup, self._seat(name[0]), after)
            if fold(before) in record.PLAYERS | record.TOP:
                raise Unreadable(
                    _("{line} comes a second time. A record holds one round.").format(
                        line=quoted(line)
                    )
                )
        return self._move(self._seat(before), after)

    def sides(self) -> Sequence[str]:
        return self._names

    def expects(self) -> str:
        if not self._names:
            return _("Name the players clockwise, as in players: Anna, Ben, Cy")
        if self._setup is None:
            return _("Give the card turned up, as in top: 7h")
        if self._in_play and self._in_play.finished:
            return self._ask_for_hands(self._in_play)
        name = self._names[self._in_play.turn if self._in_play else 0]
        return _("Give the move of {name}: cards such as 5h 6h, or draw").format(name=name)

    def report(self) -> Report:
        position = self._position()
        entries = self._entries(position) if position.finished else []
        summary = commentary.summary(position, self._names)
        return Report(self._facts(position), summary, entries, left=self._left(position))

    def _left(self, position: Position) -> list[str]:
        return [self._names[seat] for seat in sorted(position.gone)]

    def _ask_for_hands(self, position: Position) -> str:
        hidden = [
            name
            for seat, name in enumerate(self._names)
            if position.leftover(seat).cards is None and seat not in self._counted
        ]
        if not hidden:
            return _("The round is over")
        return _(
            "Show what is left for {names}, as in holds {name}: Kh 3s or holds {name}: 13 points"
        ).format(names=all_of(hidden), name=hidden[0])

    def _position(self) -> Position:
        if self._setup is None:
            raise Unreadable(_("The round has not begun."), f"{self.expects()}.")
        return self._in_play or self._setup.start()

    def _seat(self, typed: str) -> int:
        return find_side(typed, [(name,) for name in self._names])

    def _set_up(self, keyword: str | None, text: str, line: str) -> str:
        """Read the players or the top card. A line with no keyword answers what was asked."""
        if keyword in {None, *record.PLAYERS} and not self._names:
            self._names = read_players(text, self._rules)
            return _("{names} are playing.").format(names=all_of(self._names))
        if keyword in {None, *record.TOP} and self._names:
            self._setup = RoundSetup(self._rules, self._names, read_top(text), {}).checked()
            return commentary.describe_position(self._position(), self._names)
        raise Unreadable(
            _("{line} is not what comes next.").format(line=quoted(line)), f"{self.expects()}."
        )

    def _holds(self, setup: RoundSetup, seat: int, text: str) -> Sequence[str]:
        """Set a hand before the first move, or later show one, which must then fit the play."""
        if self._in_play and self._in_play.finished and (points := record.read_worth(text)):
            self._counted[seat] = points
            return ()
        hand = record.read_hand(text)
        remark = _("{name} holds {cards}.").format(
            name=self._names[seat], cards=card_count(len(hand))
        )
        if self._in_play is None:
            self._setup = setup.holding(seat, hand)
            return [remark]
        try:
            self._in_play = show_hand(self._in_play, seat, hand)
        except Foul as foul:
            raise Impossible(explain_foul(foul, self._in_play, seat, self._names)) from None
        return [remark, commentary.describe_position(self._in_play, self._names)]

    def _move(self, seat: int, text: str) -> Sequence[str]:
        position = self._position()
        move, drawn = record.read_move(text)
        try:
            step = make_move(position, seat, move)
        except Foul as foul:
            raise ruling(foul, position, seat, self._names) from None
        if drawn not in (None, draw_due(position)):
            raise Illegal(
                _("{name} must draw {cards}, not {drawn}.").format(
                    name=self._names[seat], cards=card_count(draw_due(position)), drawn=drawn
                )
            )
        self._in_play = step.position
        told = (
            commentary.describe_event(event, self._names[seat], self._names)
            for event in step.events
        )
        return [" ".join(told), commentary.describe_position(step.position, self._names)]

    def _facts(self, position: Position) -> Facts:
        winners = [self._names[seat] for seat in sorted(position.winners or ())]
        facts: dict[str, object] = {
            "finished": position.finished,
            "winner": winners[0] if len(winners) == 1 else None,
            "next": None if position.finished else self._names[position.turn],
            "top": position.top.code,
            "suit": None if position.finished else position.suit.value,
            "owes": position.owes,
            "clockwise": position.clockwise,
            "hands": dict(zip(self._names, map(len, position.hands), strict=True)),
        }
        facts |= {"left": self._left(position)} if position.gone else {}
        return facts | {"winners": winners or None} if position.blocked else facts

    def _entries(self, position: Position) -> list[str]:
        entries = []
        for seat in position.seats:
            name, (cards, size, _points) = self._names[seat], position.leftover(seat)
            if cards is None:
                hand = "1 card" if size == 1 else f"{size} cards"
            else:
                hand = " ".join(card.code for card in cards) or "out"
            if cards is None and seat in self._counted:
                hand += f", {self._counted[seat]} points"
            entries.append(f"{name}: blocked, {hand}" if position.blocked else f"{name}: {hand}")
        return entries
