"""Importing long lists of results, and what is compared with that, each in a whole process.

python -m tools.bench.importing [--rows 100000]
"""

import argparse
import csv
import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from openpyxl import Workbook

from tools.bench.budgets import Budgets, show

PLAYERS = 500
MOST_SECONDS, MOST_MEGABYTES = 20, 300
MOST_GROWTH = 1.3
"""How much dearer a row may be in the long list than in one of a quarter of its length."""
PROBE_SECONDS = 0.05


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    locked_seconds: float
    """How long another writer would have had to wait."""


def write_results(path: Path, count: int) -> None:
    dice = random.Random(count)
    with path.open("w", encoding="utf-8") as out:
        out.write("Date,Side 1,Side 2,Score 1,Score 2\n")
        for row in range(count):
            a, b, c, d = (f"Παίκτης {number}" for number in dice.sample(range(PLAYERS), 4))
            sides = f"{a}+{b},{c}+{d}" if row % 4 == 0 else f"{a},{b}"
            day = date(2010, 1, 1) + timedelta(days=row // 20)
            out.write(f"{day:%d/%m/%Y},{sides},{dice.randint(151, 190)},{dice.randint(0, 150)}\n")


def as_workbook(results: Path) -> Path:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    with results.open(encoding="utf-8") as lines:
        for row in csv.reader(lines):
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(results.with_suffix(".xlsx"))
    return results.with_suffix(".xlsx")


def is_locked(database: Path) -> bool:
    with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def run(database: Path, *words: str | Path) -> tuple[Any, Cost]:
    command = [sys.executable, "-m", "scorekeeper", "--json", "--db", str(database)]
    if not database.exists():  # The probe needs a club to look at.
        subprocess.run([*command, "standings"], check=True, stdout=subprocess.DEVNULL)
    start = probed = time.perf_counter()
    process = subprocess.Popen(
        [*command, *words], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    with process, ThreadPoolExecutor(1) as pool:
        assert process.stdout
        answer, locked = pool.submit(json.load, process.stdout), 0.0
        while not answer.done():
            time.sleep(PROBE_SECONDS)
            before, probed = probed, time.perf_counter()
            locked += is_locked(database) * (probed - before)
        usage = os.wait4(process.pid, 0)[2]
    seconds, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return answer.result(), Cost(seconds, processor, megabytes, locked)


def imported(database: Path, path: Path, added: int) -> Cost:
    answer, cost = run(database, "import", path)
    assert answer.get("added") == added, answer
    return cost


def verified(database: Path, matches: int) -> Cost:
    answer, cost = run(database, "verify")
    assert (answer["ok"], answer["matches"]) == (True, matches), answer
    return cost


def check_import(budgets: Budgets, work: str, cost: Cost) -> None:
    budgets.check(work, cost.seconds, MOST_SECONDS, "s")
    budgets.check("  its memory", cost.megabytes, MOST_MEGABYTES, "MB")
    show_times(cost)


def show_times(cost: Cost) -> None:
    show("  its processor time", cost.processor_seconds, "s")
    show("  the writers' lock was held for", cost.locked_seconds, "s")


def check_against(budgets: Budgets, work: str, cost: Cost, csv_cost: Cost, most: float) -> None:
    ratio = cost.processor_seconds / csv_cost.processor_seconds
    budgets.check(
        f"{work}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB", ratio, most, "× the CSV"
    )
    show_times(cost)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=100_000)
    rows, budgets = parser.parse_args().rows, Budgets()
    os.environ["XERI_AUTO_BACKUP"] = "0"  # It would run beside whichever step came next.
    with TemporaryDirectory() as name:
        folder = Path(name)
        club, results, export = folder / "club.db", folder / "results.csv", folder / "club.json"
        write_results(results, rows // 4)
        quarter = imported(folder / "quarter.db", results, rows // 4)
        write_results(results, rows)
        check_import(budgets, f"{rows:,} rows of CSV", whole := imported(club, results, rows))
        growth = whole.processor_seconds / (4 * quarter.processor_seconds)
        budgets.check("  each row", growth, MOST_GROWTH, "× a row of a quarter as many")

        check_against(budgets, "verify", verified(club, rows), whole, 0.75)
        run(club, "standings", "--by", "rating")
        check_against(budgets, "verify, with ratings stored", verified(club, rows), whole, 0.75)
        run(club, "export", export)
        loading = imported(folder / "json.db", export, rows)
        check_against(budgets, "Their JSON export", loading, whole, 2)

        check_import(budgets, "The same CSV again", imported(club, results, 0))
        # In a process of its own, since a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            workbook = pool.submit(as_workbook, results).result()
        check_import(budgets, "The same as XLSX", imported(folder / "xlsx.db", workbook, rows))
    return budgets.status


if __name__ == "__main__":
    sys.exit(main())
