"""What a person does at the desk, for the browser tests."""

from playwright.sync_api import expect

from tests.web.browsers import accessibility_faults, overflows

LAPTOP = {"viewport": {"width": 1280, "height": 800}}


def sign_in(page, url, token):
    page.goto(f"{url}/desk#{token}")
    expect(page.locator("body:not([data-role='']) main[data-streaming]")).to_be_visible()


def ready(page):
    """Find the page once its scripts run. One that is about to be left does not count."""
    return page.locator("body:has(main[data-streaming]:not([aria-busy]))")


def wait_for_scripts(page):
    ready(page).wait_for()


def press(page, name):
    """Press the one visible button, link or fold that has these words."""
    controls, words = ready(page).locator("button, a, summary"), page.get_by_text(name, exact=True)
    controls.and_(words).or_(controls.filter(has=words)).filter(visible=True).click()


def confirm(page, question):
    """Say yes to a question, which must have these words in it."""
    expect(page.locator("#question")).to_contain_text(question)
    page.locator("#question [value=yes]").click()


def check_page(page):
    """Hold the page as it is now to axe-core, and to the width of its window."""
    assert accessibility_faults(page) == [], page.url
    assert not overflows(page), page.url


def field(page, label):
    return ready(page).get_by_label(label).filter(visible=True)


def type_across(page, *texts):
    """Type into the field that has the cursor, and into those that Tab leads to."""
    for index, text in enumerate(texts):
        if index:
            page.keyboard.press("Tab")
        page.keyboard.type(text)


def type_slip(page, table, *scores):
    """Type a slip as the organiser does, with no use of the mouse."""
    expect(page.locator("#slip-table")).to_be_focused()
    page.keyboard.type("".join(f"{figure}\n" for figure in (table, *scores)))


def enter_slip(page, table, *scores):
    """Type a slip that is right, and wait until its match has left the table."""
    match = page.locator(f"[data-slip='{table}']").get_attribute("id")
    type_slip(page, table, *scores)
    expect(page.locator(f"#{match}")).to_have_count(0)


def told(page, words):
    expect(page.locator("#notices")).to_contain_text(words)
