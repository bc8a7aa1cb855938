"""What the other processes do. They are forked from a server that has done the slow imports."""

import multiprocessing
import os
import signal
from itertools import count
from pathlib import Path

from sqlalchemy import Engine, event

from scorekeeper.club import Club
from scorekeeper.errors import Conflict
from scorekeeper.files.json_export import import_json

ROUND = "Anna: 28 cards, 13 points, 1 xeri"

processes = multiprocessing.get_context("forkserver")
_USED = ("club.export.service", "club.scoring", "club.tournaments.service", "games.xeri.game")
_DRIVERS = (
    "sqlalchemy.dialects.sqlite",
    "sqlalchemy.dialects.postgresql",
    "psycopg",
    "alembic.command",
)
processes.set_forkserver_preload(["pytest", *_DRIVERS, *(f"scorekeeper.{name}" for name in _USED)])


def run_together(work, location, workers=4):
    """The workers' exit codes. All wait at a barrier, so that they truly collide."""
    barrier = processes.Barrier(workers)
    started = [processes.Process(target=work, args=(location, n, barrier)) for n in range(workers)]
    for process in started:
        process.start()
    for process in started:
        process.join()
    return [process.exitcode for process in started]


def add_rounds(location, _worker, barrier):
    with Club(location) as club:
        barrier.wait()
        for _ in range(25):
            club.scoring.round(ROUND)


def add_results(location, worker, barrier):
    with Club(location) as club:
        barrier.wait()
        for _ in range(5):
            club.scoring.new_result("Anna: 151", f"Guest {worker}: 100")


def claim_numbers(location, _worker, barrier):
    """Exits with the number of rounds that were accepted from this worker."""
    accepted = 0
    with Club(location) as club:
        for number in range(1, 21):
            barrier.wait()
            try:
                club.scoring.round(ROUND, number=number)
                accepted += 1
            except Conflict:
                pass
    raise SystemExit(accepted)


def write_until(location, stop, written):
    with Club(location) as club:
        while not stop.wait(0.005):
            club.scoring.new_result("Anna: 151", "Ben: 100")
            with written.get_lock():
                written.value += 1


CHANGES = {
    "a correction that redraws a final": lambda club, _folder: club.scoring.fix(
        "Anna: 20", "Lu: 160", match=1, force=True
    ),
    "an import": lambda club, folder: import_json(club, Path(folder, "other.json")),
    "a restore": lambda club, folder: club.backups.restore(Path(folder, "other.backup")),
}


def die_during(change, location, folder, writes):
    _die_after(writes)
    os.environ["XDG_DATA_HOME"] = os.environ["TMPDIR"] = str(folder)
    with Club(location) as club:
        CHANGES[change](club, folder)


def die_while_migrating(location, writes):
    _die_after(writes)
    with Club(location) as club:
        club.players.list()


def _die_after(writes):
    """Have this process killed just after its nth writing statement, if it makes that many."""
    written, writing = count(1), ("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "DROP")

    @event.listens_for(Engine, "after_cursor_execute")
    def _count(_connection, _cursor, statement, *_rest):
        if statement.lstrip().startswith(writing) and next(written) == writes:
            os.kill(os.getpid(), signal.SIGKILL)
