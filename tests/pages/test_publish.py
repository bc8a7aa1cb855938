"""The static site: what it holds, and what it may do to its folder."""

import re
import sys

import pytest

from tests.pages.documents import play, start
from tests.pictures import png

ODD_NAMES = ["..", "CON", "a/b", "a?b", '<b>"Bo"</b>', "Νίκος", "Nikos", "李" * 80]


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def files_in(site):
    found = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_text("utf-8") for path in found}


def test_every_link_leads_to_a_file_and_nothing_calls_the_service(club, xeri, site):
    club.settings.set(name="The Square Café", logo=png())
    play(club, ODD_NAMES, "../Cup #1", format="single")
    start(club, ["Al+Bo", "Cy+Di"], "index", format="swiss")
    answer, files = xeri(f"publish {site}"), files_in(site)
    assert answer == {"file": str(site / "index.html"), "pages": len(files) - 1, "removed": 0}
    counts = [
        sum(name.startswith(f"{kind}/") for name in files)
        for kind in ("players", "tournaments", "matches")
    ]
    assert counts == [12, 2, 8]
    for name, text in files.items():
        assert re.fullmatch(r"([a-z]+/)?[a-z0-9-]{1,80}\.(html|css)", name)
        assert not re.search(r'<script|<form|/api/|/desk|/enter|<b>"Bo"', text)
        for link in re.findall(r'(?:href|src)="(?!data:)([^"]*)"', text):
            assert not link.startswith("/")
            assert ((site / name).parent / link).is_file(), (name, link)
    assert "The Square Café" in files["index.html"]
    assert "data:image/png" in files["index.html"]


def test_older_results_get_their_own_pages(club, xeri, site, monkeypatch):
    monkeypatch.setattr("scorekeeper.club.live.RESULTS_PER_PAGE", 2)
    play(club, "ABCDEF", format="single")
    xeri(f"publish {site}")
    assert 'href="../matches/1.html"' in files_in(site)["results/3.html"]


def test_publishing_again_removes_only_its_own_old_pages(xeri, site):
    xeri("result --new 'Al: 154' 'Bo: 120'")
    xeri(f"publish {site}")
    theirs = {"CNAME": "cards.example", "matches/kept.html": files_in(site)["matches/1.html"]}
    for name, text in theirs.items():
        (site / name).write_text(text, "utf-8")
    xeri("player rename Bo Bob")
    assert xeri(f"publish {site}")["removed"] == 2  # His own page, and his rivalry with Al.
    files = files_in(site)
    assert theirs.items() <= files.items()
    assert sorted(name[:11] for name in files if name.startswith("players/")) == [
        "players/al-",
        "players/bob",
    ]


def test_someone_elses_page_stops_everything_unless_forced(xeri, site):
    site.mkdir()
    (site / "index.html").write_text("mine")
    assert "--force" in xeri.refuses(f"publish {site}", "conflict")
    assert files_in(site) == {"index.html": "mine"}
    assert "not a folder" in xeri.refuses(f"publish {site}/index.html --force", "conflict")
    xeri(f"publish {site} --force")
    assert "Standings" in files_in(site)["index.html"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_nothing_is_written_through_a_link(xeri, site, tmp_path):
    xeri("new Al Bo")
    site.mkdir()
    (tmp_path / "elsewhere").mkdir()
    (site / "players").symlink_to(tmp_path / "elsewhere")
    assert "link" in xeri.refuses(f"publish {site} --force", "conflict")
    assert files_in(tmp_path / "elsewhere") == {}
