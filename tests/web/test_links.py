"""The pages that the club link and a sign-up link open."""

import pytest
from playwright.sync_api import expect

from scorekeeper.club.records.tokens import Role
from tests.web.browsers import PHONE, accessibility_faults, overflows, window
from tests.web.phones import choose_way, fill_totals, press, problem, record, status


def add_players(phone, *names):
    for name in names:
        phone.locator("#name").fill(name)
        press(phone, "Add")


def end_match(phone, **totals):
    choose_way(phone, "Final score")
    fill_totals(phone, **totals)
    record(phone)


def sides_of(club, match):
    return [side.name for side in club.matches.get(match).sides]


def test_a_family_plays_an_evening_on_two_phones(phone, other_phone, url, club):
    link = f"{url}/start#{club.tokens.for_club()}"
    phone.goto(link)
    add_players(phone, "Maria")
    press(phone, "Start the match")
    problem(phone).to_have_text("Tap at least two players.")
    add_players(phone, "Nikos")
    phone.get_by_role("button", name="Start the match").dblclick()
    expect(phone.locator("#record")).to_have_text("Record round 1")

    other_phone.goto(link)
    other_phone.get_by_role("link", name="Enter scores").tap()
    end_match(other_phone, Maria=160, Nikos=90)
    press(phone, "Rematch")
    other_phone.get_by_role("link", name="Go to the rematch").tap()
    end_match(other_phone, Maria=100, Nikos=155)
    expect(phone.locator("#match")).to_contain_text("1–1 tonight")

    phone.get_by_role("link", name="Play", exact=True).tap()
    expect(phone.locator(".card")).to_contain_text("1–1 tonight")
    press(phone, "Rematch")
    fill_totals(phone, Maria=26, Nikos=9)
    record(phone)
    status(phone).to_have_text("Round 1 is recorded.")
    assert [len(match.rounds) for match in club.matches.list()] == [0, 0, 1]


def test_four_people_choose_partners_only_where_the_game_has_them(phone, url, club):
    club.settings.set(rules="lastcard", name="Pappas & sons")
    club.matches.new("Ann", "Bob", "Cy")
    phone.goto(f"{url}/start#{club.tokens.for_club()}")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Pappas & sons")
    for name in ("Cy", "Ann"):
        phone.get_by_role("checkbox", name=name).check()
    add_players(phone, "bob", "Di")
    phone.reload()
    expect(phone.locator("#lineup")).to_have_text("Cy – Ann – Bob – Di")
    phone.get_by_label("Game").select_option("xeri")
    phone.get_by_role("radio", name="Cy+Di – Ann+Bob").check()
    phone.get_by_label("Target").fill("101")
    press(phone, "Start the match")
    expect(phone.locator("#match")).to_contain_text("to 101")
    assert sides_of(club, 2) == ["Cy+Di", "Ann+Bob"]


def test_the_form_says_which_of_four_people_deals(web, club):
    club.matches.new("Ann+Bob", "Cy+Di", dealer="Bob")
    assert "Bob deals" in web.get("/matches/1/enter").text
    assert "Ann+Bob deals" not in web.get("/matches/1/enter").text


def test_the_club_link_does_not_score_the_organisers_matches_and_can_be_revoked(phone, url, club):
    club.matches.new("Ann", "Bob")
    phone.goto(f"{url}/start#{club.tokens.for_club()}")
    with phone.expect_response("**/links"):
        phone.get_by_role("link", name="Enter scores").tap()
    expect(phone.get_by_text("scan the code")).to_be_visible()
    phone.go_back()
    club.tokens.revoke_role(Role.CLUB)
    add_players(phone, "Cy", "Di")
    press(phone, "Start the match")
    problem(phone).to_contain_text("no longer works")
    assert len(club.matches.list()) == 1


def test_a_pair_signs_up_and_sees_that_it_was_approved(phone, other_phone, url, club):
    club.tournaments.new("Cup", "Ann+Bob", "Ed+Flo", format="single")
    link = f"{url}/sign-up/1#{club.tokens.for_sign_ups('Cup')}"
    phone.goto(link)
    phone.get_by_label("Your name").fill("Cy")
    phone.get_by_label("Your partner").fill("Bob")
    press(phone, "Sign up")
    problem(phone).to_contain_text("Bob is already on the list.")
    expect(phone.get_by_label("Your partner")).to_have_attribute("aria-invalid", "true")
    phone.get_by_label("Your partner").fill("Di")
    press(phone, "Sign up")
    status(phone).to_contain_text("Signed up: Cy+Di.")

    other_phone.goto(link)
    expect(other_phone.get_by_text("1 sign-up awaits approval.")).to_be_visible()
    assert "Cy" not in other_phone.locator("main").inner_text()
    club.registrations.approve("Cup", *club.registrations.get("Cup").waiting)
    status(phone).to_have_text("Approved: Cy+Di. You are in.")
    expect(other_phone.get_by_text("Where do I play?")).to_be_hidden()
    club.tournaments.next("Cup")
    phone.get_by_role("link", name="Where do I play?").tap()
    expect(phone.locator(".now")).to_contain_text("Ed+Flo at table 1")


def test_the_target_field_shows_the_target_of_the_chosen_game(phone, url, club):
    phone.goto(f"{url}/start#{club.tokens.for_club()}")
    expect(phone.get_by_label("Target")).to_have_attribute("placeholder", "151")
    phone.get_by_label("Game").select_option("diloti")
    expect(phone.get_by_label("Target")).to_have_attribute("placeholder", "61")


def test_a_sign_up_page_says_when_it_is_closed_and_asks_singles_for_no_partner(web, club):
    club.tournaments.new("Cup", "Ann", "Cy", format="swiss")
    assert "Sign-ups are closed" in web.get("/sign-up/1").text
    club.tokens.for_sign_ups("Cup")
    club.tournaments.add("Cup", "Bob")
    page = web.get("/sign-up/1").text
    assert ("Your name" in page, "Your partner" in page) == (True, False)
    assert web.get("/sign-up/2").status_code == 404


@pytest.mark.parametrize(("language", "colours"), [("en", "light"), ("el", "dark")])
def test_both_pages_fit_a_phone_and_pass_axe(browser, url, club, language, colours):
    pairs = "Αικατερίνη Χατζηγεωργίου+Παναγιώτης", "Δήμητρα+Κωνσταντίνος Παπαδόπουλος"
    club.scoring.new_result(f"{pairs[0]}: 160", f"{pairs[1]}: 90")
    club.matches.new("Maria", "Nikos")
    club.tournaments.new("Cup", *pairs, format="single")
    with window(browser, color_scheme=colours, **PHONE) as page:
        for path, token in (
            ("/sign-up/1", club.tokens.for_sign_ups("Cup")),
            ("/start", club.tokens.for_club()),
        ):
            page.goto(f"{url}{path}?lang={language}#{token}")
            page.locator(".main").tap()
            for box in page.locator("[name=player][type=checkbox]").all()[:4]:
                box.check()
            assert (path, accessibility_faults(page), overflows(page)) == (path, [], False)
