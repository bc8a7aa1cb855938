import pytest

from scorekeeper.errors import Illegal, Unreadable
from scorekeeper.games.interface import RoundEntries
from scorekeeper.games.xeri.record import record_of
from scorekeeper.resources import DATA
from tests.games.xeri.rule_variants import PLAYABLE, game_called
from tests.games.xeri.typing_forms import played_round, totals

SCENE = ("players: Maria, Nikos", "table: 3c 9h 5s Kd")
FOUR = ("Maria", "Nikos", "Eleni", "Kostas")


def following(*lines, rules="xeri"):
    referee = game_called(rules).referee()
    for line in lines:
        referee.read(line)
    return referee


@pytest.mark.parametrize("name", PLAYABLE)
@pytest.mark.parametrize("seats", [2, 4])
def test_a_record_scores_as_it_was_played_and_its_entries_agree(name, seats):
    game = game_called(name)
    for seed in range(10):
        played = played_round(seed, game.rules, seats)
        report = following(*record_of(played, FOUR[:seats]), rules=name).report()
        names, texts = zip(*(entry.split(": ") for entry in report.entries), strict=True)
        assert names == (("Maria+Eleni", "Nikos+Kostas") if seats == 4 else FOUR[:2])
        assert (report.facts["finished"], report.dealer) == (True, names[1])
        assert [side["total"] for side in report.facts["sides"]] == totals(played)
        scored = game.score(RoundEntries(names, dict(enumerate(texts)), dealer=1))
        assert [side.total for side in scored.sides] == totals(played)


def test_the_example_record_is_a_whole_round():
    text = (DATA / "examples" / "xeri-round.txt").read_text(encoding="utf-8")
    lines = filter(None, (line.partition("#")[0].strip() for line in text.splitlines()))
    assert following(*lines).report().facts["finished"]


def test_each_play_is_told():
    assert following(*SCENE).read("plays: Kh 7c 7d 2s") == [
        "Maria captures 5 cards with K♥.",
        "Nikos plays 7♣.",
        "Maria makes a xeri with 7♦!",
        "Nikos plays 2♠.",
        "2♠ lies alone on the table. Maria is to play.",
    ]


def test_an_unfinished_round_reports_where_it_stands():
    report = following(*SCENE, "plays: Kh 7c 7d 2s").report()
    assert (report.facts["finished"], report.facts["next"]) == (False, "Maria")
    assert (report.facts["table"], report.entries) == (["2S"], [])
    assert report.summary[1] == "Maria: 7 cards, 2 points, 1 xeri, total 12"


def test_live_it_takes_bare_answers_to_what_it_asks():
    referee = following(rules="bottom shown")
    for question, answer in (
        ("players", "Maria Nikos"),
        ("four cards", "3c 9h 5s Kd"),
        ("under the stock", "7h"),
        ("Maria plays", "ρήγας κούπα"),
        ("Nikos plays", "7c 7d"),
    ):
        assert question in referee.expects()
        referee.read(answer)
    assert referee.report().facts["sides"][0]["xeris"] == 1


@pytest.mark.parametrize(
    ("lines", "refusal", "words"),
    [
        ([SCENE[0], "table: 3c 9h 5s Jd"], Illegal, "never opens on a Jack"),
        ([SCENE[0], "table: 3c 9h Ks Kd"], Illegal, "never opens on a pair"),
        ([SCENE[0], "table: 3c 9h Kd"], Illegal, "four cards"),
        ([*SCENE, "plays: 7h 9h"], Illegal, "9♥ is already out"),
        ([*SCENE, "bottom: 7h", "plays: 2c 7h"], Illegal, "only in the last deal"),
        ([*SCENE, "bottom: Jh"], Illegal, "never a Jack"),
        ([*SCENE, "bottom: 7h 8h"], Unreadable, "not one bottom card"),
        ([*SCENE, "plays: 7x"], Unreadable, "not a card"),
        ([*SCENE, "plyas: 7h"], Unreadable, "Did you mean plays"),
        ([*SCENE, SCENE[1]], Unreadable, "second time"),
        ([SCENE[1]], Unreadable, "players: Maria, Nikos"),
        ([SCENE[0], "plays: 7h"], Unreadable, "table: "),
        (["players: Maria, Nikos, Eleni"], Unreadable, "two players or four"),
        (["players: Νίκος, ΝΙΚΟΣ"], Unreadable, "twice"),
    ],
)
def test_a_wrong_line_names_the_rule(lines, refusal, words):
    referee = following(*lines[:-1], rules="bottom shown")
    with pytest.raises(refusal, match=words):
        referee.read(lines[-1])


def test_a_refused_line_changes_nothing():
    referee = following(*SCENE)
    with pytest.raises(Illegal):
        referee.read("plays: Kh 7c Kh")
    assert referee.report() == following(*SCENE).report()


def test_no_card_follows_the_last():
    with pytest.raises(Illegal, match="after the last play"):
        following(*record_of(played_round(1), FOUR[:2]), "plays: 7h")


def test_there_is_no_report_before_the_scene_is_set():
    with pytest.raises(Unreadable, match="has not begun"):
        following(SCENE[0]).report()


@pytest.mark.parametrize("names", [("Smith, J", "the other side"), ("Maria", "Nikos+Eleni")])
def test_a_proof_keeps_awkward_names(names):
    proof = game_called("xeri").prove(RoundEntries(names, {0: "28 cards, 13 points"}, dealer=1))
    sides = following(*proof.record).report().facts["sides"]
    assert tuple(side["name"] for side in sides) == names
