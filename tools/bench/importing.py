"""Importing long lists of results, each in a whole process: python -m tools.bench.importing"""

import csv
import json
import os
import random
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from openpyxl import Workbook

SIZES = (25_000, 50_000, 100_000)
PLAYERS = 500
MOST_SECONDS, MOST_MEGABYTES = 20, 300
MOST_GROWTH = 1.3
"""How much dearer a row may be in the longest list than in the shortest."""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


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


def run(database: Path, *words: str | Path) -> tuple[Any, Cost]:
    command: list[str | Path] = [
        sys.executable,
        "-m",
        "scorekeeper",
        "--json",
        "--db",
        database,
        *words,
    ]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        answer = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return answer, Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def measure(label: str, database: Path, path: Path, added: int) -> Cost:
    answer, cost = run(database, "import", path)
    assert answer.get("added") == added, answer
    print(
        f"{label:24} {cost.seconds:5.1f} s ({cost.processor_seconds:4.1f} s of processor)"
        f" {cost.megabytes:4.0f} MB",
        flush=True,
    )
    return cost


def main() -> int:
    with TemporaryDirectory() as name:
        folder, costs = Path(name), []
        for size in SIZES:
            database, results = folder / f"{size}.db", folder / f"{size}.csv"
            write_results(results, size)
            costs.append(measure(f"{size:,} rows of CSV", database, results, size))
        others = [
            measure("the same file again", database, results, 0),
            measure(f"{size:,} rows of XLSX", folder / "xlsx.db", as_workbook(results), size),
        ]
    growth = (costs[-1].processor_seconds / SIZES[-1]) / (costs[0].processor_seconds / SIZES[0])
    print(f"A row of the longest list costs {growth:.2f} times a row of the shortest.")
    within = all(
        c.seconds <= MOST_SECONDS and c.megabytes <= MOST_MEGABYTES for c in costs + others
    )
    return 0 if within and growth <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
