"""What goes wrong in an evening: absent pairs, short matches and slips that were misread."""

import pytest
from playwright.sync_api import expect

from tests.web.desk.visiting import check_page, enter_slip, field, press, told, type_slip


@pytest.fixture
def swiss(club):
    """Ann plays Cy at table 1, and Bo plays Di at table 2."""
    club.tournaments.new("Cup", "Ann", "Bo", "Cy", "Di", format="swiss", rounds=2)
    club.tournaments.next("Cup")


def totals(club):
    return [side.total for side in club.matches.get(1).sides]


def test_whoever_did_not_come_can_be_withdrawn_before_the_next_draw(desk, club, swiss):
    club.scoring.walkover("Cy")
    desk.goto("/desk/tournaments/Cup")
    enter_slip(desk, 2, 160, 90)
    expect(desk.locator(".absentee p")).to_contain_text(["still in the tournament: Cy."])
    expect(desk.locator("#notices a")).to_have_count(0)
    check_page(desk)
    press(desk, "Withdraw")
    expect(desk.locator(".absentee")).to_have_count(0)
    press(desk, "Draw round 2")
    expect(desk.locator("#tables .tile")).to_have_count(1)
    assert [row.name for row in club.tournaments.show("Cup").ranks if row.withdrawn] == ["Cy"]


def test_a_score_short_of_the_target_is_confirmed_from_the_keyboard(desk, club, swiss):
    desk.goto("/desk/tournaments/Cup")
    expect(desk.locator("#slip-title")).to_contain_text("to 151")
    type_slip(desk, 1, 104, 67)
    expect(desk.locator("#refusal")).to_be_visible()
    desk.keyboard.type("\n\n")
    expect(desk.get_by_role("button", name="Record this score")).to_be_focused()
    assert club.matches.get(1).is_open
    desk.keyboard.press("Enter")
    told(desk, "104–67")


def test_a_refused_slip_whose_last_score_is_retyped_is_sent_again(desk, swiss):
    desk.goto("/desk/tournaments/Cup")
    type_slip(desk, 1, 104, 67)
    expect(desk.locator("#refusal")).to_be_visible()
    desk.keyboard.type("\n167\n")
    told(desk, "104–167")


def test_the_field_with_the_cursor_shows_the_corrected_score(desk, club, swiss):
    club.scoring.result(155, 120, table=1)
    desk.goto("/desk/matches/1")
    field(desk, "Cy").fill("130")
    desk.keyboard.press("Enter")
    told(desk, "Replaced")
    expect(desk.locator("#fix-end")).not_to_have_attribute("aria-busy", "true")
    expect(field(desk, "Cy")).to_have_value("130")


@pytest.mark.parametrize(("scores", "stopped"), [([155, 120], False), ([104, 67], True)])
def test_a_slip_the_wrong_way_round_is_swapped_a_round_later(desk, club, swiss, scores, stopped):
    club.scoring.result(*scores, table=1, stopped=stopped)
    club.scoring.result(160, 90, table=2)
    desk.goto("/desk/tournaments/Cup")
    press(desk, "All results")
    desk.locator("#match-1").click()
    expect(desk.locator("#sheet")).not_to_contain_text("already drawn")
    club.tournaments.next("Cup")
    expect(desk.locator("#sheet")).to_contain_text("Round 2 is already drawn")
    check_page(desk)
    press(desk, "Swap the scores")
    expect(field(desk, "Ann")).to_have_value(str(scores[1]))
    assert totals(club) == scores[::-1]
