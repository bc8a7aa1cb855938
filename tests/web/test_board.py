import random
import re
import subprocess

import pytest
from playwright.sync_api import expect

from scorekeeper.views.pages import live
from scorekeeper.views.pages.templating import STATIC
from tests.web.browsers import npm_package


def start(club, count, name="Cup", **options):
    club.tournaments.new(name, *(f"P{each}" for each in range(1, count + 1)), **options)
    return club.tournaments.next(name)


def finish(club, match, winner=0):
    totals = (
        f"{side.name}: {160 if seat == winner else 90}" for seat, side in enumerate(match.sides)
    )
    return club.scoring.result(*totals, match=match.id)


def words_of(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


@pytest.mark.parametrize(
    ("shape", "count", "lives"),
    [("double", 13, 2), ("single", 11, 1), ("round-robin", 5, 99), ("swiss", 7, 99)],
)
def test_everyone_still_in_is_on_the_board_once_after_every_result(club, shape, count, lives):
    start(club, count, format=shape, tables=2)
    losses, lots = {f"P{each}": 0 for each in range(1, count + 1)}, random.Random(1)
    while not (cup := club.tournaments.now_playing("Cup")).finished:
        board = words_of(live.board(club).html).partition("Standings")[0]
        still_in = [name for name, lost in losses.items() if lost < lives]
        without_remarks = re.sub(r"waiting (to play P\d+|for the \w+ of P\d+ – P\d+)", "", board)
        assert sorted(re.findall(r"P\d+", without_remarks)) == sorted(still_in), board
        if seated := [fixture.match for fixture in cup.fixtures if fixture.table]:
            ended = finish(club, lots.choice(seated), lots.randrange(2))
            losses[next(side.name for side in ended.sides if side.name != ended.winner)] += 1
        else:
            club.tournaments.next("Cup")


def test_the_board_says_whom_an_entrant_waits_for(club):
    start(club, 6, format="single", tables=1)
    board = words_of(live.board(club).html)
    assert "P1 waiting for the winner of table 1" in board
    assert "P2 waiting for the winner of P3 – P6" in board


def test_a_leader_whose_only_point_is_a_bye_is_listed(club):
    [rest] = start(club, 5, format="swiss").rests
    assert f"Standings 1 {rest.name} 1" in words_of(live.board(club).html)


def test_a_finished_event_makes_way_and_can_be_dismissed(tv, url, club):
    finish(club, start(club, 2, name="Old #1 Gold", format="single").fixtures[0].match)
    tv.goto(url)
    expect(tv.locator(".banner")).to_contain_text("P1")
    club.matches.new("Maria", "Nikos")
    expect(tv.locator(".banner")).to_have_count(0)
    expect(tv.locator(".finished")).to_contain_text("P1 is the champion of Old #1 Gold.")
    tv.get_by_role("link", name="Dismiss").click()
    tv.get_by_role("link", name="ΕΛ").click()
    expect(tv.locator("main")).to_contain_text("Maria")
    expect(tv.locator("main")).not_to_contain_text("Gold")


def test_a_large_field_is_paged_through_in_type_that_a_room_can_read(tv, url, club):
    start(club, 150, format="swiss", tables=20)
    tv.clock.install()
    tv.goto(url)
    pages = int(tv.locator("#turn").inner_text().split()[3])
    in_view = """() => [...document.querySelectorAll(".player")].filter(name => name.offsetParent
        && name.getBoundingClientRect().bottom < innerHeight
        && parseFloat(getComputedStyle(name).fontSize) >= 21).map(name => name.textContent)"""
    seen = []
    for _page in range(pages):
        seen += tv.evaluate(in_view)
        tv.clock.run_for(10_000)
    assert pages > 1
    assert sorted(seen) == sorted(f"P{each}" for each in range(1, 151))
    expect(tv.locator("#turn")).to_contain_text("Page 1 of")


def test_a_browser_without_modules_still_follows_the_board(tv, url, club):
    tv.route("**/live_updates.js", lambda route: route.abort())
    tv.clock.install()
    tv.goto(url)
    club.matches.new("Maria", "Nikos")
    tv.clock.run_for(5_000)
    expect(tv.locator(".tile")).to_contain_text("Maria")


@pytest.mark.parametrize("script", ["board_screen.js", "clocks.js"])
def test_the_boards_scripts_keep_to_the_language_of_old_browsers(script):
    parser = npm_package("acorn") / "bin" / "acorn"
    subprocess.run(["node", parser, "--ecma5", "--silent", STATIC / script], check=True)


def test_clocks_count_down_on_the_board_and_on_the_form(tv, url, club):
    start(club, 2, format="single", minutes=30)
    tv.clock.install()
    for path in ("/", "/matches/1/enter"):
        tv.goto(url + path)
        expect(tv.locator(".clock")).to_have_text(re.compile("(30|29) min"))
        tv.clock.fast_forward("31:00")
        expect(tv.locator(".clock")).to_have_text("time is up")
    assert club.matches.get(1).is_open


def test_a_clock_never_shows_more_than_the_match_was_given(tv, url, club):
    start(club, 2, format="single", minutes=30)
    tv.clock.install()
    tv.goto(url)
    tv.clock.set_system_time(0)
    tv.clock.run_for(2_000)
    expect(tv.locator(".clock")).to_have_text("30 min")
