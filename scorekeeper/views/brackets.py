"""Lays out the picture of a knockout, for both the terminal and the pages.

A chart is a grid. Each column is a round, and each label has a row to itself.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

from engine.tournament.schedule import Section
from scorekeeper.club.records.matches import Status
from scorekeeper.club.records.tournaments import Pairing, Seat
from scorekeeper.i18n import _
from scorekeeper.views import phrases
from scorekeeper.views.tournament_phrases import seat_text

Round = Sequence[Pairing]


class Label(NamedTuple):
    column: int
    row: int
    seat: Seat
    text: str
    score: str = ""
    won: bool = False


class Joint(NamedTuple):
    """The line that joins two opponents in a column, and runs along ``row`` to column ``to``."""

    column: int
    top: int
    bottom: int
    row: int
    to: int
    note: str
    is_open: bool


class Chart(NamedTuple):
    headings: list[str]
    labels: list[Label]
    joints: list[Joint]
    rows: int


class Part(NamedTuple):
    """The rounds that are drawn as one tree, such as the losers' bracket."""

    title: str
    rounds: list[Round]


def parts_of(tree: Sequence[Pairing]) -> list[Part]:
    rounds: dict[Section, list[Round]] = {section: [] for section in Section}
    for (section, _number), pairings in groupby(tree, lambda each: (each.section, each.round)):
        rounds[section].append(list(pairings))
    winners, finals = rounds[Section.WINNERS], rounds[Section.FINAL]
    if not winners or len(winners[-1]) > 1:
        parts = [Part("", winners + finals), Part("", rounds[Section.THIRD_PLACE])]
    else:
        parts = [
            Part(_("Winners' bracket"), winners),
            Part(_("Losers' bracket"), rounds[Section.LOSERS]),
        ]
        titles = ("", _("If the unbeaten side loses, a second final"))
        parts += [Part(title, [final]) for title, final in zip(titles, finals, strict=False)]
    parts.append(Part(_("Consolation"), rounds[Section.CONSOLATION]))
    return [part for part in parts if any(map(_is_match, _pairings(part.rounds)))]


def charts_of(
    rounds: Sequence[Round], most_rounds: int, teams: Mapping[str, str] | None = None
) -> Iterator[Chart]:
    """Cut a tree into charts of at most ``most_rounds`` rounds, each laid out on its own."""
    first = next(index for index, each in enumerate(rounds) if any(map(_is_match, each)))
    for start in range(first, len(rounds), most_rounds):
        piece = rounds[start : start + most_rounds]
        if any(map(_is_match, _pairings(piece))):
            yield _Drawing(piece, teams).chart()


def _pairings(rounds: Sequence[Round]) -> Iterator[Pairing]:
    return (pairing for each in rounds for pairing in each)


def _is_match(pairing: Pairing) -> bool:
    return not any(seat.is_bye for seat in pairing.seats)


class _Drawing:
    """Builds one chart. Byes are not drawn: whoever has one appears a round later."""

    def __init__(self, rounds: Sequence[Round], teams: Mapping[str, str] | None) -> None:
        self._rounds = rounds
        self._teams = teams
        self._rows = count()
        self._labels: list[Label] = []
        self._joints: list[Joint] = []

    def chart(self) -> Chart:
        last = len(self._rounds)
        for index, pairing in enumerate(self._rounds[-1]):
            if (row := self._draw(last - 1, index, to=last)) is not None:
                seat, text = pairing.winner, seat_text(pairing.winner, self._teams)
                self._labels.append(Label(last, row, seat, text, won=bool(seat.name)))
        headings = [each[0].round_name for each in self._rounds]
        return Chart(headings, self._labels, self._joints, next(self._rows))

    def _draw(self, column: int, index: int, to: int) -> int | None:
        """Draw a pairing and those that lead to it. Return the row in which its winner goes on."""
        pairing = self._rounds[column][index]
        if not _is_match(pairing):
            return self._feed(column, index, int(pairing.seats[0].is_bye), to)
        top = self._label(column, index, 0)
        row = next(self._rows)
        bottom = self._label(column, index, 1)
        is_open = any(fixture.match.is_open for fixture in pairing.fixtures)
        self._joints.append(Joint(column, top, bottom, row, to, _note(pairing), is_open))
        return row

    def _label(self, column: int, index: int, slot: int) -> int:
        pairing = self._rounds[column][index]
        fed = self._feed(column, index, slot, to=column)
        row = next(self._rows) if fed is None else fed
        seat = pairing.seats[slot]
        won = seat.name is not None and seat == pairing.winner
        self._labels.append(
            Label(column, row, seat, seat_text(seat, self._teams), _score(pairing, slot), won)
        )
        return row

    def _feed(self, column: int, index: int, slot: int, to: int) -> int | None:
        if column == 0:
            return None
        if len(self._rounds[column - 1]) > len(self._rounds[column]):
            return self._draw(column - 1, 2 * index + slot, to)
        # In a round as wide as the last, the first slot is a drop from the winners' bracket.
        return self._draw(column - 1, index, to) if slot else None


def _score(pairing: Pairing, slot: int) -> str:
    """Return the matches won in a series, or else the side's total in the one match."""
    if pairing.best_of > 1:
        return str(pairing.wins[slot]) if any(pairing.wins) else ""
    for fixture in pairing.fixtures:
        match = fixture.match
        if match.ending and match.ending.is_walkover:
            return _("w/o") if pairing.wins[slot] else ""
        if match.status in (Status.PLAYING, Status.FINISHED):
            return phrases.total(match, match.sides[fixture.seats.index(pairing.seats[slot])])
    return ""


def _note(pairing: Pairing) -> str:
    """Return the id and table of the match being played, or else the id of each match."""
    for fixture in pairing.fixtures:
        if fixture.match.is_open and fixture.table:
            return _("#{id}, table {table}").format(id=fixture.match.id, table=fixture.table)
    # One id alone would pass a series off as its first match, which the other side may have won.
    played = [each for each in pairing.fixtures if each.match.status is not Status.WAITING]
    return " ".join(f"#{each.match.id}" for each in played or pairing.fixtures[:1])
