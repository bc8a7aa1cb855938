"""What users stored with a release opens, whole, in every later one.

Each folder in releases/ was written once, by `python -m tests.promises.freeze`, and never changes.
"""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper import __version__
from scorekeeper.store import schema
from tests.runner import Runner

RELEASES = sorted(Path(__file__).parent.glob("releases/*"))

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def as_then(now, then):
    """Today's answer, less the keys that were added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def assert_whole(xeri, release):
    for line, then in json.loads((release / "answers.json").read_text(encoding="utf-8")).items():
        then.pop("tonight", None)  # It is about the day on which one asks, not about the records.
        assert as_then(xeri(line), then) == then, line
    xeri("undo")
    assert xeri("verify")["ok"]


def test_a_schema_is_frozen_when_it_is_released_and_not_before():
    is_frozen = schema.REVISION in {release.name for release in RELEASES}
    assert is_frozen == ("dev" not in __version__)


@each_release
def test_a_released_database_opens(release, tmp_path):
    assert_whole(Runner(shutil.copy(release / "club.db", tmp_path)), release)


@each_release
def test_a_released_export_imports(xeri, release):
    xeri(f"import {release / 'club.json'}")
    assert_whole(xeri, release)


@each_release
def test_a_released_backup_restores(xeri, release, tmp_path):
    xeri(f"restore {shutil.copy(release / 'club.backup', tmp_path)}")
    assert_whole(xeri, release)
