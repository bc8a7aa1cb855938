"""A rematch under other rules, which a request may name but never give as a file."""

from tests.web.serving import bearer


def test_a_rematch_takes_rules_by_name_only(web, club, tmp_path):
    club.scoring.new_result("Maria: 160", "Nikos: 90")
    (file := tmp_path / "ours.toml").write_text('extends = "xeri"')
    headers = bearer(club.tokens.for_organiser())

    def rematch(rules):
        return web.post("/api/matches/1/rematch", json={"rules": rules}, headers=headers)

    assert rematch(str(file)).status_code == 404
    assert rematch("diloti").json()["target"] == 61
