"""A result without a score, through the API and on the pages."""


def test_a_winner_ends_a_match_and_no_page_shows_a_score(web, club):
    organiser = {"Authorization": f"Bearer {club.tokens.for_organiser()}"}
    club.tournaments.new("Cup", "Maria", "Nikos", format="single")
    club.tournaments.next("Cup")
    ended = web.post("/api/matches/1/result", json={"winner": "Nikos"}, headers=organiser).json()
    body = {"winner": "Maria", "entries": ["Maria", "Nikos"]}
    opened = web.post("/api/results", json=body, headers=organiser).json()
    assert [(each["winner"], each["ending"]) for each in (ended, opened)] == [
        ("Nikos", "winner"),
        ("Maria", "winner"),
    ]
    assert "No score was recorded" in web.get("/matches/1").text
    for page in ("/matches", "/matches/1", "/matches/2"):
        html = web.get(page).text
        assert ">W<" in html
        assert ">0<" not in html
        assert "0–0" not in html
