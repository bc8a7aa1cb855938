"""The logo and the printouts, from the desk."""

from playwright.sync_api import expect

from tests.pages.documents import play
from tests.pictures import png
from tests.web.desk.visiting import check_page, field, press


def test_an_uploaded_logo_is_on_the_poster_that_the_desk_prints(club, desk):
    play(club, "AB", format="single")
    desk.goto("/desk/club/settings")
    desk.wait_for_selector("main[data-streaming]")
    field(desk, "PNG or JPEG").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": png()}
    )
    press(desk, "Use this picture")
    expect(desk.get_by_alt_text("Logo")).to_be_visible()
    check_page(desk)
    desk.goto("/desk/club/print")
    desk.wait_for_selector("main[data-streaming]")
    press(desk, "Poster")
    poster = desk.frame_locator("iframe").locator(".poster")
    expect(poster).to_have_css("background-color", "rgb(12, 53, 36)")
    expect(poster.locator("img")).to_have_attribute("src", club.settings.logo())
