import json
import shutil
import subprocess
from itertools import groupby
from pathlib import Path
from random import Random

import pytest

from scorekeeper.errors import Conflict
from scorekeeper.files.brackets_model import export_brackets
from tools.bench.formats import RIVALS, install_rivals


@pytest.fixture(scope="module")
def manager():
    """The places that npm's brackets-manager finds in an export."""
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("node and npm are not installed")
    try:
        if not (RIVALS / "node_modules" / "brackets-manager").exists():
            install_rivals()
    except subprocess.CalledProcessError:
        pytest.skip("npm could not install brackets-manager into build/")
    script = Path(__file__).with_name("brackets_manager.mjs").read_text()

    def places(model):
        command = ["node", "--input-type=module", "--eval", script]
        answer = subprocess.check_output(command, cwd=RIVALS, input=json.dumps([model]), text=True)
        return places_of((row["rank"], row["name"]) for row in json.loads(answer)[0])

    return places


@pytest.fixture
def cup(club, tmp_path):
    return Cup(club, tmp_path / "cup.json")


class Cup:
    def __init__(self, club, path):
        self.club, self.path = club, path

    def draw(self, kind, size, **options):
        names = [f"Seed {seed:02}" for seed in range(1, size + 1)]
        self.club.tournaments.new("Cup", *names, format=kind, **options)
        self.club.tournaments.next("Cup")

    def play(self, winner_of, limit=1_000):
        for _ in range(limit):
            if not (fixtures := self.club.tournaments.next("Cup").fixtures):
                return
            names = [seat.name for seat in fixtures[0].seats]
            names.remove(winner := winner_of(fixtures[0], names))
            self.club.scoring.result(
                f"{winner}: 151", f"{names[0]}: 99", match=fixtures[0].match.id
            )

    def model(self):
        export_brackets(self.club, "Cup", self.path)
        return json.loads(self.path.read_text())

    def places(self):
        return places_of((row.rank, row.name) for row in self.club.tournaments.show("Cup").ranks)


def places_of(ranked):
    """The package numbers shared places 1, 2, 3, 3, 4, so only their order can be compared."""
    return [{name for _, name in level} for _, level in groupby(sorted(ranked), lambda row: row[0])]


def better_seed(_fixture, names):
    return min(names)


def by_lot(seed):
    chance = Random(seed)
    return lambda _fixture, names: chance.choice(names)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 8, 13, 16])
@pytest.mark.parametrize("second_final", [False, True])
def test_brackets_manager_finds_our_standings_in_a_double(cup, manager, size, second_final):
    def winner_of(fixture, names):
        return names[second_final] if fixture.section == "final" else chance.choice(names)

    chance = Random(size)
    cup.draw("double", size)
    cup.play(winner_of)
    model = cup.model()
    assert (model["match"][-1]["status"] == 4) == second_final
    assert manager(model) == cup.places()


@pytest.mark.parametrize(
    ("kind", "size", "options"),
    [
        ("single", 2, {}),
        ("single", 3, {"third_place": True}),
        ("single", 6, {"third_place": True}),
        ("single", 5, {"best_of": 3}),
        ("double", 6, {"best_of": 3}),
    ],
)
def test_brackets_manager_finds_our_standings_in_other_knockouts(cup, manager, kind, size, options):
    cup.draw(kind, size, **options)
    cup.play(by_lot(size))
    assert manager(cup.model()) == cup.places()


@pytest.mark.parametrize(("size", "played"), [(6, 0), (11, 5), (16, 12), (40, 9)])
def test_brackets_manager_plays_a_double_on_as_we_do(cup, manager, size, played):
    cup.draw("double", size)
    cup.play(by_lot(size), limit=played)
    unfinished = cup.model()
    cup.play(better_seed)
    assert manager(unfinished) == cup.places()


def test_brackets_manager_understands_walkovers(cup, club, manager):
    cup.draw("double", 6)
    club.scoring.walkover("Seed 04")
    club.tournaments.withdraw("Cup", "Seed 01")
    cup.play(better_seed)
    assert manager(cup.model()) == cup.places()


def test_brackets_manager_finds_our_standings_in_a_round_robin(cup, manager):
    cup.draw("round-robin", 5, legs=2)
    cup.play(better_seed)
    model = cup.model()
    assert (len(model["round"]), len(model["match"])) == (10, 20)
    assert manager(model) == cup.places()


def test_groups_are_a_round_robin_and_then_a_knockout(cup, manager):
    cup.draw("groups", 8, groups=2)
    assert cup.model()["match"][-3]["opponent1"]["id"] is None
    cup.play(by_lot(1))
    model = cup.model()
    assert [stage["type"] for stage in model["stage"]] == ["round_robin", "single_elimination"]
    assert manager(model) == cup.places()[:3]


def test_a_bye_is_null_and_an_undecided_slot_has_no_id(cup):
    cup.draw("single", 3)
    rest, _semi_final, final = cup.model()["match"]
    assert (rest["opponent1"], rest["opponent2"]) == (
        {"id": 0, "position": 1, "result": "win"},
        None,
    )
    assert (final["opponent1"], final["opponent2"], final["status"]) == ({"id": 0}, {"id": None}, 1)


def test_a_series_scores_games_and_its_games_score_points(cup):
    cup.draw("single", 2, best_of=3)
    cup.play(better_seed)
    model = cup.model()
    assert [model["match"][0][side]["score"] for side in ("opponent1", "opponent2")] == [2, 0]
    games = [(game["status"], game["opponent1"].get("score")) for game in model["match_game"]]
    assert games == [(4, 151), (4, 151), (6, None)]


@pytest.mark.parametrize("kind", ["swiss", "melee", "tables"])
def test_other_formats_are_refused(cup, kind):
    cup.draw(kind, 4)
    with pytest.raises(Conflict, match=kind):
        cup.model()
    assert not cup.path.exists()


def test_there_must_be_a_draw(cup, club):
    club.tournaments.new("Cup", "Anna", "Ben", format="single")
    with pytest.raises(Conflict, match="tournament next Cup"):
        cup.model()


def test_only_our_own_file_is_overwritten(cup):
    cup.draw("single", 2)
    assert cup.model() == cup.model()
    cup.path.write_text('{"stage": []}')
    with pytest.raises(Conflict, match="--force"):
        cup.model()
