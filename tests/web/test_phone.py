"""The pages in a real browser, at a phone's size."""

import pytest
from playwright.sync_api import expect

from tests.web.serving import ROUND, in_a_process


def count(phone, side, cards, points=None):
    fields = phone.get_by_role("group", name=side)
    fields.get_by_label("Cards", exact=True).fill(str(cards))
    if points is not None:
        fields.get_by_label("Card points").fill(str(points))
    return fields


def record(phone):
    phone.get_by_role("button", name="Record the round").tap()
    return expect(phone.get_by_role("alert"))


def test_a_slip_leads_to_a_refusal_then_a_round_that_the_board_shows(
    browser, phone, xeri, tmp_path
):
    xeri("tournament new Cup Maria '<b>Bo</b>' --format single")
    xeri("tournament next Cup")
    with in_a_process(xeri) as (_process, url, _token), browser.new_page() as board:
        board.goto(url)
        xeri(f"print slips Cup --url {url} --out {tmp_path}/slips.html")
        phone.goto((tmp_path / "slips.html").as_uri())
        token = phone.get_by_role("link").get_attribute("href").partition("#")[2]
        sent = []
        phone.on("request", lambda each: sent.append(each.url + each.headers.get("referer", "")))
        phone.get_by_role("link").tap()

        count(phone, "Maria", 4, 2).get_by_label("Xeris: one more", exact=True).tap()
        record(phone).to_contain_text("at least 5 cards")
        assert xeri("show 1")["rounds"] == []

        count(phone, "Maria", 28, 13)
        record(phone).to_have_text("Round 1 is recorded.")
        expect(board.locator(".tile b")).to_have_text(["26", "9"])
        expect(board.locator(".tile .who")).to_have_text(["Maria", "<b>Bo</b>"])
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert not any(token in each for each in [*sent, phone.url])


def test_tapped_cards_count_once_though_the_first_answer_is_lost(phone, url, token, club):
    seen = set()

    def lose_the_first_answer(route):
        key = route.request.headers["idempotency-key"]
        if key in seen:
            return route.continue_()
        seen.add(key)
        assert route.fetch().ok
        return route.abort()

    phone.route("**/api/**", lose_the_first_answer)
    phone.goto(f"{url}/matches/1/enter#{token}")
    fields = count(phone, "Nikos", 20)
    fields.get_by_text("Tap the scoring cards").tap()
    for card in ("10♦", "2♣", "A♠"):
        fields.get_by_role("button", name=card).tap()
    expect(fields.get_by_label("Card points")).to_have_value("4")
    record(phone).to_have_text("Round 1 is recorded.")
    assert [side.total for side in club.matches.get(1).sides] == [21, 4]

    phone.get_by_role("button", name="Take back round 1").tap()
    expect(phone.get_by_role("alert")).to_have_text("Round 1 was taken back.")
    assert club.matches.get(1).rounds == ()


def test_two_phones_at_one_table_do_not_enter_a_round_twice(phone, url, token, club):
    phone.goto(f"{url}/matches/1/enter#{token}")
    fields = count(phone, "Maria", 28, 13)
    club.scoring.round(ROUND)
    expect(phone.locator(".totals strong")).to_have_text(["26", "9"])
    expect(fields.get_by_label("Card points")).to_have_value("13")
    record(phone).to_contain_text("Someone else may have entered this round")
    record(phone).to_contain_text("Fill in what a side took first")
    assert len(club.matches.get(1).rounds) == 1


def test_a_round_that_cannot_be_recounted_goes_in_unchecked(phone, url, token, club):
    phone.goto(f"{url}/matches/1/enter#{token}")
    phone.get_by_text("Type it instead").tap()
    phone.get_by_label("Entries, one a line").fill("Maria: 14\nNikos: 13")
    phone.get_by_role("button", name="Record the round").tap()
    phone.get_by_label("record it unchecked").check()
    record(phone).to_have_text("Round 1 is recorded.")
    assert club.matches.get(1).rounds[0].unchecked


def test_the_desk_hands_out_a_link_to_a_match_of_another_game(phone, url, club):
    club.matches.new("Anna", "Ben", "Cy", rules="lastcard-points")
    phone.goto(f"{url}/desk#{club.tokens.for_organiser()}")
    phone.get_by_role("button", name="Phone link").tap()
    phone.get_by_role("dialog").get_by_role("link").tap()
    phone.get_by_role("group", name="Anna").get_by_label("Out").tap()
    phone.get_by_role("group", name="Ben").get_by_label("Points left").fill("13")
    phone.get_by_role("group", name="Cy").get_by_label("Points left").fill("7")
    record(phone).to_have_text("Round 1 is recorded.")
    assert [side.total for side in club.matches.get(1).sides] == [0, 13, 7]


def test_a_page_says_so_when_its_script_cannot_run(phone, url, token):
    phone.goto(f"{url}/matches/1/enter#{token}")
    expect(phone.locator("#no-script")).to_have_count(0)
    phone.route("**/api.js", lambda route: route.fulfill(body="", content_type="text/plain"))
    phone.reload()
    expect(phone.get_by_text("nothing can be entered here")).to_be_visible()


@pytest.mark.parametrize("name", [".", ".."])
def test_a_tournament_named_like_a_folder_has_a_link_that_works(phone, url, club, name):
    club.tournaments.new(name, "Ann", "Bob", format="single")
    phone.goto(f"{url}/tournaments")
    phone.get_by_role("heading", name=name).tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    assert phone.request.get(phone.url.replace("/tour", "/api/tour")).json()["name"] == name
