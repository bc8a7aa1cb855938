"""Printouts, texts and the static site through the service."""

from contextlib import closing
from functools import partial
from io import BytesIO
from zipfile import ZipFile

import pytest

from scorekeeper.errors import NotFound
from scorekeeper.views import printouts
from scorekeeper.web.worker_process import WorkerProcess
from tests.pages.documents import Pdf, needs_pdf, play, start
from tests.pictures import png
from tests.web.browsers import accessibility_faults, overflows
from tests.web.serving import bearer


@pytest.fixture
def organiser(club):
    return bearer(club.tokens.for_organiser())


@needs_pdf
@pytest.mark.parametrize(
    "path",
    [
        "standings",
        "match/1",
        "player/Νίκος",
        "tournament/A%2FB",
        "poster/A%2FB",
        "diplomas/A%2FB",
        "pairings/Cup",
    ],
)
def test_each_printout_is_a_page_or_a_pdf(club, web, path):
    play(club, ["Νίκος", "Bo"], "A/B", format="single")
    start(club, ["Νίκος", "Bo"], format="single")
    page = web.get(f"/api/print/{path}")
    assert "style-src 'self' 'unsafe-inline';" in page.headers["content-security-policy"]
    assert "Νίκος" in page.text
    pdf = web.get(f"/api/print/{path}?format=pdf&paper=letter")
    assert pdf.headers["content-type"] == "application/pdf"
    assert "Νίκος" in Pdf(pdf.content).text
    assert sorted(Pdf(pdf.content).millimetres) == [216, 279]


@pytest.mark.parametrize("kind", ["slips", "tables"])
def test_codes_have_a_file_name_and_a_retry_gets_the_same_ones(club, web, organiser, kind):
    start(club, "AB", "Κύπελλο", format="single")
    headers = organiser | {"Idempotency-Key": "one"}
    first, again = (web.post(f"/api/print/{kind}/Κύπελλο", headers=headers) for _ in range(2))
    assert first.headers["content-disposition"].startswith(
        f"inline; filename*=utf-8''{kind}%20%CE%9A"
    )
    assert first.text == again.text


def test_a_wrong_format_or_a_file_for_rules_is_refused(web):
    assert web.get("/api/print/standings?format=docx").json()["error"]["field"] == "format"
    assert web.get("/api/print/standings?rules=pyproject.toml").status_code == 404


def test_texts_are_the_commands(club, xeri, web):
    start(club, "ABC", format="swiss")
    for words in ("standings", "standings Cup", "pairings Cup"):
        assert web.get(f"/api/text/{words.replace(' ', '/')}").json() == xeri(f"text {words}")


def test_the_site_downloads_as_a_zip_that_publish_can_renew(club, xeri, web, organiser, tmp_path):
    play(club, "AB", format="single")
    ZipFile(BytesIO(web.get("/api/publish", headers=organiser).content)).extractall(
        tmp_path / "site"
    )
    assert (tmp_path / "site/matches/1.html").exists()
    assert xeri(f"publish {tmp_path}/site")["removed"] == 0


def test_the_logo_is_uploaded_and_removed(club, web, organiser):
    assert web.put("/api/settings/logo", content=png(), headers=organiser).json()["logo"] is True
    assert "data:image/png" in web.get("/api/print/standings").text
    assert (
        web.put("/api/settings/logo", content=b"<svg/>", headers=organiser).json()["error"]["field"]
        == "logo"
    )
    assert web.delete("/api/settings/logo", headers=organiser).json()["logo"] is False


def test_a_phone_copies_the_pairings_without_the_clipboard_api(club, xeri, url, phone):
    start(club, ["</textarea>", "Νίκος", "Bo"], format="swiss")
    phone.add_init_script("delete Navigator.prototype.clipboard")
    phone.goto(f"{url}/tournaments/Cup")
    phone.get_by_role("link", name="Print and share").click()
    phone.wait_for_selector("main[data-streaming]")
    assert accessibility_faults(phone) == []
    assert not overflows(phone)
    phone.get_by_role("button", name="Copy").first.click()
    assert phone.get_by_text("Copied.").is_visible()
    phone.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))"
    )
    phone.press("#chat", "Control+V")
    assert phone.input_value("#chat") == xeri("text pairings Cup")["text"]


def test_the_worker_passes_on_a_refusal_with_its_hints(club, location):
    club.tournaments.new("Cup", "A", "B", format="single")
    with closing(WorkerProcess(location)) as worker, pytest.raises(NotFound) as refused:
        worker.submit(partial(printouts.pairings, name="Cup")).result()
    assert refused.value.text == "No match of Cup is open."
    assert refused.value.hints[0].arguments == {"tournament": "Cup"}
