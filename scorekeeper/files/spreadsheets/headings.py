"""What a column's heading says that it holds, in English or Greek."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.notation.spelling import fold


class Holds(Enum):
    DATE = auto()
    PLAYER = auto()
    SIDE = auto()
    MEMBER = auto()
    """A name, unless another column has the names: then it is a yes or a no."""
    PARTNER = auto()
    OPPONENT = auto()
    SURNAME = auto()
    WINNER = auto()
    LOSER = auto()
    SCORE = auto()
    ROUND = auto()
    SEED = auto()
    NUMBER = auto()
    DEALER = auto()
    ENDING = auto()
    ABSENT = auto()
    LEFT = auto()
    RULES = auto()
    HOUSE_RULES = auto()
    TARGET = auto()
    MAX_ROUNDS = auto()
    KEY = auto()
    ASIDE = auto()
    """Known to be no player's name, and of no use to us."""


class Heading(NamedTuple):
    holds: Holds | None
    side: int | None = None
    """Whose it is, where the heading says: ``Score 2``, ``Team B``, ``Away``."""


_SPELLINGS = {
    Holds.DATE: "date, day, when, played on, date played, match date, game date, "
    "ημερομηνία, ημερομηνία αγώνα, ημ νία, ημ νία αγώνα, ημερ, ημέρα",
    Holds.PLAYER: "player, players, name, names, player name, full name, first name, "
    "παίκτης, παίχτης, παίκτες, παίχτες, παίκτρια, όνομα, ονόματα, ονοματεπώνυμο, ονομ νυμο",
    Holds.SIDE: "side, sides, team, teams, team name, pair, pairs, entrant, entrants, "
    "participant, participants, πλευρά, ομάδα, ομάδες, ζευγάρι, ζευγάρια, ζεύγος, "
    "συμμετέχων, συμμετέχοντες, συμμετοχή, συμμετοχές",
    Holds.MEMBER: "member, μέλος",
    Holds.PARTNER: "partner, partner name, συμπαίκτης, συμπαίχτης, όνομα συμπαίκτη, ταίρι",
    Holds.OPPONENT: "opponent, opponents, αντίπαλος, αντίπαλοι",
    Holds.SURNAME: "surname, last name, family name, επώνυμο, επίθετο",
    Holds.WINNER: "winner, winners, νικητής, νικητές, νικητή",
    Holds.LOSER: "loser, losers, ηττημένος, ηττημένοι, ηττημένου, χαμένος",
    Holds.SCORE: "score, scores, final score, points, pts, total, totals, sum, result, "
    "σκορ, πόντοι, βαθμοί, βαθμολογία, σύνολο, σύνολα, άθροισμα, αποτέλεσμα",
    Holds.ROUND: "round, rounds, rd, hand, deal, γύρος, γύροι, παρτίδα, μοιρασιά, χέρι",
    Holds.SEED: "seed, seeding, rank, σειρά, θέση, κατάταξη",
    Holds.NUMBER: "no, nr, number, α α, αα, αριθμός",
    Holds.DEALER: "dealer, dealt by, μοιράζει, μοίρασε",
    Holds.ENDING: "ending, λήξη",
    Holds.ABSENT: "absent, απών, απόντες",
    Holds.LEFT: "left, αποχώρησε",
    Holds.RULES: "rules, κανόνες",
    Holds.HOUSE_RULES: "house rules",
    Holds.TARGET: "target, στόχος",
    Holds.MAX_ROUNDS: "max rounds",
    Holds.KEY: "key",
    Holds.ASIDE: "note, notes, comment, comments, remarks, id, index, row, match, game, time, "
    "table, venue, tournament, difference, diff, check, unnamed, column, extra, "
    "σημειώσεις, σημείωση, σχόλια, σχόλιο, παρατηρήσεις, αγώνας, ώρα, τραπέζι, διαφορά",
}
_HOLDS = {fold(word): holds for holds, words in _SPELLINGS.items() for word in words.split(", ")}
_SIDE_MARKS = (
    "a α one home winner winning νικητής νικητή γηπεδούχος",
    "b β two away loser losing ηττημένος ηττημένου φιλοξενούμενος",
    "c γ",
    "d δ",
)
_MARKS = {mark: side for side, marks in enumerate(_SIDE_MARKS, 1) for mark in fold(marks).split()}
_ROLES = {mark for mark in _MARKS if len(mark) > 1} - {"one", "two"}
"""Marks that name a side all by themselves, such as Home."""
_TOTALS = fold(
    "total, totals, grand total, sum, final, final score, "
    "σύνολο, σύνολα, γενικό σύνολο, άθροισμα, τελικό"
).split(", ")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ASIDE = re.compile(r"\(.*?\)|['’]s\b|(?<=[0-9])(?:st|nd|rd|th|οσ|η)\b")
_WORD = re.compile(r"[0-9]{1,9}|[^\W\d_]+")


def read_heading(cell: str) -> Heading:
    if cell == "#":
        return Heading(Holds.NUMBER)
    words = _WORD.findall(_ASIDE.sub("", fold(_CAMEL_HUMP.sub(" ", cell[:100]))))
    if holds := _HOLDS.get(" ".join(words)):
        return Heading(holds, {Holds.WINNER: 1, Holds.LOSER: 2}.get(holds))
    marks = [word for word in words if word.isdecimal() or word in _MARKS]
    rest = [word for word in words if word not in marks]
    roles = [word for word in marks if word in _ROLES]
    if len(marks) == 2:
        return _one_of_two_partners(marks, roles, [_HOLDS.get(word) for word in rest])
    if len(marks) != 1:
        return Heading(None)
    if roles and not rest:
        return Heading(Holds.SIDE, _side_marked(roles[0]))
    holds = _HOLDS.get(" ".join(rest))
    if len(rest) == 2 and Holds.SCORE in map(_HOLDS.get, rest):  # Player 1 score
        holds = holds or Holds.SCORE
    return Heading(holds, _side_marked(marks[0]) if holds else None)


def _one_of_two_partners(marks: list[str], roles: list[str], kinds: list[Holds | None]) -> Heading:
    """``Team A player 1``, ``Player 1b``, ``Winner 2``: one mark is the side's, one the seat's."""
    if len(roles) > 1 or not (roles or kinds) or not set(kinds) <= {Holds.PLAYER, Holds.SIDE}:
        return Heading(None)
    in_order = reversed(marks) if kinds == [Holds.PLAYER, Holds.SIDE] else marks
    return Heading(Holds.PLAYER, _side_marked([*roles, *in_order][0]))


def _side_marked(word: str) -> int:
    return int(word) if word.isdecimal() else _MARKS[word]


class Header:
    """A row, read as headings. Columns are given as they stand, from the left."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self._headings = [read_heading(cell) for cell in row.cells]

    def columns(self, *wanted: Holds | None) -> list[int]:
        return [at for at, heading in enumerate(self._headings) if heading.holds in wanted]

    def column(self, *wanted: Holds) -> int | None:
        """The first of the kind that is named first."""
        return next((at for holds in wanted for at in self.columns(holds)), None)

    def have_sides(self, columns: Iterable[int]) -> bool:
        return all(self._side(at) is not None for at in columns)

    def in_side_order(self, columns: Iterable[int]) -> list[int]:
        return sorted(columns, key=lambda at: self._side(at) or 0)

    def by_side(self, columns: Iterable[int]) -> list[list[int]]:
        """Those whose headings say whose they are, gathered by that."""
        sides: dict[int, list[int]] = {}
        for at in columns:
            if (side := self._side(at)) is not None:
                sides.setdefault(side, []).append(at)
        return list(sides.values())

    def merged_beside(self, names: Sequence[int], below: Sequence[Row]) -> list[int]:
        """The partners' columns, if every heading such as Team spans two columns of names."""
        beside = [at + 1 for at in names]
        spans = set(names) <= set(self.columns(Holds.SIDE)) and all(
            not self.row.cell(at)
            and 2 * sum(row.cell(at)[:1].isupper() for row in below) > len(below)
            for at in beside
        )
        return beside if spans else []

    def surnames(self, names: Sequence[int]) -> dict[int, int]:
        """For each column of names, that of its surnames."""
        surnames, names = self.columns(Holds.SURNAME), sorted(names)
        if self.have_sides([*names, *surnames]):
            marked = set(map(self._side, surnames))
            names = self.in_side_order(at for at in names if self._side(at) in marked)
            surnames = self.in_side_order(surnames)
        return dict(zip(names, surnames, strict=False))

    def _side(self, column: int) -> int | None:
        return self._headings[column].side if column < len(self._headings) else None


def side_in(row: Row, names: Sequence[int], surnames: Mapping[int, int]) -> str:
    """The people in these columns, as ``Maria+Eleni``."""
    if len(names) == 1 and not surnames:
        return row.cell(names[0])
    people = (f"{row.cell(at)} {row.cell(surnames.get(at))}".strip() for at in names)
    return "+".join(filter(None, people))


def is_total(cell: str) -> bool:
    return fold(cell).strip(" :.=") in _TOTALS


def is_row_of_sums(row: Row) -> bool:
    """Its label comes first: further along, Final is a note or a stage."""
    return is_total(next(filter(None, row.cells)))
