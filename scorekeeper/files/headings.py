"""What a column's heading says that it holds, in English or Greek."""

import re
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.notation.spelling import fold


class Holds(Enum):
    DATE = auto()
    PLAYER = auto()
    SIDE = auto()
    PARTNER = auto()
    SURNAME = auto()
    WINNER = auto()
    LOSER = auto()
    SCORE = auto()
    ROUND = auto()
    SEED = auto()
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
    "ημερομηνία, ημερομηνία αγώνα, ημ νία, ημερ, ημέρα",
    Holds.PLAYER: "player, players, name, names, player name, full name, first name, "
    "παίκτης, παίχτης, παίκτες, παίχτες, παίκτρια, όνομα, ονόματα, ονοματεπώνυμο",
    Holds.SIDE: "side, sides, team, teams, team name, pair, pairs, entrant, entrants, opponent, "
    "participant, participants, πλευρά, ομάδα, ομάδες, ζευγάρι, ζευγάρια, ζεύγος, αντίπαλος, "
    "συμμετέχων, συμμετέχοντες, συμμετοχή, συμμετοχές",
    Holds.PARTNER: "partner, συμπαίκτης, συμπαίχτης, ταίρι",
    Holds.SURNAME: "surname, last name, family name, επώνυμο, επίθετο",
    Holds.WINNER: "winner, winners, νικητής, νικητές, νικητή",
    Holds.LOSER: "loser, losers, ηττημένος, ηττημένοι, ηττημένου, χαμένος",
    Holds.SCORE: "score, scores, final score, points, pts, total, totals, sum, result, "
    "σκορ, πόντοι, βαθμοί, βαθμολογία, σύνολο, σύνολα, άθροισμα, αποτέλεσμα",
    Holds.ROUND: "round, rounds, rd, hand, deal, γύρος, γύροι, παρτίδα, μοιρασιά, χέρι",
    Holds.SEED: "seed, seeding, rank, no, nr, number, σειρά, θέση, κατάταξη, α α, αα, αριθμός",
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
    "a α one home winner winning νικητή γηπεδούχος",
    "b β two away loser losing ηττημένου φιλοξενούμενος",
    "c γ",
    "d δ",
)
_MARKS = {mark: side for side, marks in enumerate(_SIDE_MARKS, 1) for mark in fold(marks).split()}
_TOTALS = fold(
    "total, totals, grand total, sum, final, final score, "
    "σύνολο, σύνολα, γενικό σύνολο, άθροισμα, τελικό"
).split(", ")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ASIDE = re.compile(r"\(.*?\)|['’]s\b|(?<=[0-9])(?:st|nd|rd|th|οσ|η)\b")
_WORD = re.compile(r"[0-9]{1,9}|[^\W\d_]+")


def read_heading(cell: str) -> Heading:
    if cell == "#":
        return Heading(Holds.SEED)
    words = _WORD.findall(_ASIDE.sub("", fold(_CAMEL_HUMP.sub(" ", cell[:100]))))
    if holds := _HOLDS.get(" ".join(words)):
        return Heading(holds)
    sides = [int(word) if word.isdecimal() else _MARKS.get(word) for word in words]
    marks = [side for side in sides if side is not None]
    if len(marks) != 1:
        return Heading(None)
    rest = [word for word, side in zip(words, sides, strict=True) if side is None]
    if not rest and len(words[0]) > 3 and not words[0].isdecimal():  # Home, Away
        return Heading(Holds.SIDE, marks[0])
    holds = _HOLDS.get(" ".join(rest))
    if len(rest) == 2 and Holds.SCORE in map(_HOLDS.get, rest):  # Player 1 score
        holds = holds or Holds.SCORE
    return Heading(holds, marks[0] if holds else None)


def columns_of(headings: list[Heading], *wanted: Holds) -> list[int]:
    """In the order of their sides where each heading has one, and otherwise as they stand."""
    found = [column for column, heading in enumerate(headings) if heading.holds in wanted]
    if all(headings[column].side is not None for column in found):
        found.sort(key=lambda column: headings[column].side or 0)
    return found


def column_of(headings: list[Heading], *wanted: Holds) -> int | None:
    return next(iter(columns_of(headings, *wanted)), None)


def is_total(cell: str) -> bool:
    """Whether it labels a row of sums."""
    return fold(cell).strip(" :.=") in _TOTALS
