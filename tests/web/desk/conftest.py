import pytest

from tests.web.browsers import window
from tests.web.desk.visiting import LAPTOP, sign_in


@pytest.fixture
def desk(browser, club, url):
    """The organiser's laptop, signed in."""
    with window(browser, base_url=url, **LAPTOP) as page:
        sign_in(page, url, club.tokens.for_organiser())
        yield page
