"""Reads what a column's heading says that the column holds, in English or Greek."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.files.spreadsheets.tables import Row
from scorekeeper.notation.spelling import fold


class Topic(Enum):
    """What a heading is about."""

    DATE = auto()
    PLAYER = auto()
    SIDE = auto()
    MEMBER = auto()
    """A name, unless another column has the names. Then it is a yes or a no."""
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
    UNUSED = auto()
    """Something that is no player's name and that we do not store, such as a note."""


class Heading(NamedTuple):
    topic: Topic | None
    side: int | None = None
    """The side that the heading names, as in ``Score 2``, ``Team B`` or ``Away``."""


_SPELLINGS = {
    Topic.DATE: "date, day, when, played on, date played, match date, game date, "
    "ημερομηνία, ημερομηνία αγώνα, ημ νία, ημ νία αγώνα, ημερ, ημέρα",
    Topic.PLAYER: "player, players, name, names, player name, full name, first name, your name, "
    "παίκτης, παίχτης, παίκτες, παίχτες, παίκτρια, όνομα, ονόματα, ονοματεπώνυμο, ονομ νυμο",
    Topic.SIDE: "side, sides, team, teams, team name, pair, pairs, entrant, entrants, "
    "participant, participants, πλευρά, ομάδα, ομάδες, όνομα ομάδας, ζευγάρι, ζευγάρια, ζεύγος, "
    "συμμετέχων, συμμετέχοντες, συμμετοχή, συμμετοχές",
    Topic.MEMBER: "member, μέλος",
    Topic.PARTNER: "partner, partner name, your partner, συμπαίκτης, συμπαίχτης, "
    "όνομα συμπαίκτη, ταίρι",
    Topic.OPPONENT: "opponent, opponents, opponent name, your opponent, αντίπαλος, αντίπαλοι",
    Topic.SURNAME: "surname, last name, family name, επώνυμο, επίθετο",
    Topic.WINNER: "winner, winners, who won, won by, νικητής, νικητές, νικητή",
    Topic.LOSER: "loser, losers, who lost, ηττημένος, ηττημένοι, ηττημένου, χαμένος, χαμένοι",
    Topic.SCORE: "score, scores, final score, full time, points, pts, total, totals, sum, result, "
    "σκορ, πόντοι, βαθμοί, βαθμολογία, σύνολο, σύνολα, άθροισμα, αποτέλεσμα",
    Topic.ROUND: "round, rounds, rd, hand, deal, γύρος, γύροι, παρτίδα, μοιρασιά, χέρι",
    Topic.SEED: "seed, seeding, rank, σειρά, θέση, κατάταξη",
    Topic.NUMBER: "no, nr, number, α α, αα, αριθμός",
    Topic.DEALER: "dealer, dealt by, μοιράζει, μοίρασε",
    Topic.ENDING: "ending, λήξη",
    Topic.ABSENT: "absent, απών, απόντες",
    Topic.LEFT: "left, αποχώρησε",
    Topic.RULES: "rules, κανόνες",
    Topic.HOUSE_RULES: "house rules",
    Topic.TARGET: "target, στόχος",
    Topic.MAX_ROUNDS: "max rounds",
    Topic.KEY: "key",
    Topic.UNUSED: "note, notes, comment, comments, remarks, id, index, row, match, game, time, "
    "timestamp, table, board, venue, place, location, tournament, event, season, stage, group, "
    "division, week, matchday, hands, deals, xeris, referee, played, won, drawn, lost, wins, "
    "losses, rating, elo, phone, email, email address, difference, diff, check, unnamed, column, "
    "extra, age, town, city, address, ηλικία, πόλη, "
    "σημειώσεις, σημείωση, σχόλια, σχόλιο, παρατηρήσεις, αγώνας, αγώνες, αγωνιστική, ώρα, "
    "χρονική σήμανση, τραπέζι, τόπος, όμιλος, φάση, ξερές, νίκες, ήττες, τηλέφωνο, διαφορά",
}
_TOPICS = {fold(word): topic for topic, words in _SPELLINGS.items() for word in words.split(", ")}
_WINNER_WORDS = "winner winners winning νικητής νικητή νικητές νικητών"
_LOSER_WORDS = "loser losers losing ηττημένος ηττημένου ηττημένοι ηττημένων"
_WORDS_FOR_SIDES = (
    f"a α one home γηπεδούχος {_WINNER_WORDS}",
    f"b β two away φιλοξενούμενος {_LOSER_WORDS}",
    "c γ",
    "d δ",
)
_SIDE_OF_WORD = {
    word: side for side, words in enumerate(_WORDS_FOR_SIDES, 1) for word in fold(words).split()
}
_ROLES = {word for word in _SIDE_OF_WORD if len(word) > 1} - {"one", "two"}
"""The words that name a side all by themselves, such as Home."""
_OUTCOMES = dict.fromkeys(fold(_WINNER_WORDS).split(), Topic.WINNER)
_OUTCOMES |= dict.fromkeys(fold(_LOSER_WORDS).split(), Topic.LOSER)
_TOTALS = fold(
    "total, totals, grand total, sum, final, final score, "
    "σύνολο, σύνολα, γενικό σύνολο, άθροισμα, τελικό"
).split(", ")
_QUESTION_WORDS = fold("what who is are your the ποιο ποιος είναι το ο η σας σου").split()
_ASKED_IN_FORMS = (Topic.PLAYER, Topic.SURNAME, Topic.PARTNER, Topic.SIDE, Topic.OPPONENT)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_BRACKETS_AND_ENDINGS = re.compile(r"\(.*?\)|['’]s\b|(?<=[0-9])(?:st|nd|rd|th|οσ|η)\b")
_WORD = re.compile(r"[0-9]{1,9}|[^\W\d_]+")


def heading_words(cell: str) -> list[str]:
    """Split a heading into folded words: ``homeTeam_1`` gives home, team and 1."""
    return _WORD.findall(_BRACKETS_AND_ENDINGS.sub("", fold(_CAMEL_HUMP.sub(" ", cell[:100]))))


def topic_of_word(word: str) -> Topic | None:
    return _TOPICS.get(word)


@lru_cache(maxsize=4096)
def read_heading(cell: str) -> Heading:
    if cell == "#":
        return Heading(Topic.NUMBER)
    words = heading_words(cell)
    if topic := _TOPICS.get(" ".join(words)):
        return Heading(topic, {Topic.WINNER: 1, Topic.LOSER: 2}.get(topic))
    asked = _TOPICS.get(" ".join(word for word in words if word not in _QUESTION_WORDS))
    if asked in _ASKED_IN_FORMS and len(words) > 2:  # What is your name?
        return Heading(asked)
    side_words = [word for word in words if word.isdecimal() or word in _SIDE_OF_WORD]
    rest = [word for word in words if word not in side_words]
    roles = [word for word in side_words if word in _ROLES]
    if len(side_words) == 2:
        return _one_of_two_partners(side_words, roles, [_TOPICS.get(word) for word in rest])
    if len(side_words) != 1:
        return Heading(None)
    if roles and not rest:
        return Heading(Topic.SIDE, _side_number(roles[0]))
    topic = _TOPICS.get(" ".join(rest))
    if len(rest) == 2 and Topic.SCORE in map(_TOPICS.get, rest):  # Player 1 score
        topic = topic or Topic.SCORE
    return Heading(topic, _side_number(side_words[0]) if topic else None)


def outcome_in(cell: str) -> Topic | None:
    """Return ``WINNER`` for a heading such as ``Winning team``, and ``LOSER`` for its opposite."""
    if (topic := read_heading(cell).topic) in (Topic.WINNER, Topic.LOSER):
        return topic
    return next((_OUTCOMES[word] for word in heading_words(cell) if word in _OUTCOMES), None)


def _one_of_two_partners(
    side_words: list[str], roles: list[str], topics: list[Topic | None]
) -> Heading:
    """Read ``Team A player 1``, ``Player 1b`` or ``Winner 2``, which name a side and a seat."""
    if len(roles) > 1 or not (roles or topics) or not set(topics) <= {Topic.PLAYER, Topic.SIDE}:
        return Heading(None)
    in_order = reversed(side_words) if topics == [Topic.PLAYER, Topic.SIDE] else side_words
    return Heading(Topic.PLAYER, _side_number([*roles, *in_order][0]))


def _side_number(word: str) -> int:
    return int(word) if word.isdecimal() else _SIDE_OF_WORD[word]


def is_total(cell: str) -> bool:
    return fold(cell).strip(" :.=") in _TOTALS


def is_row_of_totals(row: Row) -> bool:
    """Return whether a row starts with a word such as Total. Further along, Final is a stage."""
    return is_total(next(filter(None, row.cells), ""))
