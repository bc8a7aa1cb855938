"""Takes the pictures of the desk that the docs show: `make pictures`. It needs Chromium."""

import tempfile
from importlib import import_module
from io import BytesIO
from pathlib import Path

from playwright.sync_api import Browser, Page

from scorekeeper.club import Club
from scorekeeper.i18n import using_language
from tests.pages.chromium import chromium
from tests.web.browsers import PHONE, window
from tests.web.desk.visiting import sign_in
from tests.web.serving import in_a_thread

FOLDER = Path(__file__).parent.parent / "docs/pictures"

_LAPTOP = {"viewport": {"width": 1100, "height": 740}}
_PASTED = """\
1. Aces: Alpha + Beta
2. Kings: Gamma + Delta
3. Queens: Epsilon + Zeta
4. Jacks: Eta + Theta
5. Tens: Iota + Kappa
6. Nines: Lambda + Mu"""


def _new_tournament(page: Page) -> None:
    page.goto("/desk/new-tournament")
    page.locator("#entrant-list").fill(_PASTED)
    page.locator("#as-read li").first.wait_for()
    page.set_viewport_size({"width": 1100, "height": 955})


def _tables(page: Page) -> None:
    page.goto("/desk")
    page.locator("main[data-streaming] .starts button").click()
    page.locator("main[data-streaming] #slip-table").wait_for()


def _save(png: bytes, file: Path) -> None:
    """Save a picture with a palette, which makes its file much smaller."""
    image = import_module("PIL.Image")  # Only `make pictures` installs it.
    picture = image.open(BytesIO(png)).convert("RGB")
    picture.quantize(method=image.Quantize.FASTOCTREE).save(file, optimize=True)


def _take(browser: Browser, folder: str, name: str, language: str, **options: object) -> None:
    with (
        using_language(language),
        Club(Path(folder, f"{name}.db")) as club,
        in_a_thread(club, language) as url,
        window(browser, base_url=url, **options) as page,
    ):
        sign_in(page, url, club.tokens.for_organiser())
        (_new_tournament if name == "new-tournament" else _tables)(page)
        if name == "tables":
            page.keyboard.type("2 154 12")
        _save(page.screenshot(), FOLDER / f"{name}.png")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        _take(browser, folder, "new-tournament", "en", **_LAPTOP)
        _take(browser, folder, "tables", "en", **_LAPTOP)
        _take(browser, folder, "phone", "el", color_scheme="dark", **PHONE)


if __name__ == "__main__":
    main()
