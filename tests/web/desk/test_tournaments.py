"""Whole events, from an empty club to the champion, with nothing but browsers."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scorekeeper.club.records.tokens import Role
from tests.web.browsers import PHONE, window
from tests.web.desk.visiting import (
    LAPTOP,
    check_page,
    confirm,
    enter_slip,
    field,
    press,
    sign_in,
    told,
    type_slip,
    wait_for_scripts,
)
from tests.web.serving import bearer, in_a_thread

FROM_A_CHAT = "1. Aces: Maria + Eleni\n2. Nikos & Kostas\n3. Anna + Ben\n4. Cy + Di"


def create(desk, name, shape, entrants, **options):
    desk.goto("/desk/new-tournament")
    field(desk, "Entrants").first.fill(entrants)
    desk.locator(f"#format-{shape}").check()
    for option, value in options.items():
        desk.locator(f"#option-{option}").fill(str(value))
    field(desk, "The tournament's name").fill(name)
    press(desk, "Create the tournament")
    desk.wait_for_url(f"**/tournaments/{name}")
    wait_for_scripts(desk)


def test_a_swiss_and_its_final_with_mistakes_an_assistant_and_a_restart(browser, club):
    with window(browser, **LAPTOP) as desk, window(browser, **PHONE) as helper:
        with in_a_thread(club) as url:
            sign_in(desk, url, club.tokens.for_organiser())
            press(desk, "New tournament")
            field(desk, "Entrants").first.fill(FROM_A_CHAT)
            desk.locator("#option-rounds").fill("2")
            desk.locator("#option-cut").fill("9")
            field(desk, "The tournament's name").fill("Cup 1/2")
            desk.reload()
            expect(desk.locator("#as-read li")).to_have_text(
                ["Aces Maria Eleni", "Nikos Kostas", "Anna Ben", "Cy Di"]
            )
            expect(desk.locator("#size-round-robin, #size-single").first).to_contain_text("3 mat")
            desk.locator("#option-cut").fill("2")
            expect(desk.locator("#plan")).to_contain_text("5 matches, about 1 h 30 min")
            check_page(desk)
            press(desk, "Create the tournament")

            expect(desk.locator("#entrants li")).to_have_count(4)
            press(desk, "Let people sign up")
            press(desk, "Open sign-ups")
            expect(desk.locator("#link")).to_be_visible()
            token = desk.locator("#link a").inner_text().partition("#")[2]
            press(desk, "Close")
            signing_up = {"data": {"entrant": "Eve+Fay"}, "headers": bearer(token)}
            assert helper.request.post(f"{url}/api/sign-ups", **signing_up).ok
            for name in ("Aces", "Nikos", "Anna"):
                desk.get_by_role("checkbox", name=name).check()
            press(desk, "Approve")
            desk.get_by_role("checkbox", name="Eve").check()
            expect(desk.locator("#first-draw")).to_contain_text("4 of 5 are here.")
            check_page(desk)
            press(desk, "Draw with those who are here")
            confirm(desk, "left out of the draw: Cy+Di.")

            type_slip(desk, 1, 54, 120)
            expect(desk.locator("#refusal")).to_contain_text("151")
            expect(desk.locator("[aria-invalid]").first).to_have_value("54")
            check_page(desk)
            desk.keyboard.type("154\n\n")
            told(desk, "Table 1 is recorded: Aces – Anna+Ben, 154–120.")
            sign_in(helper, url, club.tokens.invite(Role.ASSISTANT, "Zoe"))
            press(helper, "Enter results")
            expect(helper.locator(".tabs a")).to_have_text(["Tables", "Standings"])
            check_page(helper)
            helper.locator("#slip-table").tap()
            enter_slip(helper, 2, 99, 160)
            press(desk, "Draw round 2")
            expect(helper.locator("#tables .tile")).to_have_count(2)
            expect(desk.locator("#tables .tile")).to_have_count(2)

        type_slip(desk, 1, 170, 80)
        expect(desk.locator("#retrying")).to_be_visible()
        with in_a_thread(club, port=urlsplit(url).port):
            told(desk, "Table 1 is recorded")
            expect(helper.locator("#tables .tile")).to_have_count(1)
            helper.locator("#tables .tile").click()
            press(helper, "Someone did not come")
            helper.get_by_role("checkbox", name="Anna").check()
            press(helper, "Record the walkover")
            press(desk, "Draw the knockout")
            enter_slip(desk, 1, 100, 151)
            expect(helper.locator(".champion")).to_be_visible()
            champion = desk.locator(".champion b").inner_text()
            check_page(desk)
    cup = club.tournaments.show("Cup 1/2")
    assert champion == cup.label(cup.winner) != "Aces"
    assert len(club.matches.list()) == 5
    assert sum("Zoe" in (change.author or "") for change in club.matches.log()) == 2


def test_a_correction_says_what_it_voids_and_waits(desk, club):
    create(desk, "Cup", "single", "Ann\nBo\nCy\nDi")
    press(desk, "Make the draw")
    for table, scores in ((1, (160, 90)), (2, (90, 160)), (1, (160, 90))):
        enter_slip(desk, table, *scores)
    expect(desk.locator(".champion b")).to_have_text("Ann")
    desk.locator("#match-1").click()
    field(desk, "Ann").fill("90")
    field(desk, "Di").fill("160")
    press(desk, "Correct")
    expect(desk.locator("#refusal")).to_contain_text("Ann – Cy")
    assert club.tournaments.show("Cup").winner == "Ann"
    press(desk, "Void them and go on")
    told(desk, "Replaced")
    press(desk, "Cup")
    enter_slip(desk, 1, 160, 90)
    expect(desk.locator(".champion b")).to_have_text("Di")


@pytest.mark.parametrize(("shape", "scores"), [("melee", (160, 90)), ("tables", (3, 0, 1, 2))])
def test_formats_whose_sides_are_not_the_entrants(desk, club, shape, scores):
    create(desk, "Cup", shape, "Ann\nBo\nCy\nDi", rounds=1)
    press(desk, "Make the draw")
    enter_slip(desk, 1, *scores)
    expect(desk.locator(".champion")).to_be_visible()
    with desk.expect_download() as download:
        press(desk, "Download a backup")
    assert download.value.suggested_filename.endswith(".backup")
    [match] = club.matches.list()
    assert tuple(side.total for side in match.sides) == scores


def test_an_event_is_changed_while_it_runs(desk, club, tmp_path):
    def do(task, button, **choices):
        press(desk, task)
        for name, value in choices.items():
            desk.locator(".task", has_text=task).locator(f"[name={name}]").select_option(value)
        press(desk, button)

    create(desk, "Cup", "swiss", "")
    (listed := tmp_path / "list.csv").write_text("Name,Seed\nBo,2\nAnn,1\nCy,3\nDi,4\nEd,5\n")
    desk.locator("[type=file]").set_input_files(listed)
    expect(desk.locator("#as-read li")).to_have_text(["Ann", "Bo", "Cy", "Di", "Ed"])
    press(desk, "Add")
    press(desk, "Make the draw")
    press(desk, "Print slips")
    expect(desk.frame_locator("#paper").locator("h1")).to_have_text(["Cup", "Cup"])
    expect(desk.frame_locator("#paper").locator("h1").first).to_have_attribute(
        "style", re.compile("mm")
    )
    press(desk, "Entrants")
    do("Swap two places in the draw", "Swap", first="Ann", second="Bo")
    told(desk, "Ann and Bo have changed places.")
    press(desk, "Add a late arrival")
    desk.locator("#entrant-list").fill("Flo")
    field(desk, "Play now").check()
    press(desk, "Add")
    told(desk, "Now at table 3")
    do("Pair two for the next round", "Pair them", first="Ann", second="Flo")
    told(desk, "Ann will play Flo in the next round.")
    do("Let someone sit out the next round", "Give the bye", entrant="Cy", points="0.5")
    told(desk, "Cy will sit out the next round.")
    do("Someone leaves", "Withdraw", entrant="Ed")
    confirm(desk, "Withdraw Ed? They lose every match")
    expect(desk.locator("#entrant-Ed")).to_contain_text("withdrew")
    check_page(desk)
    press(desk, "Settings")
    field(desk, "The tournament's name").fill("Plate")
    field(desk, "Minutes a match").fill("20")
    press(desk, "Save")
    expect(desk.locator("h1")).to_have_text("Plate")
    expect(desk.locator("#tables .clock").first).to_contain_text(":")
    press(desk, "Settings")
    press(desk, "Delete the tournament")
    desk.get_by_role("button", name="Delete the tournament").click()
    confirm(desk, "Its 1 result will no longer count.")
    press(desk, "Restore")
    expect(desk.locator("main")).to_contain_text("Plate")


def test_what_is_typed_outlasts_updates_but_never_moves_to_another_match(desk, club, web):
    club.tournaments.new("Cup", *"ABCDEFGH", format="single", tables=2)
    club.tournaments.next("Cup")
    desk.goto("/desk/tournaments/Cup")
    expect(desk.locator("main[data-streaming]")).to_be_visible()
    desk.keyboard.type("2 15")
    club.scoring.result(160, 90, table=1)
    expect(desk.locator("#latest .tile")).to_have_count(1)
    desk.keyboard.type("4")
    expect(desk.locator("#slip-2 input").first).to_have_value("154")
    club.scoring.result(160, 90, table=2)
    expect(desk.locator("#latest .tile")).to_have_count(2)
    expect(desk.locator("#slip-4 input").first).to_have_value("")


def test_the_sample_evening_on_a_phone_in_greek_and_in_the_dark(browser, club, url):
    with window(browser, base_url=url, color_scheme="dark", **PHONE) as phone:
        sign_in(phone, url, club.tokens.for_organiser())
        press(phone, "ΕΛ")
        expect(phone.locator("html")).to_have_attribute("lang", "el")
        press(phone, "Δοκιμαστική βραδιά")
        expect(phone.locator("#tables .tile")).to_have_count(4)
        here = phone.url
        for address in (f"{here}?tab=standings", f"{here}?tab=settings", "/desk/matches/5", here):
            phone.goto(address)
            check_page(phone)
        own = club.matches.new("Maria", "Nikos")
        phone.locator("#sample button").click()
        confirm(phone, "Να διαγραφεί")
        expect(phone.locator("#friendlies .tile")).to_have_count(1)
    assert club.live.player_names() == ["Maria", "Nikos"]
    assert (club.tournaments.list(), club.matches.list()) == ([], [own])


def test_stages_a_tie_and_the_clock_are_all_set_from_the_desk(desk, club):
    desk.goto("/desk/new-tournament")
    field(desk, "Entrants").first.fill("Ann\nBo\nCy\nDi")
    press(desk, "More options")
    for option, value in {"rounds": 3, "cut": 2, "first_table": 7, "final_best_of": 3}.items():
        desk.locator(f"#option-{option}").fill(str(value))
    desk.locator("#option-consolation").check()
    field(desk, "Pairing").last.select_option("ladder")
    field(desk, "Rank by").select_option("points")
    field(desk, "The tournament's name").fill("Cup")
    press(desk, "Create the tournament")
    press(desk, "Make the draw")
    expect(desk.locator("#tables .who")).to_have_text(["Ann", "Bo", "Cy", "Di"])
    club.scoring.round(26, 9, table=7)
    club.scoring.round(26, 9, table=8)
    press(desk, "Time is up")
    confirm(desk, "End every match")
    expect(desk.locator("#due")).to_contain_text("Draw round 2")

    press(desk, "Settings")
    desk.locator("#option-rounds").fill("1")
    press(desk, "Save")
    expect(desk.locator("#due")).to_contain_text("Draw the knockout")
    desk.locator(".tabs").get_by_text("Standings").click()
    expect(desk.locator("#settling")).to_contain_text("Level: Ann and Cy.")
    for place, name in enumerate(("Cy", "Ann")):
        desk.locator("#settling select").nth(place).select_option(name)
    press(desk, "Save this order")
    expect(desk.locator("#overview .ranking .name a").first).to_have_text("Cy")

    press(desk, "Tables")
    press(desk, "Draw the knockout")
    enter_slip(desk, 7, 160, 90)
    final = desk.locator("#tables .tile", has_text="Cy leads 1–0")
    final.click()
    press(desk, "Someone did not come")
    desk.get_by_role("checkbox", name="Cy").check()
    field(desk, "They lose the whole series").check()
    press(desk, "Record the walkover")
    expect(desk.locator("#tables-heading")).to_contain_text("Consolation")
    enter_slip(desk, 8, 90, 160)
    expect(desk.locator(".champion b")).to_have_text("Ann")
    assert [row.name for row in club.tournaments.show("Cup").ranks] == ["Ann", "Cy", "Di", "Bo"]
