import pytest

from scorekeeper.errors import Ambiguous, NotFound, OverLimit, Unreadable
from scorekeeper.notation.dates import read_date
from scorekeeper.notation.entries import by_side, read_entries, read_points
from scorekeeper.notation.names import find_side, people_called, read_lineup, read_name
from scorekeeper.notation.shorthand import parted_at_names, regrouped, written_out
from scorekeeper.notation.spelling import fold
from scorekeeper.notation.transliteration import latin_key

TABLE = [("Maria", "Eleni"), ("Mariana", "Νίκος")]


def test_names_match_without_case_accents_or_final_sigma():
    assert fold("ΝΙΚΟΣ") == fold("Νίκος") == fold("νικοσ")
    assert fold("Zoë") == fold("ZOE")
    assert fold("O’Neill") == fold("O'Neill")


@pytest.mark.parametrize(
    ("typed", "side"),
    [("maria", 0), ("Eleni & Maria", 0), ("el", 0), ("marian", 1), ("ΝΙΚΟΣ", 1), ("m+ν", 1)],
)
def test_a_side_answers_to_either_partner_both_or_a_prefix(typed, side):
    assert find_side(typed, TABLE) == side


def test_a_prefix_of_two_sides_is_ambiguous():
    with pytest.raises(Ambiguous, match=r"Maria\+Eleni or Mariana"):
        find_side("Mar", TABLE)


def test_an_unknown_name_is_offered_the_nearest():
    with pytest.raises(NotFound, match="Did you mean Eleni"):
        find_side("Elnei", TABLE)


@pytest.mark.parametrize(
    "name", ["", " ", "a:b", "a|b", "a\x1b[31m", "a\nb", "\u202eabc", "\u200b"]
)
def test_what_cannot_be_a_name_is_refused(name):
    with pytest.raises(Unreadable):
        read_name(name)


def test_a_side_is_one_or_two_people_of_at_most_80_characters():
    assert read_lineup(" Maria  P &Eleni") == ("Maria P", "Eleni")
    assert read_name("x" * 80)
    with pytest.raises(OverLimit):
        read_name("x" * 81)
    with pytest.raises(Unreadable):
        read_lineup("a+b+c")


def test_entries_are_parted_by_bars_and_limited_in_length():
    assert read_entries(["A: 1 | B:2", "C: 3"]) == [("A", "1"), ("B", "2"), ("C", "3")]
    with pytest.raises(OverLimit):
        read_entries(["A: " + "1" * 2000])
    with pytest.raises(Unreadable, match=r"Put a \|"):
        read_entries(["A: 1 B: 2"])


@pytest.mark.parametrize(
    ("text", "points"), [("-10", -10), ("−10", -10), ("+5 points", 5), ("σύνολο 7", 7)]
)
def test_points_may_be_signed(text, points):
    assert read_points(text) == points


def test_a_date_that_reads_two_ways_is_ambiguous():
    assert str(read_date("17/1/2026")) == str(read_date("2026-01-17")) == "2026-01-17"
    with pytest.raises(Ambiguous, match="2026-03-04 or 2026-04-03"):
        read_date("3/4/2026")
    with pytest.raises(Unreadable):
        read_date("2026-02-30")


CAFE = [("Νίκος Παπαδόπουλος",), ("Nikos Karras", "Anna-Maria Lee"), ("Αντώνης",), ("Karl",)]


@pytest.mark.parametrize(
    ("typed", "side"),
    [
        ("Παπαδόπουλος", 0),
        ("papadopoulos", 0),
        ("Nikos Pap", 0),
        ("Karras", 1),
        ("maria", 1),
        ("Λεε", 1),
        ("lee+karras", 1),
        ("Andonis", 2),
        ("ant", 2),
        ("Nikos", 1),  # The start of a name as it is spelled comes before any looser fit.
        ("Kar", 3),
    ],
)
def test_a_side_answers_to_any_word_of_a_name_in_either_alphabet(typed, side):
    assert find_side(typed, CAFE) == side


def test_a_word_that_two_sides_share_is_ambiguous():
    with pytest.raises(Ambiguous):
        find_side("Pappas", [("Νίκος Παππάς",), ("Maria Pappas",)])
    assert people_called("lee", ["Ann Lee", "Bo Leeds", "Cy Lee"]) == ["Ann Lee", "Cy Lee"]


@pytest.mark.parametrize(
    "spellings",
    [
        "Γιώργος Giorgos Yiorgos Yorgos Giwrgos",
        "Γιάννης Giannis Yannis Yiannis Gianis",
        "Παναγιώτης Panagiotis Panayiotis Panayotis",
        "Θανάσης Thanasis Thanassis 8anasis",
        "Δημήτρης Dimitris Dhmhtrhs",
        "Βαγγέλης Vangelis Vaggelis Baggelis",
        "Μιχάλης Michalis Mihalis Mixalis",
        "Αλέξης Alexis Aleksis",
        "Σοφία Sofia Sophia",
        "Μπάμπης Babis Mpampis Bambis",
        "Ντίνα Dina Ntina",
        "Κώστας Kostas Costas",
        "Ειρήνη Irini Eirini",
        "Λευτέρης Lefteris Leuteris",
        "Παύλος Pavlos Paulos",
        "Κυριάκος Kyriakos Kiriakos",
        "Λουκάς Loukas Lucas",
        "Αικατερίνη Aikaterini Ekaterini",
        "Ηλίας Ilias",
    ],
)
def test_the_usual_latin_spellings_of_a_greek_name_share_its_key(spellings):
    assert len(set(map(latin_key, spellings.split()))) == 1


def test_different_names_have_different_keys():
    names = [
        "Μαρία",
        "Marios",
        "Νίκος",
        "Niki",
        "Τάσος",
        "Thanos",
        "Τάκης",
        "Makis",
        "Λούλα",
        "Lila",
    ]
    assert len(set(map(latin_key, names))) == len(names)


NAMESAKES = [("Nikos P",), ("Nikos K",)]


@pytest.mark.parametrize(
    "line", ["Nikos P: 26 | Nikos K: 9", "Nikos P: 26 Nikos K: 9", "K: 9 P: 26"]
)
def test_names_of_two_words_need_no_quotes(line):
    assert by_side(read_entries(regrouped(line.split())), NAMESAKES) == {0: "26", 1: "9"}


@pytest.mark.parametrize(
    "line", ["26 9", "26-9", "26 – 9", "26, 9", "nikos p 26 | nikos k 9", "nikos k 9 nikos p 26"]
)
def test_a_tables_prompt_needs_no_colons(line):
    entries = written_out(line if "n" not in line else parted_at_names(line, NAMESAKES), NAMESAKES)
    assert by_side(read_entries(entries), NAMESAKES) == {0: "26", 1: "9"}
