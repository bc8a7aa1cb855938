"""Release 1.0.0 wrote the files in promises/printed_slips/, and they never change.

``links.txt`` has the addresses in the QR codes of a sample cup's two slips. The second was revoked.
"""

import shutil
from pathlib import Path

import pytest

from tests.web.phones import fill_totals, record, status, totals_of
from tests.web.serving import bearer, refused

PRINTED = Path(__file__).parents[1] / "promises/printed_slips"
LINK, REVOKED_LINK = (PRINTED / "links.txt").read_text(encoding="utf-8").split()


@pytest.fixture
def location(tmp_path):
    return shutil.copy(PRINTED / "club.db", tmp_path)


def test_a_slip_still_leads_to_a_form_that_records(phone, url, club):
    phone.goto(url + LINK)
    fill_totals(phone, Maria=26, Nikos=9)
    record(phone)
    status(phone).to_contain_text("Deal 1 is recorded")
    assert totals_of(club) == [26, 9]


def test_a_slip_allows_no_more_than_it_did(web):
    token, revoked = (bearer(link.partition("#")[2]) for link in (LINK, REVOKED_LINK))
    entries = {"entries": [26, 9]}
    refused(web.post("/api/matches/2/rounds", json=entries, headers=token), 403, "forbidden")
    refused(web.get("/api/backup", headers=token), 403, "forbidden")
    refused(web.post("/api/matches/2/rounds", json=entries, headers=revoked), 401, "unauthorized")
