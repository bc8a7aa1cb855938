import httpx
import pytest

from tests.pages.chromium import chromium
from tests.web.browsers import PHONE, TV, window
from tests.web.serving import in_a_thread


def pytest_collection_modifyitems(items):
    """A real browser's timing varies on a busy machine, so a test that uses one gets two tries."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture
def url(club):
    with in_a_thread(club) as address:
        yield address


@pytest.fixture
def web(url):
    with httpx.Client(base_url=url, timeout=20, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser):
    with window(browser, **PHONE) as page:
        yield page


@pytest.fixture
def other_phone(browser):
    with window(browser, **PHONE) as page:
        yield page


@pytest.fixture
def tv(browser):
    with window(browser, **TV) as page:
        yield page


@pytest.fixture
def token(club):
    """For match 1, which is open between Maria and Nikos."""
    return club.tokens.for_matches([club.matches.new("Maria", "Nikos").id])[0]
