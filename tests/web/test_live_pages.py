import asyncio
import re

from scorekeeper.club import Club
from scorekeeper.views.pages import live
from scorekeeper.web.live_updates import LiveUpdates
from scorekeeper.web.render_worker import PageRequest, render_page
from tests.web.serving import ROUND, in_a_thread

STREAM = {"Accept": "text/event-stream"}


def events(response):
    lines = response.iter_lines()
    while True:
        yield "\n".join(iter(lines.__next__, ""))


def test_names_stay_text_on_every_page_and_nothing_comes_from_outside(web, xeri):
    xeri("result --new '<b>Bo</b>: 154' 'Al: 120'")
    xeri("tournament new '<b>Bo</b>' '<b>Bo</b>' Al Cy --format single")
    xeri("tournament new League '<b>Bo</b>' Al --format round-robin")
    xeri("tournament new Swiss '<b>Bo</b>' Al Cy Di --format swiss")
    for name in ("'<b>Bo</b>'", "League", "Swiss"):
        xeri(f"tournament next {name}")
    match = xeri("new '<b>Bo</b>' Al")["id"]
    xeri(f"round '<b>Bo</b>: 28 cards, 13 points' --match {match}")
    xeri(f"adjust 'Al: 5' --note '<b>Bo</b>' --match {match}")
    for path in (
        *("/", "/standings", "/matches", f"/matches/{match}", f"/matches/{match}/enter"),
        *("/tournaments", "/tournaments/%3Cb%3EBo%3C%2Fb%3E", "/tournaments/League"),
        *("/tournaments/Swiss", "/tournaments/no%3Cb%3EBo%3C%2Fb%3E"),
    ):
        page = web.get(path).text
        assert "&lt;b&gt;Bo&lt;/b&gt;" in page, path
        assert "<b>Bo" not in page, path
        assert "//" not in page, path
        for asset in re.findall(r'"(/static/[^"]+)"', page):
            assert web.get(asset).status_code == 200


def test_a_page_follows_a_change_made_elsewhere(web, token, location):
    with web.stream("GET", "/matches/1", headers=STREAM) as response, Club(location) as elsewhere:
        stream = events(response)
        assert "<strong>0</strong>" in next(stream)
        elsewhere.scoring.round(ROUND)
        assert re.search(r"<strong>26</strong>.*% to win", next(stream), re.DOTALL)
        elsewhere.players.rename("Maria", "Mairi")
        assert "Mairi" in next(stream)


def test_a_page_asked_for_after_a_change_has_it(web, token, xeri):
    assert "Maria" not in web.get("/standings").text
    xeri("result 'Maria: 154' 'Nikos: 120'")
    assert "Maria" in web.get("/standings").text


def test_the_board_shows_tables_the_queue_and_other_matches(web, xeri):
    assert "Nobody is playing" in web.get("/").text
    xeri("tournament new Cup Ann Bob Cat Dan --format single --tables 1")
    xeri("tournament next Cup")
    xeri("new Maria Nikos")
    order = "Table</small>1.*Ann.*Dan.*Waiting for a table.*Bob.*Cat.*Maria.*Nikos"
    assert re.search(order, web.get("/").text, re.DOTALL)


def test_a_page_is_drawn_once_for_all_its_viewers_and_only_after_a_change(club, token):
    drawn = []

    async def counting(view):
        drawn.append(view)
        return await asyncio.to_thread(render_page, club, view)

    async def visit(updates):
        view = PageRequest(live.board, (), "en")
        visits = (updates.current_page(view, lambda new: bool(new.scored)) for _each in range(20))
        return {page.version for page in await asyncio.gather(*visits)}

    async def evening():
        updates = LiveUpdates(club.live, counting)
        before = await visit(updates) | await visit(updates)
        club.scoring.round(ROUND)
        return before | await visit(updates)

    assert len(asyncio.run(evening())) == len(drawn) == 2


def test_only_a_round_in_mid_match_leaves_other_pages_alone(club, token):
    position = club.live.changes_since(None).position
    assert club.live.changes_since(position) == (position, frozenset(), False)
    club.scoring.round(ROUND)
    assert club.live.changes_since(position)[1:] == ({1}, False)
    assert club.live.changes_since((position[0], position[1].replace(year=2000))).anything_else
    club.scoring.result(stopped=True)
    assert club.live.changes_since(position).anything_else


def test_pages_speak_the_servers_language_until_a_visitor_picks(club, web):
    with in_a_thread(club, language="el") as greek:
        assert '<html lang="el">' in web.get(f"{greek}/matches").text
        assert '<html lang="el">' in web.get(f"{greek}/matches?lang=xx").text
        assert '<html lang="en">' in web.get(f"{greek}/matches?lang=en").text
        assert '<html lang="en">' in web.get(f"{greek}/standings").text
