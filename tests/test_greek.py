import ast
import re
import shlex
from html import unescape
from string import Formatter

import httpx
import pytest
from rich.cells import cell_len

from scorekeeper.cli.commands import COMMANDS
from scorekeeper.files.spreadsheets.headings import read_heading
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.i18n import _, using_language
from scorekeeper.resources import DATA
from tests.web.serving import in_a_thread
from tools import translations

CATALOG = translations.read_catalog("el")
MESSAGES = [message for message in CATALOG if message.id]
PRESETS = sorted(path.stem for path in (DATA / "rules").glob("*.toml"))

GREEK = re.compile(r"[Ά-ώ]")
LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
# What is typed the same in every language: flags, commands, variables and rule keys.
TYPED = re.compile(
    r"--[a-z-]+|XERI_[A-Z]+|\b[a-z]+(?:_[a-z]+)+\b|"
    + "|".join(rf"(?<!a )\bxeri {path}\b" for path in COMMANDS)
)
WITHOUT_GREEK_LETTERS = {"BH", "BH-1", "SB", "an 8", "a {number}", "{figure} for {side}", "; "}
FORMATS = ("single", "double", "round-robin", "swiss", "groups", "melee", "tables")
ENTRANTS = "Άννα Βάσω Γιώργος Δήμος Έφη Ζωή Ηλίας Θάνος"


def forms(text):
    return (text,) if isinstance(text, str) else text


def english_and_greek():
    return [
        pair
        for message in MESSAGES
        for pair in zip(forms(message.id), forms(message.string), strict=True)
    ]


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def english_in(text, *allowed):
    """The words in Latin letters, apart from those that are typed in Greek too."""
    known = LATIN_WORD.findall(" ".join([*PRESETS, *FORMATS, "BH SB Buchholz QR", *allowed]))
    return set(LATIN_WORD.findall(TYPED.sub("", text))) - set(known)


def visible(page):
    labels = re.findall(r'(?:title|alt|aria-label|placeholder)="([^"]*)"', page)
    body = re.sub(r"<(style|script).*?</\1>|<[^>]*>", " ", page, flags=re.DOTALL)
    return unescape(" ".join([body, *labels]))


@pytest.fixture(scope="module")
def in_the_code():
    return {(each.context, each.id) for each in translations.messages_in_the_code() if each.id}


@pytest.fixture
def greek(xeri):
    """All that a command says in Greek, with the lines joined."""

    def say(line, status=0):
        answer = xeri.run(f"--lang el {line}")
        assert answer.status == status, answer
        return " ".join((answer.out + answer.err).split())

    return say


def test_the_catalog_holds_exactly_the_messages_in_the_code(in_the_code):
    assert {(message.context, message.id) for message in MESSAGES} == in_the_code
    assert not CATALOG.obsolete


def test_the_extractor_misses_no_marked_message(in_the_code):
    """It overlooks, for one, a message that is marked inside another call to `_`."""
    marked = {
        node.args[0].value
        for path in translations.SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "N_", "ngettext")
        and isinstance(node.args[0], ast.Constant)
    }
    assert marked - {forms(english)[0] for _context, english in in_the_code} == set()


def test_every_message_is_in_greek():
    assert [message.id for message in MESSAGES if message.fuzzy] == []
    assert [
        english
        for english, greek in english_and_greek()
        if not (GREEK.search(greek) or (greek and english in WITHOUT_GREEK_LETTERS))
    ] == []


def test_the_compiled_catalog_is_current():
    assert translations.catalog_path("el", "mo").read_bytes() == translations.compiled(CATALOG)


@pytest.mark.parametrize("kept", [placeholders, lambda text: set(TYPED.findall(text))])
def test_a_translation_keeps_its_placeholders_flags_and_commands(kept):
    assert [greek for english, greek in english_and_greek() if kept(english) != kept(greek)] == []


def test_no_word_mixes_greek_letters_with_their_latin_lookalikes():
    words = {word for _english, greek in english_and_greek() for word in re.findall(r"\w+", greek)}
    assert [word for word in words if GREEK.search(word) and re.search("[A-Za-z]", word)] == []


def test_short_headings_stay_short():
    widest = {"short": 5, "narrow": 5, "narrow column": 5}
    widest |= dict.fromkeys(("won", "drawn", "lost", "played", "xeris", "table"), 1)
    short = [message for message in MESSAGES if message.context in widest]
    assert {message.context for message in short} == set(widest)
    assert [each.string for each in short if len(each.string) > widest[each.context]] == []


@pytest.mark.parametrize("path", ["", *COMMANDS])
def test_help_has_no_english_sentence(greek, path):
    page = greek(f"{path} --help")
    assert "Παραδείγματα:" in page
    left = [
        english
        for english, _greek in english_and_greek()
        if english.endswith((".", ":")) and english in page
    ]
    assert left == []


@pytest.mark.parametrize("path", COMMANDS)
def test_every_help_text_is_marked_for_translation(path):
    command = COMMANDS[path]
    texts = [command.section, command.summary, *(each.help for each in command.parser.parameters)]
    assert [text for text in texts if text and english_in(text) and text not in CATALOG] == []


@pytest.mark.parametrize(
    ("environment", "flag", "heading"),
    [
        ({"LANG": "el_GR.UTF-8"}, "", "Παραδείγματα:"),
        ({"LC_MESSAGES": "el_CY.UTF-8"}, "", "Παραδείγματα:"),
        ({"XERI_LANG": "el"}, "", "Παραδείγματα:"),
        ({"XERI_LANG": "en", "LANG": "el_GR.UTF-8"}, "", "Examples:"),
        ({"XERI_LANG": "en"}, "--lang el", "Παραδείγματα:"),
    ],
)
def test_the_flag_then_the_variable_then_the_locale_choose(
    xeri, monkeypatch, environment, flag, heading
):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")  # The locales need not be installed.
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    assert heading in xeri.process(f"{flag} --help").stdout.decode()


def test_an_evening_in_greek(greek):
    steps = [
        ("new Μαρία Νίκος --dealer Νίκος", 0, "Στον γύρο 1 μοιράζει: Νίκος."),
        ("round 'Μαρία: 28 χαρτιά, 13 πόντοι, 1 ξερή'", 0, "θέλει 125"),
        ("round 'Μαρία: 4 χαρτιά, 2 πόντοι, 1 ξερή'", 1, "χρειάζεται τουλάχιστον 5 χαρτιά"),
        ("round 'Μαρία: 13 πόντοι'", 1, "Προσθέστε πόσα είναι τα χαρτιά"),
        ("round 'Μαρία: 26' 'Νίκος: 10'", 1, "Δεν καταγράφηκε τίποτα."),
        ("round --match δύο", 2, "δέχεται ακέραιο αριθμό"),
        ("adjust 'Νίκος: -10'", 0, "προσαρμογή"),
        ("fix --round 1 'Μαρία: 7' 'Νίκος: 38'", 0, "Αντικαταστάθηκε: γύρος 1."),
        ("result 'Μαρία: 154' 'Νίκος: 120'", 0, "Νίκη: Μαρία. Σκορ: Μαρία 154, Νίκος 120."),
        ("standings", 0, "Ισοπαλίες"),
        ("matches", 0, "Ημερομηνία"),
        ("player show Μαρία", 0, "Αντίπαλος"),
        ("verify", 0, "Ελέγχθηκε 1 αγώνας"),
    ]
    for line, status, expected in steps:
        said = greek(line, status)
        assert expected in said
        assert english_in(said) == set(), line


def test_json_keeps_its_keys_and_codes_in_greek(xeri):
    assert xeri.refuses("--lang el show 7", "not-found").startswith("Δεν υπάρχει αγώνας 7.")


@pytest.mark.parametrize("shape", FORMATS)
def test_a_tournament_in_greek(greek, tmp_path, shape):
    page = tmp_path / "page.html"
    said = [greek(f"tournament new Κύπελλο {ENTRANTS} --format {shape}")]
    said += [greek(f"tournament {verb} Κύπελλο") for verb in ("next", "show", "standings")]
    for paper in ("tournament Κύπελλο", "slips Κύπελλο --url http://127.0.0.1:8151"):
        greek(f"print {paper} --out {page}")
        assert 'lang="el"' in page.read_text("utf-8")
        said.append(visible(page.read_text("utf-8")))
    assert all("Κύπελλο" in text for text in said)
    assert english_in(" ".join(said), "http") == set()


def test_the_live_pages_in_greek(club, greek):
    greek("result --new 'Μαρία: 154' 'Νίκος: 120'")
    greek("new Μαρία Νίκος")
    greek("round 'Μαρία: 28 χαρτιά, 13 πόντοι, 1 ξερή'")
    paths = ("", "standings", "matches", "matches/2", "matches/2/enter", "matches/9", "desk")
    with in_a_thread(club) as url, httpx.Client(base_url=url, trust_env=False) as browser:
        browser.get("/?lang=el")
        for path in paths:
            text = visible(browser.get(f"/{path}").text)
            assert "Βαθμολογία" in text, path
            assert english_in(text, "English EN JavaScript") == set(), path


@pytest.mark.parametrize("rules", PRESETS)
def test_a_rule_set_is_explained_in_greek_and_takes_its_greek_examples(greek, rules):
    explanation, _heading, keys = greek(f"rules {rules}").partition("Κλειδί")
    assert english_in(explanation) == set()
    # A key and its choices are typed as they are, in any language.
    choices = [
        str(each) for key in load_rules(rules).game.rule_keys for each, _label in key.choices
    ]
    assert english_in(keys, load_rules(rules).definition, *choices, "scoring true false") == set()
    with using_language("el"):
        examples = load_rules(rules).game.examples(["Μαρία", "Νίκος"])
    assert examples
    for example in examples:
        assert not re.search("[a-z]{3}", example)
        greek(f"score --rules {rules} {shlex.join(example.split(' | '))}")


@pytest.mark.parametrize(
    ("rules", "record"),
    [
        (
            "lastcard",
            "παίκτες: Άννα, Νίκος, Ζωή\nπάνω: 7h\nκρατάει Άννα: 3\nΆννα: 5h\nΝίκος: τραβάω\n"
            "Ζωή: 2h\nΆννα: 2s, τελευταίο φύλλο\nΝίκος: τραβάω\nΖωή: As, καρό\n",
        ),
        ("xeri", "παίκτες: Μαρία, Νίκος\nτραπέζι: AC 7D AD 9D\nκινήσεις: 9C 8H 8S\n"),
    ],
)
def test_the_referee_reads_the_words_that_it_teaches(greek, tmp_path, rules, record):
    (path := tmp_path / "record.txt").write_text(record, "utf-8")
    said = greek(f"referee {path} --rules {rules}")
    assert "Σειρά έχει" in said
    assert english_in(said) == set()
    assert " a " not in said


def test_the_headings_that_a_refusal_asks_for_are_read_like_the_english_ones():
    english = "A list of results has the headings Date, Side 1, Side 2, Score 1 and Score 2."
    with using_language("el"):
        asked = [re.findall(r"(?<= )[A-ZΑ-Ω]\w+(?: \d)?", text) for text in (english, _(english))]
    assert len(asked[0]) == 5
    assert list(map(read_heading, asked[1])) == list(map(read_heading, asked[0]))


def test_the_sheet_is_whole_at_40_columns(xeri, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    xeri("new Αλεξάνδρα+Κωνσταντίνος Μαρία+Ελένη --dealer Μαρία")
    xeri("round 'Μαρία: 28 χαρτιά, 13 πόντοι, 11 ξερές'")
    text = xeri.text("--lang el show")
    assert max(map(cell_len, text.splitlines())) <= 40
    assert {"28", "13", "110", "126", "24", "9", "Ξερές", "Σκορ"} <= set(text.split())
    assert all(part in " ".join(text.split()) for part in ("θέλει 25", "θέλει 142", "γύρο 2"))
