import pytest

from scorekeeper.errors import Ambiguous, OverLimit, Unreadable
from scorekeeper.files.spreadsheets.entrant_lists import entrants_in_file
from tests.files.spreadsheets import EXAMPLES, ods, saved, xlsx

SAMPLE = EXAMPLES / "entrants.csv"
PAIRS = ["Μαρία+Ελένη", "Νίκος+Κώστας", "Zoë+Γιώργος", "Άννα+Δημήτρης", "Σοφία+O'Neill"]


def read_entrants(path, *known, **options):
    return list(entrants_in_file(path, set(known).__contains__, **options).entrants)


def test_the_sample_reads_alike_in_every_format(tmp_path):
    text = SAMPLE.read_text(encoding="utf-8")
    for path in (SAMPLE, xlsx(tmp_path, One=text), ods(tmp_path, text)):
        assert read_entrants(path) == PAIRS


def test_a_tournament_takes_its_entrants_from_the_file(xeri):
    assert xeri(f"tournament new Cup --format single --entrants {SAMPLE}")["entrants"] == PAIRS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Anna\n\nBen & Cleo\nDan Roe", ["Anna", "Ben+Cleo", "Dan Roe"]),
        ("# who plays\nFriday:\n1. Anna\n2) Ben\n- Cleo", ["Anna", "Ben", "Cleo"]),
        ("Όνομα\nAnna\nBen", ["Anna", "Ben"]),
        ("Team 1\nTeam 2\nTeam 3", ["Team 1", "Team 2", "Team 3"]),
        ("Spring Cup\n2;Anna;Ben\n1;Cleo;Dan", ["Cleo+Dan", "Anna+Ben"]),
        ("Entrants\nSeed,Name,Phone\n,Cleo,1\n10,Anna,2\n9,Ben,3", ["Ben", "Anna", "Cleo"]),
        ("Team,Player,Partner\nAces,Anna,Ben\nKings,Cleo,", ["Aces: Anna+Ben", "Kings: Cleo"]),
        ("Name,Last year\nAnna,Final\nBen,Semi", ["Anna", "Ben"]),
        ("Last year,Name\nFinal,Anna\nSemi,Ben\nTotal,2", ["Anna", "Ben"]),
        ("No,Name,Seed\n1,Anna,2\n2,Ben,1", ["Ben", "Anna"]),
        ("Name,Partner name\nAnna,Ben\nCleo,Dan", ["Anna+Ben", "Cleo+Dan"]),
        ("Ζευγάρι;;Τηλέφωνο\nAnna;Ben;1\nCleo;Dan;2", ["Anna+Ben", "Cleo+Dan"]),
        ("Team,\nAnna,late\nBen,\nCleo,", ["Anna", "Ben", "Cleo"]),
        ("Κύπελλο Ξερής\n\nAnna\nBen", ["Anna", "Ben"]),
        ("Name,Member\nAnna,Yes\nBen,No", ["Anna", "Ben"]),
        ("Team,\nAnna,paid\nBen,owes", ["Anna", "Ben"]),
        ("Paid,Anna\nyes,Ben\n,Cleo", ["Anna", "Ben", "Cleo"]),
        ("Member,Club\nAnna,Athens\nBen,Patras", ["Anna", "Ben"]),
        ("Anna,6900000001\nBen,ben@example.org", ["Anna", "Ben"]),
        ("First name,Last name\nAnna,Roe\nBen,Doe", ["Anna Roe", "Ben Doe"]),
        (
            "Xeri night 2026\n1. Anna - Ben ✅\n2) Cleo/Dan (paid)\n• Άννα και Anna-Maria\n4.",
            ["Anna+Ben", "Cleo+Dan", "Άννα+Anna-Maria"],
        ),
        ("Anna -Ben\nΆννα κι Ελένη\nΝίκος με Κώστα", ["Anna+Ben", "Άννα+Ελένη", "Νίκος+Κώστα"]),
        ("Aces: Anna & Ben\nKings (Cleo/Dan)", ["Aces: Anna+Ben", "Kings: Cleo+Dan"]),
        ("Aces,Anna,Ben\nKings,Cleo,Dan", ["Aces: Anna+Ben", "Kings: Cleo+Dan"]),
        ("Aces\nPlayers\nKings", ["Aces", "Players", "Kings"]),
        ("Anna Paid\nBen +30 690 000 0002\nCleo PAID 5€", ["Anna", "Ben", "Cleo"]),
        ("Who is in for Friday?\nAnna\nBen\nReserves:\nCleo", ["Anna", "Ben"]),
        ("Anna (paid) - Ben (owes)\nCleo (Volos) / Dan", ["Anna+Ben", "Cleo (Volos)+Dan"]),
        ("1. Anna\n2 Ben\n3. 4 Aces\n4) Cleo", ["Anna", "Ben", "4 Aces", "Cleo"]),
        (
            "[Πέμπτη, 24 Δεκεμβρίου 2026 6:02 μ.μ.] Μαρία Ράπτη: Μέσα!\n"
            "[Πέμπτη, 24 Δεκεμβρίου 2026 6:05 μ.μ.] Νίκος: Παιδιά, δεν θα έρθω\n"
            "[Πέμπτη, 24 Δεκεμβρίου 2026 6:09 μ.μ.] Ζωή: εγώ και η Άννα\n"
            "[24/12/26, 18:10] Ben: I'm in 👍\n[24/12/26, 18:11] Dan: Sorry, I can't make it\n"
            "[24/12/26, 18:12] Ben: Will",
            ["Μαρία Ράπτη", "Ζωή+Άννα", "Ben", "Will"],
        ),
        ("1-Anna\n2-Ben\n3-Bye", ["Anna", "Ben"]),
        ('"Salt & Pepper"\n«Rock and Roll»\nAnna', ["«Salt & Pepper»", "Rock and Roll", "Anna"]),
        (
            "[14/03/2026, 18:02] Anna: Anna and Ben\n[6:05 μ.μ., 14/3/26] Dan R: Cleo / Dan\n"
            "14/3/26, 6:09 PM - +30 690 000 0002: Aces: Eve & Fay",
            ["Anna+Ben", "Cleo+Dan", "Aces: Eve+Fay"],
        ),
        (
            'Anna / Ben "Aces"\n«Οι Άσοι» Cleo & Dan\nEve + «Salt & Pepper»\nGus "Ace"',
            ["Aces: Anna+Ben", "Οι Άσοι: Cleo+Dan", "Eve+«Salt & Pepper»", 'Gus "Ace"'],
        ),
        ("What is your name?,Your partner's name,Paid?\nAnna,Ben,Yes", ["Anna+Ben"]),
    ],
)
def test_lists_as_people_write_them(tmp_path, text, expected):
    assert read_entrants(saved(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "refusal", "says"),
    [
        ("", Unreadable, "no entrants"),
        ("Seed,Name\nfirst,Anna\n2,B:n", Unreadable, "(?s)Row 2.*Row 3"),
        ("Anna\nRoe, Ben\nCleo", Ambiguous, "Roe, Ben"),
        ("Anna + 1\nBen + ?\nCleo", Unreadable, "(?s)Row 1.*Row 2"),
        ("A\n" * 30_000, OverLimit, "more entrants"),
    ],
    ids=["empty", "bad rows", "a comma in a name", "unnamed partners", "too many"],
)
def test_a_bad_list_is_refused(tmp_path, text, refusal, says):
    with pytest.raises(refusal, match=says):
        read_entrants(saved(tmp_path, text))


def test_of_several_tabs_without_headings_none_is_guessed(tmp_path):
    with pytest.raises(Ambiguous, match="several tabs"):
        read_entrants(xlsx(tmp_path, Info="Starts at eight\nBring cards", List="Anna\nBen"))


def test_a_name_that_the_club_has_is_never_taken_apart(tmp_path):
    known = ["Rock and Roll", "Roe, Ben", "2 Fast - 2 Slow"]
    assert read_entrants(saved(tmp_path, "\n".join(known)), *known) == known


def test_a_dry_run_lists_the_entrants_as_read_and_records_nothing(xeri, club, tmp_path):
    path = saved(tmp_path, "1. Aces: Anna - Ben\n2. Cleo/Dan ✅\n3. Bye")
    command = f"tournament new Cup --format single --entrants {path}"
    answer = xeri.run(f"{command} --dry-run")
    assert "1 Anna Ben Aces 2 Cleo Dan" in " ".join(answer.out.split())
    assert "Row 3 was skipped as a bye" in answer.err
    assert (list(club.tournaments.list()), list(club.players.list())) == ([], [])
    assert "1 Anna Ben Aces 2 Cleo Dan" in " ".join(xeri.text(command).split())


def test_a_list_takes_an_encoding_and_keeps_names_whole(xeri, tmp_path):
    path = saved(tmp_path, "Ayşe & Işık\nRock and Roll", encoding="cp1254")
    options = f"--entrants {path} --encoding cp1254 --whole-names"
    entrants = xeri(f"tournament new Cup --format single {options}")["entrants"]
    assert entrants == ["Ayşe & Işık", "Rock and Roll"]
