import doctest
import re
from pathlib import Path

import pytest

from tools.generated import REFERENCE, command_reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readmes_transcript_is_what_the_program_prints(xeri, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    transcript = re.search(r"```console\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.S)[1]
    steps = re.split(r"^\$ xeri ", transcript, flags=re.M)[1:]
    assert len(steps) >= 3
    for step in steps:
        line, *expected = step.strip().splitlines()
        answer = xeri.run(line)
        assert [each.rstrip() for each in (answer.out + answer.err).splitlines()] == expected


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert results.attempted > 5
    assert not results.failed


def test_the_command_reference_is_current():
    assert REFERENCE.read_text(encoding="utf-8") == command_reference(), "make generated"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]
