"""A full room on loopback: every table enters a round each second while the viewers watch.

Then one table does so while others watch a very large round robin.

python -m tools.bench.service [sqlite] [postgres] [--seconds 20] [--case room|league]
"""

import argparse
import asyncio
import json
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import product
from random import Random
from statistics import quantiles
from urllib.parse import urlsplit

from scorekeeper.club import Club, Match
from tests.runner import Runner
from tests.web.serving import in_a_process
from tools import postgres
from tools.bench.budgets import Budgets

TABLES = 100
PROMISE_MS = 250
SHARED_PAGES = ["/"] * 40 + ["/standings", "/tournaments/Open"] * 15 + ["/matches"] * 10
SHEETS = 20
"""With each table's own phone, these make 200 viewers."""
LEAGUE = 256
LEAGUE_PAGES = ["/", "/tournaments/League"]
SHOWN_WITHIN_MS = 2_000


class Browser:
    """Just enough HTTP to ask what a browser would, at little cost to the server's machine."""

    def __init__(self, url: str) -> None:
        self._address = urlsplit(url)

    async def connect(self) -> None:
        self._reader, self._writer = await asyncio.open_connection(
            self._address.hostname, self._address.port, limit=2**22
        )

    def close(self) -> None:
        self._writer.close()

    async def _ask(
        self, method: str, path: str, headers: Mapping[str, object], body: bytes = b""
    ) -> bytes:
        headers = {"Host": self._address.netloc, "Content-Length": len(body), **headers}
        lines = [f"{method} {path} HTTP/1.1", *(f"{key}: {text}" for key, text in headers.items())]
        self._writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        head = await self._reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return head

    async def fetch(
        self,
        path: str,
        method: str = "GET",
        headers: Mapping[str, object] | None = None,
        body: bytes = b"",
    ) -> bytes:
        head = await self._ask(method, path, headers or {}, body)
        [length] = re.findall(rb"content-length: (\d+)", head)
        return await self._reader.readexactly(int(length))

    async def open(self, path: str) -> None:
        await self.connect()
        for asset in re.findall(rb'"(/static/[^"]+)"', await self.fetch(path)):
            await self.fetch(asset.decode())
        await self._ask("GET", path, {"Accept": "text/event-stream"})

    async def events(self) -> AsyncIterator[bytes]:
        while size := int(await self._reader.readline(), 16):
            yield await self._reader.readexactly(size + 2)


class Room:
    def __init__(self, url: str, seconds: int) -> None:
        self.url, self.seconds = url, seconds
        self.waits: list[float] = []
        self.updates = 0
        self.answered: dict[int, dict[int, float]] = defaultdict(dict)
        self.shown: dict[int, dict[int, float]] = defaultdict(dict)

    async def fill(self, tables: Sequence[tuple[Match, str]], shared: Sequence[str]) -> int:
        pages = [*shared, *(f"/matches/{match.id}" for match, _token in tables[:SHEETS])]
        pages += [f"/matches/{match.id}/enter" for match, _token in tables]
        viewers = [Browser(self.url) for _page in pages]
        await asyncio.gather(*map(Browser.open, viewers, pages))
        watching = [asyncio.create_task(each) for each in map(self._watch, viewers, pages)]
        start = time.perf_counter() + 1
        await asyncio.gather(*(self._play(*table, start) for table in tables))
        await asyncio.sleep(3)
        assert not any(task.done() for task in watching), "A viewer was cut off."
        return len(viewers)

    async def _watch(self, viewer: Browser, path: str) -> None:
        try:
            async for event in viewer.events():
                self.updates += 1
                if path.endswith("/enter") and (found := re.search(rb'-next="(\d+)"', event)):
                    self.shown[int(path.split("/")[2])][int(found[1]) - 1] = time.perf_counter()
        finally:
            viewer.close()

    async def _play(self, match: Match, token: str, start: float) -> None:
        rng, phone = Random(match.id), Browser(self.url)
        start += rng.random()
        await phone.connect()
        for number in range(1, self.seconds + 1):
            due = start + number - 1
            await asyncio.sleep(due - time.perf_counter())
            taken = f"{rng.randint(24, 32)} cards, {rng.randint(9, 15)} points, 1 xeri"
            body = {"entries": [f"{rng.choice(match.sides).name}: {taken}"], "number": number}
            headers = {
                "Authorization": f"Bearer {token}",
                "Content-Type": "application/json",
                "Idempotency-Key": number,
            }
            path = f"/api/matches/{match.id}/rounds"
            await phone.fetch(path, "POST", headers, json.dumps(body).encode())
            # From when it was due, so that a slow answer cannot hide the wait of the next write.
            self.answered[match.id][number] = time.perf_counter()
            self.waits.append(1000 * (time.perf_counter() - due))
        phone.close()

    def delays(self) -> Iterator[float]:
        """From each write's answer until its table's page showed that round or a later one."""
        for match, rounds in self.answered.items():
            for number, answered in rounds.items():
                shown = [at for each, at in self.shown[match].items() if each >= number]
                yield 1000 * (min(shown, default=float("inf")) - answered)


def measure_room(name: str, location: str, seconds: int, budgets: Budgets) -> None:
    with Club(location) as club:
        entrants = (f"Player {seat}a+Player {seat}b" for seat in range(2 * TABLES))
        club.tournaments.new("Open", *entrants, format="swiss", target=100_000)
        matches = [fixture.match for fixture in club.tournaments.next("Open").fixtures]
        tokens = club.tokens.for_matches(match.id for match in matches)
        with in_a_process(Runner(location)) as (_process, url, _token):
            room = Room(url, seconds)
            playing = room.fill(list(zip(matches, tokens, strict=True)), SHARED_PAGES)
            try:
                viewers = asyncio.run(asyncio.wait_for(playing, 2 * seconds + 30))
            except TimeoutError:
                unanswered = TABLES * seconds - len(room.waits)
                budgets.check(f"{name} fell too far behind", unanswered, 0, "writes unanswered")
                return
        stored = [len(club.matches.get(match.id).rounds) for match in matches]
    lost = sum(max(0, seconds - rounds) for rounds in stored)
    doubled = sum(max(0, rounds - seconds) for rounds in stored)
    print(f"{name}: {len(room.waits)} writes, {room.updates} updates to {viewers} viewers")
    print(f"  answered: {_spread(room.waits)}")
    print(f"  shown:    {_spread(list(room.delays()))}")
    budgets.check("  99% of the writes", _percentiles(room.waits)[98], PROMISE_MS, "ms")
    budgets.check("  Lost or doubled", lost + doubled, 0, "writes")


def measure_league(name: str, location: str, seconds: int, budgets: Budgets) -> None:
    with Club(location) as club:
        entrants = (f"Player {seat}" for seat in range(LEAGUE))
        club.tournaments.new("League", *entrants, format="round-robin", target=100_000)
        match = club.tournaments.next("League").fixtures[0].match
        [token] = club.tokens.for_matches([match.id])
    with in_a_process(Runner(location)) as (_process, url, _token):
        room = Room(url, seconds)
        asyncio.run(room.fill([(match, token)], LEAGUE_PAGES))
    delays = list(room.delays())
    print(f"{name}: a match's page, while a round robin of {LEAGUE} is watched")
    print(f"  shown:    {_spread(delays)}")
    budgets.check("  The slowest to be shown", max(delays), SHOWN_WITHIN_MS, "ms")


def _percentiles(milliseconds: Sequence[float]) -> list[float]:
    return quantiles(milliseconds, n=100, method="inclusive")


def _spread(milliseconds: Sequence[float]) -> str:
    marks = _percentiles(milliseconds)
    return f"median {marks[49]:.0f} ms, 99% {marks[98]:.0f} ms, worst {max(milliseconds):.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("databases", nargs="*", default=["sqlite", "postgres"])
    parser.add_argument("--seconds", type=int, default=20)
    cases = {"room": measure_room, "league": measure_league}
    parser.add_argument("--case", choices=cases, action="append")
    arguments, budgets = parser.parse_args(), Budgets()
    for name, case in product(arguments.databases, arguments.case or cases):
        with ExitStack() as stack:
            if name == "postgres":
                location = stack.enter_context(postgres.server(durable=True))
            else:
                location = f"{stack.enter_context(tempfile.TemporaryDirectory())}/club.db"
            cases[case](name, location, arguments.seconds, budgets)
    sys.exit(budgets.status)


if __name__ == "__main__":
    main()
