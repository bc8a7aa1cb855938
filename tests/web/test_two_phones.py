"""Two phones at one table, each in a browser profile of its own."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.phones import fill_totals, press, record, status, totals_of


@pytest.fixture
def phones(phone, other_phone, url, token):
    for each in (phone, other_phone):
        each.clock.install()
        each.goto(f"{url}/matches/1/enter#{token}")
    return phone, other_phone


def enter(phone, number, maria=26, nikos=9):
    fill_totals(phone, Maria=maria, Nikos=nikos)
    press(phone, f"Record round {number}")
    status(phone).to_have_text(f"Round {number} is recorded.")


def question(phone):
    return expect(phone.get_by_role("alertdialog"))


def cut_off_updates(phone):
    phone.route(re.compile(r"seen="), lambda route: route.abort())
    phone.reload()


def test_a_round_begun_just_after_the_other_phones_is_asked_about(phones, club):
    a, b = phones
    enter(a, 1)
    expect(b.locator("#last")).to_contain_text(
        "Someone else just entered round 1", use_inner_text=True
    )
    fill_totals(b, Maria=25, Nikos=10)
    press(b, "Record round 2")
    question(b).to_contain_text("round 1: Maria 26, Nikos 9. Is yours a new round?")
    press(b, "No, it is the same one")
    expect(b.get_by_role("textbox", name="Maria")).to_have_value("")
    assert totals_of(club) == [26, 9]

    fill_totals(b, Maria=5, Nikos=20)
    record(b)
    press(b, "Yes, record round 2")
    status(b).to_have_text("Round 2 is recorded.")
    enter(b, 3)  # A phone is not asked about its own round.


def test_a_phone_that_missed_the_other_phones_round_is_asked_too(phones, club):
    a, b = phones
    cut_off_updates(b)
    enter(a, 1)
    fill_totals(b, Maria=26, Nikos=9)
    press(b, "Record round 1")
    question(b).to_contain_text("Maria 26, Nikos 9")
    assert totals_of(club) == [26, 9]


def test_the_same_score_is_asked_about_however_late_it_comes(phones):
    a, b = phones
    enter(a, 1)
    b.clock.fast_forward("10:00")
    expect(b.locator("#record")).to_have_text("Record round 2")
    fill_totals(b, Maria=26, Nikos=9)
    record(b)
    question(b).to_be_visible()


def test_last_card_declares_no_false_winner(phone, other_phone, url, club):
    club.matches.new("Anna", "Ben", "Cy", rules="lastcard-points", target=20)
    [token] = club.tokens.for_matches([1])
    for each in (phone, other_phone):
        each.goto(f"{url}/matches/1/enter#{token}")
        each.get_by_role("group", name="Anna").get_by_label("Out").tap()
        each.get_by_role("group", name="Ben").get_by_label("Points left").fill("13")
        each.get_by_role("group", name="Cy").get_by_label("Points left").fill("7")
        record(each)
        expect(each.locator("#last")).to_contain_text("Anna 0, Ben 13, Cy 7")
    question(other_phone).to_be_visible()
    assert (totals_of(club), club.matches.get(1).winner) == ([0, 13, 7], None)


def test_a_double_tap_records_once_and_shows_no_fault(phones, club):
    a, b = phones
    fill_totals(a, Maria=26, Nikos=9)
    a.locator("#record").dblclick()
    status(a).to_have_text("Round 1 is recorded.")
    record(a)
    expect(a.get_by_role("alert")).to_be_hidden()
    status(a).to_have_text("Round 1 is recorded.")

    expect(b.locator("#record")).to_have_text("Record round 2")
    fill_totals(b, Maria=26, Nikos=9)
    b.locator("#record").dblclick()
    question(b).to_be_visible()
    assert totals_of(club) == [26, 9]


def test_a_form_left_half_filled_takes_the_next_round(phones, club):
    a, b = phones
    fill_totals(b, Maria=2)
    enter(a, 1)
    expect(b.locator(".totals strong")).to_have_text(["26", "9"])
    expect(b.get_by_role("textbox", name="Maria")).to_have_value("2")
    b.clock.fast_forward("05:00")
    enter(b, 2, maria=5, nikos=20)
    assert totals_of(club) == [31, 29]


def test_a_late_take_back_spares_the_round_that_was_corrected_meanwhile(phones, club):
    a, b = phones
    enter(a, 1)
    cut_off_updates(b)
    press(a, "Take back round 1")
    status(a).to_have_text("Round 1 was taken back.")
    enter(a, 1, maria=9, nikos=26)
    press(b, "Take back round 1")
    status(b).to_contain_text("nothing was taken back")
    expect(b.locator("#last")).to_contain_text("Maria 9, Nikos 26")
    assert totals_of(club) == [9, 26]


def test_recorded_goes_when_the_other_phone_takes_the_round_back(phones):
    a, b = phones
    enter(a, 1)
    press(b, "Take back round 1")
    expect(a.locator(".totals strong")).to_have_text(["0", "0"])
    status(a).to_be_empty()


def test_what_was_typed_survives_a_reload_going_back_and_the_language_switch(phones):
    a, b = phones
    fill_totals(a, Maria=26)
    for leave in (
        a.reload,
        lambda: (a.get_by_role("link", name="Board").tap(), a.wait_for_url("**/"), a.go_back()),
        lambda: (a.get_by_role("link", name="ΕΛ").tap(), a.wait_for_url("**lang=el")),
    ):
        leave()
        expect(a.get_by_role("textbox", name="Maria")).to_have_value("26")
    expect(b.get_by_role("textbox", name="Maria")).to_have_value("")


@pytest.mark.parametrize("arrived", [False, True])
def test_a_round_that_waits_to_be_resent_survives_the_language_switch(phones, club, arrived):
    a, b = phones
    a.route("**/rounds", lambda route: (arrived and route.fetch(), route.abort()))
    fill_totals(a, Maria=26, Nikos=9)
    record(a)
    status(a).to_contain_text("Trying again")
    a.get_by_role("link", name="ΕΛ").tap()
    status(a).to_contain_text("σύνδεση")
    a.unroute("**/rounds")
    status(a).to_have_class("done")
    expect(b.locator(".totals strong")).to_have_text(["26", "9"])
    assert totals_of(club) == [26, 9]
