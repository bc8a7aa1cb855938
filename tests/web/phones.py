"""What a player does on the form for rounds."""

from playwright.sync_api import expect


def press(phone, button):
    phone.get_by_role("button", name=button).tap()


def record(phone):
    phone.locator("#record").tap()


def choose_way(phone, way):
    choice = phone.get_by_role("radio", name=way, exact=True)
    if not choice.is_visible():
        press(phone, "More…")
    choice.check()


def fill_totals(phone, **totals):
    for name, total in totals.items():
        phone.get_by_role("textbox", name=name).fill(str(total))


def status(phone):
    return expect(phone.locator("#status"))


def problem(phone):
    return expect(phone.get_by_role("alert"))


def totals_of(club):
    return [side.total for side in club.matches.get(1).sides]
