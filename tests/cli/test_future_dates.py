from datetime import timedelta

import pytest

from scorekeeper.notation.dates import today


@pytest.mark.parametrize(("days_ahead", "is_warned"), [(0, False), (3, True), (36_500, True)])
@pytest.mark.parametrize(
    "line",
    [
        "new Cy Di --date {day}",
        "result --new 'Cy: 160' 'Di: 90' --date {day}",
        "match set 1 --date {day}",
        "season night Winter May Cy Di --date {day}",
        "import {folder}/results.csv",
        "import {folder}/sheet.csv --date {day}",
    ],
)
def test_a_date_in_the_future_is_taken_with_a_warning(xeri, tmp_path, line, days_ahead, is_warned):
    day = today() + timedelta(days_ahead)
    (tmp_path / "results.csv").write_text(f"Date,Side 1,Side 2,Score 1,Score 2\n{day},Cy,Di,160,90")
    (tmp_path / "sheet.csv").write_text("Cy,Di\n26,9\n11,14")
    xeri("new Ann Bob")
    xeri("season new Winter")
    answer = xeri.run(line.format(day=day, folder=tmp_path))
    assert (answer.status, f"{day} is in the future" in answer.err) == (0, is_warned)
