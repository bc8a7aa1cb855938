"""Pişti for three or four: its entries, refusals, proofs and referee."""

import pytest

from scorekeeper.errors import Ambiguous, Conflict, Impossible, Unreadable
from scorekeeper.games.interface import PastRound, RoundEntries, Turn
from scorekeeper.games.referee_session import RefereeSession
from scorekeeper.i18n import LANGUAGES, using_language
from scorekeeper.notation.entries import by_side, read_entries
from tests.games.xeri.rule_variants import game_called

PISTI = game_called("pisti")
NAMES = ("Ann", "Bob", "Cem", "Dora")


def entries(text, dealer=None):
    texts = [each.strip() for each in text.split("|")]
    return RoundEntries(NAMES[: len(texts)], {at: t for at, t in enumerate(texts) if t}, dealer)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("8 | 15 | 3", [8, 15, 3]),
        ("20 cards, 5 points | 18 cards, 5 points, 1 xeri | ", [8, 15, 3]),
        ("20 cards, 5 points | 20 cards, 5 points | 1 xeri", [5, 5, 13]),
        ("10 cards, 5 points | 10 cards, 5 points | ", [5, 5, 6]),
        ("20 cards, 8 points | 18 cards, 5 points | 14 cards, 3 points", [8, 5, 3]),
        ("the cards, 2 aces, good ten | 1 ace, 3 jacks | ", [8, 4, 4]),
        ("τα χαρτιά, 2 άσοι, καλό δέκα | 1 άσος, 3 βαλέδες | ", [8, 4, 4]),
        ("13 cards, 4 points | 13 cards, 3 points | 13 cards, 0 points | ", [4, 3, 0, 6]),
        ("7h 7s, 1 xeri | 20 cards, 5 points | ", [10, 5, 11]),
    ],
)
def test_a_round_is_scored(text, totals):
    assert [side.total for side in PISTI.score(entries(text)).sides] == totals


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("8 | 5 | 4", "The totals make 17"),
        ("20 cards, 5 points | 20 cards, 5 points | 20 cards", "make 60 cards"),
        ("20 cards, 9 points | 20 cards, 9 points | ", "make 18 points"),
        ("20 cards, 3 aces | 20 cards, 2 aces | ", "make 5 aces"),
        ("20 cards, Ah | 20 cards, 4 points | 12 cards, Ah", "Ann and Cem both list"),
        ("the cards, 10 cards, 5 points | 20 cards, 5 points | ", "more than each"),
        ("1 card, 0 points | 20 cards, 5 points | ", "just one"),
        ("7h 7s 7d | 20 cards, 5 points | ", "no order of play"),
    ],
)
def test_an_impossible_round_is_refused_with_its_reason(text, reason):
    with pytest.raises(Impossible, match=reason):
        PISTI.score(entries(text))


def test_a_xeri_follows_a_capture_by_the_player_opposite():
    text = "20 cards, 5 points, 1 xeri | 16 cards, 4 points | 0 cards | "
    assert PISTI.score(entries(text)).sides[0].total == 18
    with pytest.raises(Impossible, match="who sat where"):
        PISTI.score(entries(text, dealer=3))


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("8 | 5 | ", "total"),
        ("20 cards, 5 points | | ", "card_points"),
        ("5 points | 4 points | ", "cards"),
    ],
)
def test_a_round_with_too_few_counts_says_what_is_missing(text, field):
    with pytest.raises(Ambiguous) as refused:
        PISTI.score(entries(text))
    assert refused.value.field == field


def test_an_unchecked_round_needs_every_total():
    assert [s.total for s in PISTI.score(entries("8 | 5 | 4"), unchecked=True).sides] == [8, 5, 4]
    with pytest.raises(Ambiguous, match="Cem"):
        PISTI.score(entries("8 | 5 | "), unchecked=True)


@pytest.mark.parametrize("text", ["8 | 15 | 3", "8 | 15 | 23 | 0"])
@pytest.mark.parametrize("dealer", [None, 1])
def test_the_referee_replays_a_proof_to_the_same_score(text, dealer):
    typed, session = entries(text, dealer), RefereeSession(PISTI)
    for line in PISTI.prove(typed).record:
        session.read(line)
    report = session.report()
    totals = {side["name"]: str(side["total"]) for side in report.facts["sides"]}
    assert [totals[name] for name in typed.names] == list(typed.texts.values())
    assert dealer is None or report.dealer == NAMES[dealer]
    again = by_side(read_entries(report.entries), [(name,) for name in typed.names])
    scored = PISTI.score(RoundEntries(typed.names, again, NAMES.index(report.dealer)))
    assert [str(side.total) for side in scored.sides] == list(typed.texts.values())


def test_four_are_partners_unless_the_record_or_the_match_says_otherwise():
    def sides(line, match=()):
        session = RefereeSession(PISTI, match)
        session.read(line)
        session.read("table: 3c 9h 5s Kd")
        return len(session.report().facts["sides"])

    assert sides("players: Ann, Bob, Cem, Dora") == 2
    assert sides("alone: Ann, Bob, Cem, Dora") == sides("Ann, Bob, Cem, Dora", NAMES) == 4
    with pytest.raises(Conflict):
        sides("players: Ann, Bob", NAMES)
    with pytest.raises(Unreadable, match="two sides"):
        game_called("xeri").referee().read("alone: Ann, Bob, Cem, Dora")


def test_only_pisti_seats_three_or_four_and_only_alone():
    PISTI.check_sides([(name,) for name in NAMES])
    for game, lineups in [
        (game_called("xeri"), ["A", "B", "C"]),
        (PISTI, ["A", "B", "C", "D", "E"]),
        (PISTI, ["AB", "C", "D"]),
    ]:
        with pytest.raises(Impossible):
            game.check_sides(list(map(tuple, lineups)))


def test_the_deal_passes_round_the_table():
    assert PISTI.next_turn([0, 1, 2], None, 2) == Turn(2, starter=0)
    assert PISTI.next_turn([0, 1, 2], PastRound({}, 2), 2) == Turn(0, starter=1)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("names", [NAMES[:3], NAMES])
def test_the_examples_are_one_round(names, language):
    with using_language(language):
        texts = [
            by_side(read_entries([each]), [(n,) for n in names]) for each in PISTI.examples(names)
        ]
    scores = {tuple(s.total for s in PISTI.score(RoundEntries(names, t)).sides) for t in texts}
    assert len(scores) == 1
