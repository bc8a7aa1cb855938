from pathlib import Path

import pytest

from tests.fuzz.targets import TARGETS

INPUTS = sorted(Path(__file__).parent.glob("inputs/*/*"))


def test_every_target_has_inputs():
    assert {path.parent.name for path in INPUTS} == set(TARGETS)


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_input_is_answered_or_refused_and_raises_nothing_else(path):
    assert TARGETS[path.parent.name](path.read_bytes()) is None
