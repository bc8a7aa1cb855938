"""A program written against a release keeps working in every later one."""

from tests.promises import surface


def test_nothing_promised_is_gone_and_nothing_new_is_unrecorded(tmp_path):
    current, recorded = surface.current(tmp_path), surface.recorded()
    assert sorted(recorded - current) == [], "These were promised. Bring them back."
    assert sorted(current - recorded) == [], "If these are meant to stay for ever: make generated"
