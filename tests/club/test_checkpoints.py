"""Whatever is corrected, what resumes from checkpoints equals a replay from the first result."""

from collections import Counter, defaultdict
from contextlib import closing, suppress
from datetime import date, timedelta
from random import Random

import pytest
from openskill.models import PlackettLuce

from scorekeeper.club import Club, Status, Verdict, replays
from scorekeeper.errors import Refusal
from scorekeeper.store.database import Database
from tests.runner import Runner
from tests.tampering import only_sqlite, run_sql

START = date(2025, 1, 1)
NAMES = ("Anna", "Ben", "Cy", "Dora", "Eli", "Fay")


@pytest.fixture(autouse=True)
def _frequent_checkpoints(monkeypatch):
    monkeypatch.setattr(replays, "MATCHES_PER_CHECKPOINT", 2)


def checkpoint_days(location):
    with closing(Database(location)) as database, database.reading() as session:
        rows = session.connection().exec_driver_sql("SELECT DISTINCT day FROM checkpoints")
        return sorted(str(day) for (day,) in rows)


def played(club):
    listed = (each for each in club.matches.list() if each.status is Status.FINISHED)
    return sorted((m for m in listed if not m.ending.is_walkover), key=lambda m: (m.date, m.id))


def replayed(matches, pairs):
    """Return everyone's rating after each of their matches, straight from openskill."""
    model, history = PlackettLuce(), defaultdict(list)
    skills = defaultdict(model.rating)
    for match in matches:
        lineups = [sorted(side.name.split("+")) for side in match.sides]
        teams = [["+".join(lineup)] if pairs else lineup for lineup in lineups]
        ranks = [int(side.verdict is Verdict.LOST) for side in match.sides]
        rated = model.rate([[skills[name] for name in team] for team in teams], ranks=ranks)
        for team, ratings in zip(teams, rated, strict=True):
            for name, rating in zip(team, ratings, strict=True):
                skills[name] = rating
                history[name].append((match.date, match.id, round(rating.ordinal(), 2)))
    return history


def assert_as_replayed(club, chance):
    matches, until = played(club), chance.choice([None, START + timedelta(chance.randrange(30))])
    pairs = chance.random() < 0.3
    history = replayed([each for each in matches if not until or each.date <= until], pairs)
    for row in club.standings.table(by="rating", until=until, pairs=pairs).rows:
        points = history["+".join(sorted(row.name.split("+")))]
        assert row.rating == (points[-1][2] if points else 0)
    name, since = chance.choice(club.players.list()).name, START + timedelta(chance.randrange(9))
    expected = [point for point in replayed(matches, False)[name] if point[0] >= since]
    assert list(club.players.profile(name, since=since).history) == expected
    club.standings.records()


class Corrections:
    def __init__(self, club, chance, folder):
        self.club, self.chance, self.folder = club, chance, folder
        self.files = 0

    def day(self):
        return START + timedelta(self.chance.randrange(30))

    def match(self):
        return self.chance.choice(self.club.matches.list())

    def sides(self):
        a, b, c, d = self.chance.sample(NAMES, 4)
        return self.chance.choice([(a, b), (f"{a}+{b}", f"{c}+{d}")])

    def file(self, suffix):
        self.files += 1
        return self.folder / f"{self.files}{suffix}"

    def result(self):
        winner, loser = self.sides()
        self.club.scoring.new_result(f"{winner}: 160", f"{loser}: 90", on=self.day())

    def rounds(self):
        match = self.club.matches.new(*self.sides(), max_rounds=2, on=self.day())
        for side in match.sides:
            entry = f"{side.name}: 28 cards, 13 points, {self.chance.randint(1, 3)} xeris"
            self.club.scoring.round(entry, match=match.id)

    def fix(self):
        match = self.match()
        loser, winner = sorted(match.sides, key=lambda side: side.total)
        scores = (f"{loser.name}: 170", f"{winner.name}: 80")
        entries = (f"{loser.name}: 28 cards, 13 points, 4 xeris",) if match.rounds else scores
        self.club.scoring.fix(*entries, match=match.id, force=True)

    def delete(self):
        match = self.match().id
        self.club.matches.delete(match)
        if self.chance.random() < 0.5:
            assert_as_replayed(self.club, self.chance)
            self.club.matches.restore(match)

    def redate(self):
        self.club.matches.set(self.match().id, on=self.day())

    def undo(self):
        self.club.scoring.undo(self.match().id)

    def undo_any(self):
        self.club.changes.undo(self.chance.choice(self.club.matches.log(last=4)).id, force=True)

    def merge(self):
        self.club.scoring.new_result("Annna: 160", "Guest: 90", on=self.day())
        assert_as_replayed(self.club, self.chance)
        self.club.players.merge("Annna", "Anna")

    def spreadsheet(self):
        path, (winner, loser) = self.file(".csv"), self.sides()
        path.write_text(f"Date,Side 1,Side 2,Score 1,Score 2\n{self.day()},{winner},{loser},155,7")
        self.command(f"import {path}")

    def export(self):
        other, path = Runner(self.file(".db")), self.file(".json")
        other(f"result --new 'Ben: 152' 'Cy: {self.files}' --date {self.day()}")
        other(f"export {path}")
        self.command(f"import {path}")

    def restore(self):
        self.club.backups.copy_to(path := self.file(".backup"))
        self.fix()
        assert_as_replayed(self.club, self.chance)
        self.club.backups.restore(path)

    def tournament(self):
        name = f"Cup {self.chance.random()}"
        self.club.tournaments.new(
            name, *self.chance.sample(NAMES, 2), on=self.day(), format="single"
        )
        self.club.scoring.result(
            160, 90, match=self.club.tournaments.next(name).fixtures[0].match.id
        )
        assert_as_replayed(self.club, self.chance)
        self.club.tournaments.delete(name)

    def command(self, line):
        Runner(self.folder / "unused.db", self.club)(line)


KINDS = ("fix", "delete", "redate", "undo", "undo_any", "merge", "spreadsheet", "export")
KINDS += ("restore", "tournament", "result", "rounds")


@pytest.mark.parametrize("seed", range(3))
def test_ratings_and_records_equal_a_full_replay_after_any_correction(club, tmp_path, seed):
    chance, accepted = Random(seed), Counter()
    steps = Corrections(club, chance, tmp_path)
    for _match in range(6):
        steps.result()
        steps.rounds()
    for kind in chance.sample(KINDS * 2, 2 * len(KINDS)):
        assert_as_replayed(club, chance)
        with suppress(Refusal):
            getattr(steps, kind)()
            accepted[kind] += 1
        assert club.verify().differences == (), kind
    assert_as_replayed(club, chance)
    assert len(accepted) >= len(KINDS) - 1


@pytest.fixture
def week(club):
    for day in range(7):
        club.scoring.new_result("Anna: 160", "Ben: 90", on=START + timedelta(day))


@pytest.mark.usefixtures("week")
class TestAWeekOfResults:
    def test_a_reader_stores_checkpoints_and_a_change_drops_only_the_later(self, club, location):
        assert checkpoint_days(location) == []
        club.standings.table(by="rating")
        assert checkpoint_days(location) == ["2025-01-02", "2025-01-04", "2025-01-06"]
        club.scoring.new_result("Anna: 160", "Ben: 90")
        assert len(checkpoint_days(location)) == 3
        club.matches.delete(4)
        assert checkpoint_days(location) == ["2025-01-02"]

    @pytest.mark.parametrize(
        "statement",
        [
            "UPDATE checkpoints SET body = '[40.0, 1.0, []]' WHERE subject = 'ratings'",
            "UPDATE checkpoints SET body = '[[9], [9]]' WHERE subject = 'personal bests'",
            "DELETE FROM checkpoints WHERE first_id = 1 AND day = '2025-01-06'",
            "DELETE FROM checkpoints WHERE day = '2025-01-04' AND subject = 'ratings'",
        ],
    )
    def test_verify_finds_a_wrong_checkpoint_and_repairs_it(self, club, location, statement):
        right = club.players.profile("Anna"), club.standings.records()
        run_sql(location, statement)
        assert "do not follow from the results" in club.verify().differences[0]
        assert club.verify(repair=True).repaired
        assert (club.players.profile("Anna"), club.standings.records()) == right
        assert club.verify().differences == ()

    def test_a_reader_does_not_wait_for_a_writer(self, club, location):
        with closing(Database(location)) as other, other.writing():
            assert club.players.profile("Anna").rating
        assert checkpoint_days(location) == []

    def test_nothing_is_stored_if_a_result_changed_during_the_replay(
        self, club, location, monkeypatch
    ):
        write_if_free = Database.write_if_free

        def after_a_change(database, write):
            club.matches.delete(1)
            write_if_free(database, write)

        monkeypatch.setattr(Database, "write_if_free", after_a_change)
        club.standings.table(by="rating")
        assert checkpoint_days(location) == []

    @only_sqlite
    def test_reading_a_backup_leaves_it_as_it_is(self, club, tmp_path):
        club.backups.copy_to(path := tmp_path / "club.backup")
        before = path.read_bytes()
        with Club(path) as backup:
            assert backup.players.profile("Anna") == club.players.profile("Anna")
        assert path.read_bytes() == before
