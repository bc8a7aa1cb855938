from playwright.sync_api import expect

from tests.web.desk.visiting import (
    check_page,
    confirm,
    field,
    press,
    told,
    type_across,
    wait_for_scripts,
)


def totals(desk):
    return desk.locator(".totals strong")


def choose(desk, table):
    desk.wait_for_url("**/new-match")
    wait_for_scripts(desk)
    desk.get_by_text(table).click()


def test_a_match_from_its_first_round_to_a_rematch(desk, club):
    press(desk, "New match")
    choose(desk, "Two pairs")
    field(desk, "Player 1").first.focus()
    type_across(desk, "Maria", "Eleni", "Nikos", "Kostas")
    check_page(desk)
    press(desk, "Start the match")
    desk.wait_for_url("**/matches/*")
    wait_for_scripts(desk)

    first, second = (desk.locator("#round [data-prefix]").nth(seat) for seat in (0, 1))
    first.fill("4 cards, 2 points, 1 xeri")
    first.press("Enter")
    expect(first).to_have_attribute("aria-invalid", "true")
    expect(first).to_have_value("4 cards, 2 points, 1 xeri")
    desk.keyboard.type("28 cards, 13 points, 1 xeri\n")
    expect(totals(desk)).to_have_text(["26", "9"])
    expect(first).to_have_value("")
    expect(first).to_be_focused()
    type_across(desk, "7", "38\n")
    expect(totals(desk)).to_have_text(["33", "47"])
    expect(second).to_have_value("")

    desk.locator("#line-1 summary").click()
    wrong = desk.locator("#fix-1 [data-prefix]").first
    expect(wrong).to_have_value("28 cards, 13 points, 1 xeri")
    wrong.fill("28 cards, 12 points, 1 xeri")
    press(desk, "Correct")
    expect(totals(desk)).to_have_text(["32", "48"])
    press(desk, "Penalty or bonus")
    field(desk, "Side").select_option("Nikos+Kostas")
    field(desk, "Points").fill("-10")
    press(desk, "Add it to the sheet")
    expect(totals(desk)).to_have_text(["32", "38"])
    press(desk, "Remove")
    confirm(desk, "Round 1: remove")
    expect(totals(desk)).to_have_text(["7", "28"])
    check_page(desk)

    press(desk, "Time is up")
    press(desk, "End the match now")
    expect(desk.locator(".state")).to_contain_text("wins: Nikos+Kostas 28, Maria+Eleni 7.")
    press(desk, "Rematch")
    expect(totals(desk)).to_have_text(["0", "0"])
    press(desk, "Phone link")
    expect(desk.locator("#link a")).to_contain_text("/matches/2/enter#")
    desk.keyboard.press("Escape")
    press(desk, "Date, undo, print and delete")
    press(desk, "Delete the match")
    confirm(desk, "Delete the match")
    told(desk, "Deleted match 2.")
    assert len(club.matches.list()) == 1
    press(desk, "Restore")
    expect(desk.locator("#match-2")).to_be_visible()
    check_page(desk)


def test_last_card_with_people_coming_and_going(desk, club):
    club.matches.new("Anna", "Ben")
    press(desk, "New match")
    choose(desk, "Three or more")
    press(desk, "Anna")
    press(desk, "Ben")
    field(desk, "Player 3").fill("Cy")
    field(desk, "Game").select_option("lastcard-points")
    press(desk, "Start the match")
    desk.wait_for_url("**/matches/*")
    wait_for_scripts(desk)
    field(desk, "Anna").focus()
    type_across(desk, "out", "Kh 3s", "27\n")
    expect(totals(desk)).to_have_text(["0", "13", "27"])
    press(desk, "Someone joins or leaves")
    field(desk, "Who joins").fill("Di")
    press(desk, "Join the table")
    expect(totals(desk)).to_have_text(["0", "13", "27", "27"])
    field(desk, "Who leaves").select_option("Ben")
    press(desk, "Leave the table")
    expect(desk.locator("#round .field > span")).to_have_text(["Anna", "Cy", "Di"])
    press(desk, "Only the winner is known")
    desk.get_by_role("radio", name="Cy").check()
    press(desk, "Record the winner")
    told(desk, "The winner is recorded.")
    assert club.matches.get(2).winner == "Cy"


def test_a_refusal_marks_the_fields_that_it_is_about(desk, club):
    def refuse(button, words, *values):
        press(desk, button)
        expect(desk.locator("#refusal")).to_contain_text(words)
        marked = desk.locator("[aria-invalid]")
        assert marked.evaluate_all("all => all.map((each) => each.value)") == list(values)

    desk.goto("/desk/new-match")
    field(desk, "Player 1").fill("Al")
    field(desk, "Player 2").fill("Al")
    refuse("Start the match", "cannot take part twice", "Al", "Al")
    field(desk, "Player 2").fill("Bo")
    press(desk, "More options")
    field(desk, "First dealer").fill("Zed")
    refuse("Start the match", "not at this table", "Zed")

    desk.goto(f"/desk/matches/{club.matches.new('Al', 'Bo').id}")
    refuse("Record", "Fill in what a side scored.", "", "")
    type_across(desk, "26", "lots")
    refuse("Record", "lots", "lots")
    desk.keyboard.type("8")
    refuse("Record", "26 and 8", "26")
    press(desk, "Someone did not come")
    refuse("Record the walkover", "Tick whoever did not come.", "Al", "Bo")
