"""The form for rounds in a real browser, at a phone's size."""

import pytest
from playwright.sync_api import expect

from tests.web.browsers import PHONE, accessibility_faults, overflows, window
from tests.web.phones import choose_way, fill_totals, press, problem, record, status, totals_of
from tests.web.serving import ROUND, in_a_process

LONG = "Αικατερίνη Χατζηγεωργίου+Παναγιώτης", "Δήμητρα+Κωνσταντίνος Παπαδόπουλος"


@pytest.fixture
def form(phone, url, token):
    phone.goto(f"{url}/matches/1/enter#{token}")
    return phone


def count(phone, side, cards, points):
    choose_way(phone, "Counts")
    phone.get_by_role("radio", name=side).check()
    phone.get_by_role("textbox", name="Cards", exact=True).fill(str(cards))
    phone.get_by_role("textbox", name="Card points").fill(str(points))


def step_up(scope, label, times=1):
    for _time in range(times):
        scope.get_by_role("button", name=f"{label}: one more", exact=True).tap()


def test_a_slip_leads_to_a_refusal_then_a_round_that_the_board_shows(tv, phone, xeri, tmp_path):
    xeri("tournament new Cup Maria '<b>Bo</b>' --format single")
    xeri("tournament next Cup")
    with in_a_process(xeri) as (_process, url, _token):
        tv.goto(url)
        xeri(f"print slips Cup --url {url} --out {tmp_path}/slips.html")
        phone.goto((tmp_path / "slips.html").as_uri())
        token = phone.get_by_role("link").get_attribute("href").partition("#")[2]
        sent = []
        phone.on("request", lambda each: sent.append(each.url + each.headers.get("referer", "")))
        phone.get_by_role("link").tap()

        count(phone, "Maria", 4, 2)
        step_up(phone.get_by_role("group", name="Maria"), "Xeris")
        record(phone)
        problem(phone).to_contain_text("at least 5 cards")
        assert xeri("show 1")["rounds"] == []

        count(phone, "Maria", 28, 13)
        record(phone)
        status(phone).to_contain_text("Deal 1 is recorded.")
        expect(tv.locator(".tile b")).to_have_text(["26", "9"])
        expect(tv.locator(".tile .who")).to_have_text(["Maria", "<b>Bo</b>"])
        assert not any(token in each for each in [*sent, phone.url])


def test_a_kontsina_tally_with_nothing_ticked_has_no_points(phone, club, url):
    match = club.matches.new("Eve", "Fay", rules="kontsina", target=11)
    phone.goto(f"{url}/matches/{match.id}/enter#{club.tokens.for_organiser()}")
    choose_way(phone, "Tally")
    phone.get_by_role("radio", name="Eve").check()
    phone.get_by_role("radio", name="We have the cards").check()
    phone.get_by_role("textbox", name="Clubs").fill("5")
    record(phone)
    status(phone).to_contain_text("is recorded.")
    assert [side.total for side in club.matches.get(match.id).sides] == [2, 3]


def test_a_tally_shows_its_score_and_the_phone_remembers_that_way(form, club):
    fill_totals(form, Maria=1, Nikos=2)  # These are out of sight below, so they are not sent.
    choose_way(form, "Tally")
    form.get_by_role("radio", name="Maria").check()
    form.get_by_role("radio", name="We have the cards").check()
    for label, times in (("Aces", 2), ("Faces (K, Q, J)", 7), ("Tens, with the good one", 2)):
        step_up(form, label, times)
    form.get_by_role("checkbox", name="Good ten 10♦").check()
    form.get_by_role("checkbox", name="Good two 2♣").check()
    step_up(form.get_by_role("group", name="Maria"), "Xeris")
    expect(form.locator("#preview")).to_have_text("Maria 26, Nikos 9")
    record(form)
    status(form).to_have_text("Round 1 is recorded.")
    assert totals_of(club) == [26, 9]
    form.reload()
    expect(form.get_by_role("radio", name="Tally")).to_be_checked()
    expect(form.get_by_role("textbox", name="Aces", exact=True)).to_have_value("0")


def test_tapped_cards_count_once_though_the_first_answer_is_lost(form, club):
    seen = set()

    def lose_the_first_answer(route):
        key = route.request.headers["idempotency-key"]
        if key in seen:
            return route.continue_()
        seen.add(key)
        assert route.fetch().ok
        return route.abort()

    form.route("**/rounds", lose_the_first_answer)
    choose_way(form, "Tap cards")
    form.get_by_role("radio", name="Nikos").check()
    form.get_by_role("radio", name="They have the cards").check()
    for card in ("10♦", "2♣", "A♠"):
        form.get_by_role("checkbox", name=card).check()
    record(form)
    status(form).to_have_text("Round 1 is recorded.")
    assert totals_of(club) == [21, 4]

    press(form, "Take back round 1")
    status(form).to_have_text("Round 1 was taken back.")
    assert club.matches.get(1).rounds == ()


def test_a_message_marks_its_field_and_covers_nothing(form):
    fill_totals(form, Maria=26)
    record(form)
    problem(form).to_have_text("Fill in the score for Nikos.")
    box = form.get_by_role("textbox", name="Nikos")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(form.get_by_role("textbox", name="Maria")).to_have_attribute("aria-invalid", "false")
    message = form.get_by_role("alert").bounding_box()
    for above in (box.bounding_box(), form.locator(".totals").bounding_box()):
        assert 0 < above["y"] < above["y"] + above["height"] <= message["y"]


def test_card_points_never_include_the_bonus(form, club):
    count(form, "Maria", 40, 25)
    record(form)
    problem(form).to_contain_text("22")
    box = form.get_by_role("textbox", name="Card points")
    expect(box).to_have_attribute("aria-invalid", "true")
    assert club.matches.get(1).rounds == ()


def test_a_round_that_cannot_be_recounted_goes_in_unchecked_by_its_totals(form, club):
    count(form, "Maria", 4, 20)
    record(form)
    press(form, "enter the totals")
    fill_totals(form, Maria=14, Nikos=13)
    record(form)
    press(form, "record it unchecked")
    status(form).to_have_text("Round 1 is recorded.")
    assert (totals_of(club), club.matches.get(1).rounds[0].unchecked) == ([14, 13], True)


def test_entries_can_be_typed(form, club):
    choose_way(form, "Type it")
    form.get_by_label("Entries, one a line").fill(ROUND)
    record(form)
    status(form).to_have_text("Round 1 is recorded.")
    assert totals_of(club) == [26, 9]


def test_a_table_enters_only_the_final_score_and_can_take_it_back(form, club):
    choose_way(form, "Final score")
    fill_totals(form, Maria=105, Nikos=80)
    record(form)
    press(form, "Time is up")
    status(form).to_have_text("The final score is recorded.")
    assert club.matches.get(1).winner == "Maria"
    press(form, "Take back the final score")
    status(form).to_have_text("The final score was taken back.")
    expect(form.get_by_role("button", name="Record round 1")).to_be_visible()


def test_the_score_sheet_leads_back_to_the_form_and_can_be_read(form, club):
    club.scoring.round(ROUND)
    form.get_by_role("link", name="Score sheet").tap()
    form.wait_for_url("**/matches/1")
    sizes = "headings => headings.map(each => parseFloat(getComputedStyle(each).fontSize))"
    assert min(form.locator(".sheet th").evaluate_all(sizes)) >= 12
    form.get_by_role("link", name="Enter scores").tap()
    expect(form.get_by_role("button", name="Record round 2")).to_be_visible()


@pytest.mark.parametrize(("language", "colours"), [("en", "light"), ("el", "dark")])
def test_every_way_passes_axe_and_fits_with_large_text(browser, url, club, language, colours):
    [token] = club.tokens.for_matches([club.matches.new(*LONG).id])
    club.scoring.round(f"{LONG[0]}: 28 cards, 13 points")
    cut_off = """() => [...document.querySelectorAll("button, .option > span, .label")].filter(
        each => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 3
        ).map(each => each.textContent)"""
    with window(browser, color_scheme=colours, **PHONE) as page:
        page.goto(f"{url}/matches/1/enter?lang={language}#{token}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        page.locator("main[data-streaming] #other-ways").click()
        expect(page.locator(".other [name=way]").first).to_be_focused()
        for way in page.locator("[name=way]").all():
            if not way.is_visible():
                page.locator("#other-ways").click()
            way.check()
            page.locator("#record").click()
            assert (page.evaluate(cut_off), overflows(page)) == ([], False)
            assert accessibility_faults(page) == []


def test_a_tables_code_leads_to_whichever_match_is_there(phone, url, club, xeri, tmp_path):
    club.tournaments.new("Cup", "Ann", "Bob", "Cy", "Di", format="single", tables=1)
    xeri(f"print tables Cup --url {url} --out {tmp_path}/tables.html")
    phone.goto((tmp_path / "tables.html").as_uri())
    phone.get_by_role("link").tap()
    expect(phone.get_by_text("No match is at this table")).to_be_visible()
    club.tournaments.next("Cup")
    for first, second in (("Ann", "Di"), ("Bob", "Cy")):
        expect(phone.locator(".totals .who")).to_have_text([first, second])
        choose_way(phone, "Final score")
        fill_totals(phone, **{first: 160, second: 90})
        record(phone)
        phone.get_by_role("link", name="Next match at this table").tap()
    expect(phone.locator(".totals .who")).to_have_text(["Ann", "Bob"])
    assert "#" not in phone.url


def test_a_page_says_so_when_its_script_cannot_run(form):
    expect(form.locator("#no-script")).to_have_count(0)
    form.route("**/api.js", lambda route: route.fulfill(body="", content_type="text/plain"))
    form.reload()
    expect(form.get_by_text("nothing can be entered here")).to_be_visible()


@pytest.mark.parametrize("name", [".", ".."])
def test_a_tournament_named_like_a_folder_has_a_link_that_works(phone, url, club, name):
    club.tournaments.new(name, "Ann", "Bob", format="single")
    phone.goto(f"{url}/tournaments")
    phone.get_by_role("heading", name=name).tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    assert phone.request.get(phone.url.replace("/tour", "/api/tour")).json()["name"] == name


def test_three_play_pisti_by_totals_and_by_counting_all_but_one(phone, url, club):
    match = club.matches.new("Ann", "Bob", "Cem", rules="pisti")
    phone.goto(f"{url}/matches/1/enter#{club.tokens.for_matches([match.id])[0]}")
    fill_totals(phone, Ann=8, Bob=15, Cem=3)
    record(phone)
    status(phone).to_contain_text("Round 1")
    choose_way(phone, "Counts")
    for name, cards, points in (("Ann", 20, 5), ("Bob", 18, 5)):
        pile = phone.get_by_role("group", name=name)
        pile.get_by_role("textbox", name="Cards", exact=True).fill(str(cards))
        pile.get_by_role("textbox", name="Card points").fill(str(points))
    step_up(phone.get_by_role("group", name="Cem"), "Xeris")
    record(phone)
    status(phone).to_contain_text("Round 2")
    assert totals_of(club) == [16, 20, 16]
    choose_way(phone, "Tally")
    for name, cards, aces in (("Ann", 20, 2), ("Bob", 18, 0)):
        pile = phone.get_by_role("group", name=name)
        pile.get_by_role("textbox", name="Cards", exact=True).fill(str(cards))
        step_up(pile, "Aces", aces)
    record(phone)
    status(phone).to_contain_text("Round 3")
    assert totals_of(club) == [21, 20, 27]
    assert not overflows(phone)
