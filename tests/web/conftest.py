import httpx
import pytest

from tests.web.serving import in_a_thread


@pytest.fixture
def web(club):
    with (
        in_a_thread(club) as url,
        httpx.Client(base_url=url, timeout=20, trust_env=False) as client,
    ):
        yield client


@pytest.fixture
def token(club):
    """For match 1, which is open between Maria and Nikos."""
    return club.tokens.for_matches([club.matches.new("Maria", "Nikos").id])[0]
