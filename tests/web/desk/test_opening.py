"""`xeri open` as a real browser meets it, across a restart."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.platforms.test_launching import started
from tests.web.browsers import window
from tests.web.desk.visiting import LAPTOP, press

STARTING_MS = 90_000  # The first page waits for a second process, which yields to all others.


def test_open_signs_in_and_neither_a_restart_nor_a_stale_tab_signs_out(browser, xeri, club):
    with window(browser, **LAPTOP) as desk:
        with started(xeri, "open --port 0 --no-browser") as (_process, first):
            desk.goto(first["link"])
            desk.locator("body[data-role=organiser]").wait_for(timeout=STARTING_MS)
            desk.goto(f"{first['url']}/desk/club/settings")
            desk.get_by_label("The club's name").fill("Corner Café")
        press(desk, "Save")
        with started(xeri, f"open --port {urlsplit(first['url']).port} --no-browser"):
            expect(desk.locator("#notices")).to_contain_text("Saved.", timeout=STARTING_MS)
            stale = desk.context.new_page()
            with stale.expect_response("**/api/session") as old_link:
                stale.goto(first["link"])
            assert old_link.value.status == 401
            desk.reload()
            expect(desk.locator("body")).to_have_attribute("data-role", "organiser")
    assert [change.author for change in club.matches.log()] == ["organiser (Chrome, Linux)"]
