import pytest

from scorekeeper.errors import NotFound, OverLimit, Unreadable
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.notation.rule_files import preset_names


def rules_from(tmp_path, content, name="house.toml"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_rules(str(path))


def test_every_preset_loads():
    assert {load_rules(name).family for name in preset_names()} == {
        "xeri", "pisti", "diloti", "kontsina", "lastcard"
    }  # fmt: skip


def test_a_file_extends_its_neighbour_and_counts_in_its_games_table(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "xeri"\ntarget = 101')
    rules = rules_from(tmp_path, 'extends = "base.toml"\nxeri = 5')
    assert (rules.name, rules.family, rules.game.terms.target) == ("house", "xeri", 101)


def test_a_groups_own_xeri_file_does_not_pass_for_the_preset(tmp_path):
    assert rules_from(tmp_path, 'extends = "xeri"', "xeri.toml").name == "xeri.toml"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1253"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding):
    content = '# Κανόνες μας\r\nextends = "xeri"\r\ntarget = 101\r\n'.encode(encoding)
    assert rules_from(tmp_path, content).game.terms.target == 101


def test_a_file_that_extends_itself_is_refused(tmp_path):
    (tmp_path / "other.toml").write_text('extends = "house.toml"')
    with pytest.raises(Unreadable, match="extend themselves"):
        rules_from(tmp_path, 'extends = "other.toml"')


def test_a_file_past_the_limit_is_refused(tmp_path):
    with pytest.raises(OverLimit, match="64 KB"):
        rules_from(tmp_path, 'extends = "xeri"\n' + "#" * 65536)


@pytest.mark.parametrize("content", ["target = ", "target = 101", "a = " + "[" * 5000, b"\0\1\2"])
def test_a_broken_file_is_unreadable(tmp_path, content):
    with pytest.raises(Unreadable, match=r"house\.toml"):
        rules_from(tmp_path, content)


def test_a_mistyped_preset_is_offered_the_nearest():
    with pytest.raises(NotFound, match="Did you mean pisti"):
        load_rules("pishti")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            'extends = "xeri"\nlast_card_xeri = flase\n',
            'last_card_xeri = flase". Did you mean false',
        ),
        ("extends = xeri", 'Did you mean "xeri"'),
        ('extends = "xeri"\n[points]\nA = 2\ntarget = 101', "goes above the first"),
    ],
)
def test_a_mistake_in_the_toml_is_shown_with_a_correction(tmp_path, content, words):
    with pytest.raises(Unreadable, match=words):
        rules_from(tmp_path, content)


@pytest.mark.parametrize(
    "line",
    [
        "a" + ".a" * 32_000 + " = 1",
        "'a'" + ' . "a"' * 10_000 + " = 1",
        "[points" + ".a" * 1_500 + "]",
        "[[target" + ".a" * 1_500 + "]]",
        "target = " + "{a.a.a.a.a.a.a.a.a.a = " * 150 + "1" + "}" * 150,
        "target = " + "[" * 100 + "]" * 100,
    ],
    ids=lambda line: line[:20],
)
def test_deep_keys_and_tables_are_over_the_limit(tmp_path, line):
    with pytest.raises(OverLimit, match="nested more than 16 deep"):
        rules_from(tmp_path, f'extends = "xeri"\n{line}')


@pytest.mark.parametrize(
    "value",
    ["{a = " * 1_500 + "1" + "}" * 1_500, "0x" + "f" * 9_000, "[0x" + "f" * 9_000 + "]"],
    ids=len,
)
def test_a_value_too_large_to_show_is_still_refused(tmp_path, value):
    with pytest.raises((Unreadable, OverLimit), match="house"):
        rules_from(tmp_path, f'extends = "xeri"\ntarget = {value}')


def test_a_row_of_dots_in_a_comment_is_no_deep_key(tmp_path):
    assert rules_from(tmp_path, 'extends = "xeri" # ' + "." * 80).family == "xeri"
