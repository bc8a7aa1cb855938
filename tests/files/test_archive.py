import json
import shutil
from collections import Counter
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from scorekeeper import limits
from scorekeeper.club import Club
from scorekeeper.club.records.export import Effect
from scorekeeper.errors import Conflict, Impossible, NotFound, OverLimit, Refusal, Unreadable
from scorekeeper.files import json_stream
from scorekeeper.files.json_export import export_json, import_json, is_json_export
from tests import random_club
from tests.random_club import rows_of
from tests.runner import Runner
from tests.tampering import only_sqlite

EXPORT = Path("club.json")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def origin():
    """A small club in a file, already exported."""
    with Club("origin.db") as club:
        club.matches.new("Anna", "Ben")
        club.scoring.round("Anna: 28 cards, 13 points, 1 xeri")
        club.tournaments.new("Cup", "Anna", "Kim", "Lu", "Zoe", format="swiss")
        club.tournaments.next("Cup")
        club.scoring.result("Kim: 160", "Zoe: 20")
        club.scoring.fix("Anna: 30 cards, 13 points", match=1)
        export_json(club, EXPORT)
        yield club


def edit(path, value):
    """Sets one value in the export, or with `...`, deletes it."""
    document = json.loads(EXPORT.read_text())
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    parent = reduce(getitem, parents, document)
    if value is ...:
        del parent[last]
    else:
        parent[last] = value
    EXPORT.write_text(json.dumps(document))


def refusal_of(club, location, kind=Unreadable):
    before = rows_of(location)
    with pytest.raises(kind) as caught:
        import_json(club, EXPORT)
    assert rows_of(location) == before
    return caught.value.message


def played(club):
    return Counter({player.name: player.played for player in club.players.list()})


@pytest.mark.parametrize("seed", range(3))
def test_a_random_club_goes_through_json_and_back_unchanged(club, location, new_location, seed):
    steps = random_club.fill(club, seed)
    assert steps["Scoring.fix"]
    assert steps["Scoring.undo"]
    export_json(club, EXPORT)
    with Club(elsewhere := new_location()) as twin:
        imported = import_json(twin, EXPORT)
        assert (imported.effect, imported.notices.warnings) == (Effect.WHOLE, ())
        assert rows_of(elsewhere) == rows_of(location)
        export_json(twin, Path("again.json"))
        assert Path("again.json").read_bytes() == EXPORT.read_bytes()
        assert twin.matches.new("Kim", "New") == club.matches.new("Kim", "New")


def test_two_random_clubs_merge_into_their_sum(club):
    random_club.fill(club, seed=10)
    with Club("other.db") as other:
        random_club.fill(other, seed=11)
        export_json(other, EXPORT)
        both = played(club) + played(other)
    assert import_json(club, EXPORT).effect is Effect.MERGED
    assert +played(club) == both
    assert club.backups.verify().differences == ()


def test_undo_works_after_an_import(origin, club):
    import_json(club, EXPORT)
    for _ in range(3):
        assert club.scoring.undo() == origin.scoring.undo()


def test_tokens_stay_behind(origin):
    before = EXPORT.read_bytes()
    origin.tokens.for_organiser()
    export_json(origin, EXPORT)
    assert EXPORT.read_bytes() == before


@pytest.mark.parametrize("others", [[], ["ANNA: 151", "Eva: 3"]], ids=["empty", "merged"])
def test_a_dry_run_tells_what_would_happen_and_a_second_import_adds_nothing(
    origin, club, location, others
):
    if others:
        club.scoring.new_result(*others)
    before = rows_of(location)
    foreseen = import_json(club, EXPORT, dry_run=True)
    assert rows_of(location) == before
    assert import_json(club, EXPORT) == foreseen
    assert (foreseen.players, foreseen.matches) == (5 - bool(others), 3)
    after = rows_of(location)
    assert import_json(club, EXPORT).effect is Effect.NOTHING
    assert rows_of(location) == after


def test_a_merge_gives_new_ids_and_renames_a_clashing_tournament(origin, club):
    club.matches.new("anna", "Eva")
    club.tournaments.new("CUP", "Eva", "Bo", format="single")
    [warning] = import_json(club, EXPORT).notices.warnings
    assert "Cup (2)" in warning
    assert club.tournaments.standings("Cup (2)").ranks[0].name == "Kim"
    assert [(side.name, side.total) for side in club.scoring.undo(2).sides] == [
        ("anna", 26),
        ("Ben", 9),
    ]


def test_results_that_both_clubs_took_from_one_spreadsheet_count_once(xeri):
    header, row = "date,side 1,side 2,score 1,score 2\n", "2026-01-17,Anna,Ben,154,120\n"
    other = Runner("other.db")
    for runner, rows in ((xeri, 2), (other, 3)):
        Path("old.csv").write_text(header + row * rows)
        runner("import old.csv")
    other("export club.json")
    imported = xeri("import club.json")
    assert (imported["added"], imported["skipped"]) == (1, 2)


def test_a_match_that_came_by_a_csv_export_is_not_counted_again(origin, xeri):
    other = Runner("origin.db", origin)
    other("result --new 'Bo: 151' 'Eva: 3'")
    other("export club.csv")
    other("export club.json")
    assert xeri("import club.csv")["added"] == 2
    assert "xeri match delete 1" in xeri.refuses("import club.json", "conflict")
    xeri("match delete 1")  # The tournament's match, which must come with its tournament.
    assert xeri("import club.json")["skipped"] == 1
    assert xeri("standings") == other("standings")


def test_a_later_export_brings_an_untouched_copy_up_to_date(origin, club, location):
    import_json(club, EXPORT)
    [token] = club.tokens.for_matches([1])
    origin.scoring.undo()
    origin.players.rename("Ben", "Benjamin")
    origin.scoring.new_result("Anna: 151", "Eva: 3")
    export_json(origin, later := Path("later.json"))
    imported = import_json(club, later)
    assert (imported.effect, imported.matches, imported.known_matches) == (Effect.UPDATED, 1, 3)
    assert rows_of(location) == rows_of("origin.db")
    assert club.tokens.check(token).match == 1
    assert import_json(club, EXPORT).effect is Effect.NOTHING


@pytest.mark.parametrize("own_match", ["before", "after"])
def test_a_later_export_is_refused_where_the_club_has_records_of_its_own(
    origin, club, location, own_match
):
    steps = [lambda: club.matches.new("Bo", "Eva"), lambda: import_json(club, EXPORT)]
    for step in steps if own_match == "before" else reversed(steps):
        step()
    origin.matches.new("Kim", "Lu")
    export_json(origin, EXPORT)
    assert "twice" in refusal_of(club, location, Conflict)


def test_figures_are_recomputed_rather_than_trusted(origin, club, location):
    edit("matches.0.status", "finished")
    edit("matches.0.sides.1.total", 999)
    edit("matches.0.sides.1.verdict", "won")
    edit("matches.0.lines.1.sides.1.total", 999)
    assert "entries count" in import_json(club, EXPORT).notices.warnings[0]
    assert rows_of(location) == rows_of("origin.db")


@pytest.mark.parametrize(
    ("path", "value", "kind", "named"),
    [
        ("matches.0.lines.1.sides.0.entry", "4 cards, 2 points, 1 xeri", Impossible, "id 1: No"),
        ("matches.0.lines.0.sides.0.entry", "many cards", Unreadable, "many"),
        ("matches.0.lines.0.removed_by", None, Impossible, "one place"),
        ("matches.2.lines.0.sides.0.total", 30, Impossible, "does not end on 30"),
        ("matches.0.sides.0.players", [2], Conflict, "twice"),
        ("matches.0.sides.0.players", [77], Unreadable, "id 77 in players"),
        ("matches.0.date", "2026-02-30", Unreadable, "2026-02-30"),
        ("matches.0.target", 10**30, Unreadable, "target"),
        ("matches.0.rules", ..., Unreadable, 'lacks "rules"'),
        ("matches.0.colour", "red", Unreadable, "unknown key"),
        ("matches.1", ..., Impossible, "has no match"),
        ("matches.1.id", 1, Unreadable, "same id"),
        ("players.0.name", "A|B", Unreadable, "cannot be a name"),
        ("players.0.name", "x" * 81, OverLimit, "longer"),
        ("players.0.name", "BEN", Unreadable, "Two players"),
        ("rule_sets.0.definition.game", "chess", Unreadable, "chess"),
        ("tournaments.0.format", "ladder", Refusal, "ladder"),
        ("tournaments.0.draws.entrants", [1, 2, 3, 9], Impossible, "not entered"),
        ("log.0.typed", "\x1b[2J", Unreadable, "typed"),
        ("log", [], Unreadable, "log is empty"),
        ("log", ..., Unreadable, "damaged"),
        ("version", 3, Unreadable, "newer release"),
        ("format", "other", Unreadable, "not a xeri export"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_export_is_refused_with_nothing_changed(
    origin, club, location, path, value, kind, named
):
    club.matches.new("Bo", "Eva")
    edit(path, value)
    assert named in refusal_of(club, location, kind)


def paths_in(value, path=""):
    members = dict(enumerate(value)) if isinstance(value, list) else value
    for key, member in members.items() if isinstance(members, dict) else ():
        yield f"{path}{key}"
        yield from paths_in(member, f"{path}{key}.")


def test_any_one_edit_is_refused_or_leaves_a_sound_club(origin):
    sound, chance = EXPORT.read_text(), Random(0)
    paths = list(paths_in(json.loads(sound)))
    values = [..., None, True, -1, 0, 1, 2, 3, 2**40, 1.5, "", "x", "\0", "\ud800", [], [1], {}]
    codes = []
    rows_of("empty.db")
    for _ in range(150):
        EXPORT.write_text(sound)
        edit(chance.choice(paths), chance.choice(values))
        shutil.copy("empty.db", "fresh.db")
        with Club("fresh.db") as fresh:
            try:
                import_json(fresh, EXPORT)
            except Refusal as refusal:
                codes.append(refusal.code)
                continue
            assert fresh.backups.verify().differences == ()
            assert fresh.matches.list()
            assert fresh.tournaments.show(fresh.tournaments.list()[0].name)
    assert 75 < len(codes) < 150
    assert "storage" not in codes


def test_an_export_cut_short_anywhere_is_refused(origin, club):
    whole = EXPORT.read_bytes().rstrip()
    for length in [*range(0, len(whole), 97), len(whole) - 1]:
        EXPORT.write_bytes(whole[:length])
        with pytest.raises(Unreadable):
            import_json(club, EXPORT)
    assert club.backups.is_empty()


@pytest.mark.parametrize("depth", [500, 100_000])
@pytest.mark.parametrize("value", ['"Anna"', "151", "28,"])
def test_a_deeply_nested_export_is_refused(origin, club, location, depth, value):
    nested = "[" * depth + "]" * depth + "," * value.endswith(",")
    EXPORT.write_text(EXPORT.read_text().replace(f": {value}", f": {nested}", 1))
    assert "export it again" in refusal_of(club, location).lower()


@pytest.mark.parametrize("text", ["[]", "{}", '{"a": 1}', "12", "", "[" * 100_000])
def test_other_json_is_refused(club, location, text):
    EXPORT.write_text(text)
    assert "not a xeri export" in refusal_of(club, location)


def test_a_missing_file_is_refused(club, location):
    assert "club.json" in refusal_of(club, location, NotFound)


@pytest.mark.parametrize("chunk", [1, 7, 1 << 18])
def test_an_export_that_another_tool_has_reformatted_still_imports(
    origin, club, location, monkeypatch, chunk
):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    document = json.dumps(dict(sorted(json.loads(EXPORT.read_text()).items())), indent=2)
    EXPORT.write_text(document, encoding="utf-8-sig", newline="\r\n")
    import_json(club, EXPORT)
    assert rows_of(location) == rows_of("origin.db")


def test_only_our_own_exports_may_pass_the_size_limit(origin, club, location, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    assert import_json(club, EXPORT).matches == 3
    EXPORT.write_text(json.dumps({"players": [0] * 1_000}))
    assert "larger than" in refusal_of(club, location, OverLimit)


def test_an_export_is_known_by_its_contents_whatever_its_name(origin):
    Path("results.csv").write_text("Anna,Ben\n")
    assert is_json_export(EXPORT.rename("club.txt"))
    assert not is_json_export(Path("results.csv"))


def test_other_json_is_overwritten_only_with_force(origin):
    EXPORT.write_text('{"mine": 1}')
    with pytest.raises(Conflict):
        export_json(origin, EXPORT)
    assert export_json(origin, EXPORT, force=True).matches == 3


@only_sqlite
def test_no_force_exports_over_the_database(club, location):
    club.matches.new("Anna", "Ben")
    with pytest.raises(Conflict, match="itself"):
        export_json(club, Path(location), force=True)
