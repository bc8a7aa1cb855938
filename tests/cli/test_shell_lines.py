import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.cli.shell_lines import split_line
from scorekeeper.errors import Unreadable
from scorekeeper.hints import as_argument


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"backup Backups\club.backup", ["backup", r"Backups\club.backup"]),
        (r"backup \\nas\share\Λέσχη\a.b", ["backup", r"\\nas\share\Λέσχη\a.b"]),
        (r'backup "C:\My club\a" ..\..\b', ["backup", r"C:\My club\a", r"..\..\b"]),
        ("new O'Neill  Nikos", ["new", "O'Neill", "Nikos"]),
        ("""new 'Nikos P' --note="a b" "" """, ["new", "Nikos P", "--note=a b", ""]),
    ],
)
def test_a_line_is_split_alike_on_every_system(line, words, windows):
    assert split_line(line, windows=windows) == words


def test_escapes_follow_the_systems_own_shell():
    assert split_line(r'Nikos\ P \| "a \"b\" \\"', windows=False) == ["Nikos P", "|", 'a "b" \\']
    assert split_line(r'D:\ "My dir\" "a ""b"""', windows=True) == ["D:\\", "My dir\\", 'a "b"']


@pytest.mark.parametrize("line", ['round "Maria: 26', "round 'Maria: 26"])
def test_an_open_quotation_is_refused(line):
    with pytest.raises(Unreadable, match="never closes"):
        split_line(line)


@given(st.lists(st.text("aλ \\\"'$|.-", max_size=6), max_size=4))
def test_whatever_a_script_quotes_for_a_posix_shell_reads_back(words):
    assert split_line(shlex.join(words), windows=False) == words


@pytest.mark.parametrize(
    ("text", "for_cmd"),
    [
        (r"Backups\club.backup", r"Backups\club.backup"),
        (r"C:\My club\a!", r'"C:\My club\a!"'),
        ('The "Owl"', '"The ""Owl"""'),
        ("%PATH%", '""%"PATH"%""'),
    ],
)
def test_hints_on_windows_use_no_single_quotes(text, for_cmd):
    assert as_argument(text, windows=True) == for_cmd
