import signal
from itertools import count

import pytest

from scorekeeper.club import Club
from scorekeeper.files.backups import back_up
from scorekeeper.files.json_export import export_json
from tests.durability import workers
from tests.durability.workers import processes
from tests.random_club import rows_of


@pytest.mark.parametrize("change", workers.CHANGES)
def test_a_change_killed_after_any_of_its_writes_is_absent(club, location, tmp_path, change):
    with Club(tmp_path / "other.db") as other:
        other.scoring.new_result("Bo: 151", "Eva: 100")
        export_json(other, tmp_path / "other.json")
        back_up(other, tmp_path / "other.backup")
    club.tournaments.new("Cup", "Anna", "Ben", "Kim", "Lu", format="single")
    club.tournaments.next("Cup")
    for winner, loser in (("Anna", "Lu"), ("Ben", "Kim"), ("Anna", "Ben")):
        club.scoring.result(f"{winner}: 160", f"{loser}: 20")
    before = rows_of(location)
    for writes in count(1):
        club.close()  # So that the next to open it has to recover from the crash.
        process = processes.Process(
            target=workers.die_during, args=(change, location, tmp_path, writes)
        )
        process.start()
        process.join()
        assert club.backups.verify().differences == ()
        if process.exitcode != -signal.SIGKILL:
            break
        assert rows_of(location) == before
    assert (process.exitcode, writes > 5) == (0, True)
    assert rows_of(location) != before


def test_a_writer_killed_at_any_moment_loses_nothing_that_it_confirmed(club, location):
    confirmed = 0
    for kills in range(1, 7):
        stop, written = processes.Event(), processes.Value("i", 0)
        writer = processes.Process(target=workers.write_until, args=(location, stop, written))
        writer.start()
        while written.get_obj().value < 3 and writer.is_alive():
            writer.join(0.003 * kills)
        writer.kill()
        writer.join()
        confirmed += written.get_obj().value
        assert 3 * kills <= confirmed <= len(club.matches.list()) <= confirmed + kills
        assert club.backups.verify().differences == ()
        club.close()
