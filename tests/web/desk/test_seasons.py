"""A season at the desk, in a real browser."""

from playwright.sync_api import expect

from scorekeeper.resources import DATA
from tests.web.desk.visiting import check_page, confirm, field, press, told


def table(club, name="Winter"):
    return [(row.name, row.points) for row in club.seasons.standings(name).rows]


def test_a_season_is_started_filled_and_changed(desk, club):
    desk.goto("/desk/club/seasons")
    field(desk, "The season's name").fill("Winter")
    field(desk, "Points by place").fill("4, 10")
    press(desk, "Start the season")
    expect(field(desk, "Points by place")).to_have_attribute("aria-invalid", "true")
    field(desk, "Points by place").fill("10, 6, 4")
    press(desk, "Start the season")

    press(desk, "Type the placings of a past night")
    field(desk, "The night's name").fill("September")
    field(desk, "Placings").fill("Maria\n\n2. Nikos\n2. <b>Eleni</b>\n")
    press(desk, "Add the night")
    told(desk, "3 placings")
    assert table(club) == [("Maria", 10), ("<b>Eleni</b>", 5), ("Nikos", 5)]
    expect(desk.locator(".season-table tbody .name").nth(1)).to_have_text("<b>Eleni</b>")

    press(desk, "Take a night out")
    press(desk, "Take it out")
    confirm(desk, "Take this night out")
    told(desk, "no longer a night")
    press(desk, "Read past nights from a spreadsheet")
    desk.locator("[type=file]").set_input_files(DATA / "examples/placings.csv")
    desk.locator("#past-nights button").click()
    expect(desk.locator(".season-nights tbody tr")).to_have_count(3)
    check_page(desk)

    press(desk, "Change the name or the points")
    field(desk, "The season's name").fill("Cold/Winter")
    field(desk, "Nights that count").fill("1")
    press(desk, "Save")
    expect(desk.locator("h1")).to_have_text("Cold/Winter")
    assert table(club, "Cold/Winter")[-1] == ("Kostas", 6)


def test_a_night_and_a_final_are_set_up_from_the_season(desk, club):
    club.seasons.new("Winter")
    club.seasons.night("Winter", "September", "Nikos", "Maria", "Eleni")
    desk.goto("/desk/club/seasons/Winter")
    press(desk, "Play a final of the best")
    field(desk, "How many play").fill("2")
    press(desk, "Set up the final")
    expect(desk.locator("#entrant-list")).to_have_value("Nikos\nMaria")

    desk.goto("/desk/club/seasons/Winter")
    press(desk, "Play a new night")
    desk.locator("#entrant-list").fill("Maria\nNikos\nEleni\nKostas")
    field(desk, "The tournament's name").fill("October")
    press(desk, "Create the tournament")
    expect(desk.locator("h1")).to_have_text("October")
    assert [each.name for each in club.seasons.standings("Winter").nights] == [
        "September",
        "October",
    ]
