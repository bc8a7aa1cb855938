"""The manual's tables are true."""

import re
from pathlib import Path

import pytest

from scorekeeper.errors import Refusal
from scorekeeper.games.interface import RoundEntries
from scorekeeper.games.xeri.game import Xeri
from scorekeeper.notation.entries import by_side, read_entries
from tests.games.xeri.rule_variants import NAMES, game_called

DOCS = Path(__file__).parents[3] / "docs"


def rows(heading):
    """The first cell and the last, for each row of a section that ends in an entry."""
    text = (DOCS / "entries.md").read_text(encoding="utf-8")
    section = text.split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| `?([^|`]+)`? \|.*`(Maria: .+)` \|$", section, re.MULTILINE)


def scored(typed):
    texts = by_side(read_entries([typed.replace("\\|", "|")]), [(name,) for name in NAMES])
    return [side.total for side in game_called("xeri").score(RoundEntries(NAMES, texts)).sides]


def test_every_form_shown_scores_26_and_9():
    assert [scored(typed) for _, typed in rows("Ways to enter a round")] == [[26, 9]] * 10


@pytest.mark.parametrize(("code", "typed"), rows("Refusals"))
def test_every_refusal_shown_has_its_code(code, typed):
    with pytest.raises(Refusal) as caught:
        scored(typed)
    assert caught.value.code == code


def test_every_key_is_documented():
    text = (DOCS / "xeri.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `\[?(\w+)\]?` \|", text, re.MULTILINE)) >= {
        each.key for each in Xeri.rule_keys
    }


def worked_example():
    text = (DOCS / "xeri.md").read_text(encoding="utf-8")
    return text.split("### A worked example\n")[1].split("\n#")[0]


def test_the_worked_example_shows_the_proof_that_the_search_finds(xeri):
    transcript = re.search(r"```console\n\$ xeri (.*?)```", worked_example(), re.S)[1]
    line, *expected = transcript.splitlines()
    assert [each.rstrip() for each in xeri.run(line).out.splitlines()] == expected


def test_the_worked_examples_second_pile_is_impossible():
    with pytest.raises(Refusal) as caught:
        scored(re.search(r"`(Maria: [^`]+)` is refused", worked_example())[1])
    assert caught.value.code == "impossible"
