"""Standings and pairings as plain text."""

from tests.pages.documents import play, start


def test_pairings_go_by_table_and_name_who_sits_out(club, xeri):
    start(club, ["Aces: Al+Bo", "Cy+Di", "Ed+Fi", "Gus+Hal", "[b]Io+Jo"], format="swiss", tables=1)
    assert xeri.text("text pairings Cup") == (
        "Cup: round 1\n\n"
        "Table 1: Aces – Ed+Fi\n"
        "Waiting for a table: Cy+Di – Gus+Hal\n\n"
        "Sitting out: [b]Io+Jo (+1).\n"
    )


def test_standings_keep_shared_places_and_give_medals_at_the_end(club, xeri):
    play(club, ["Al", "Bo", "Cy", "Di"], format="single")
    assert xeri("text standings Cup")["text"].splitlines() == [
        "Cup",
        "Al is the champion of Cup.",
        "",
        "1) 🥇 Al: 2W 0L",
        "2) 🥈 Bo: 1W 1L",
        "3) 🥉 Cy: 0W 1L",
        "3) 🥉 Di: 0W 1L",
    ]
    assert "champion" in xeri.refuses("text pairings Cup", "not-found")


def test_the_club_table_takes_the_options_of_standings(xeri):
    xeri("result --new 'Al+Bo: 154' 'Cy+Di: 120'")
    assert xeri.text("text standings --pairs --by rate") == (
        "Standings: Xeri\n\n1) Al+Bo: 100% (1W 0L)\n2) Cy+Di: 0% (0W 1L)\n"
    )
    assert "1) Al: 1Ν 0Η" in xeri.text("--lang el text standings")
    assert "club's standings" in xeri.refuses("text standings Cup --pairs", "conflict")
