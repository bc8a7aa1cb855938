import time

import pytest

from scorekeeper.club import Club
from scorekeeper.files.backups import back_up
from tests.durability import workers
from tests.durability.workers import processes, run_together


@pytest.fixture(autouse=True)
def _verified_afterwards(club):
    yield
    assert club.backups.verify().differences == ()


@pytest.fixture
def written(location):
    """How many results two other processes, still at work, have been told are stored."""
    stop, counter = processes.Event(), processes.Value("i", 0)
    writers = [
        processes.Process(target=workers.write_until, args=(location, stop, counter))
        for _ in range(2)
    ]
    for writer in writers:
        writer.start()

    def after(more):
        """With no `more`, the writers are stopped first."""
        wanted = counter.value + more
        while counter.value < wanted and all(writer.is_alive() for writer in writers):
            time.sleep(0.01)
        if not more:
            stop.set()
            for writer in writers:
                writer.join()
        return counter.value

    yield after
    after(0)
    assert [writer.exitcode for writer in writers] == [0, 0]


def test_four_processes_writing_one_match_lose_no_round(club, location):
    club.matches.new("Anna", "Ben", target=0)
    assert run_together(workers.add_rounds, location) == [0] * 4
    match = club.matches.get(1)
    assert (len(match.rounds), match.sides[0].total) == (100, 2600)


@pytest.mark.parametrize("attempt", range(3))
def test_four_processes_racing_to_create_the_database_all_succeed(club, location, attempt):
    assert run_together(workers.add_results, location) == [0] * 4
    played = {player.name: player.played for player in club.players.list()}
    assert played == {"Anna": 20} | {f"Guest {worker}": 5 for worker in range(4)}


def test_a_numbered_round_sent_four_times_at_once_counts_once(club, location):
    club.matches.new("Anna", "Ben", target=0)
    assert sum(run_together(workers.claim_numbers, location)) == 20
    assert len(club.matches.get(1).rounds) == 20


def test_a_backup_taken_under_writes_holds_all_that_came_before(
    club, written, new_location, tmp_path
):
    for _ in range(3):
        before = written(5)
        back_up(club, tmp_path / "club.backup")
        with Club(new_location()) as copy:
            assert copy.backups.restore(tmp_path / "club.backup").matches >= before
            assert copy.backups.verify().differences == ()


def test_a_restore_under_writes_leaves_each_result_in_the_club_or_the_kept_copy(
    club, written, tmp_path
):
    written(5)
    backed_up = back_up(club, tmp_path / "club.backup").matches
    written(5)
    kept = club.backups.restore(tmp_path / "club.backup").kept
    written(5)
    total = written(0)
    with Club(kept) as replaced:
        assert len(replaced.matches.list()) + len(club.matches.list()) - backed_up == total
