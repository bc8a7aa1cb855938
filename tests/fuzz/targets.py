"""The parsers that we wrote. Whatever the bytes, each may answer or refuse, and nothing else."""

import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from scorekeeper.club import Club, score_round
from scorekeeper.club.records.imports import ImportOptions
from scorekeeper.club.records.layouts import Shape
from scorekeeper.errors import Refusal
from scorekeeper.files.json_export import import_json
from scorekeeper.files.spreadsheets.entrant_lists import entrants_in_file
from scorekeeper.files.spreadsheets.importing import ReadOptions, import_spreadsheet
from scorekeeper.files.spreadsheets.placings import import_placings
from scorekeeper.games.referee_session import RefereeSession
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.notation.teams import read_entrant


@cache
def _scratch():
    return tempfile.TemporaryDirectory()


@cache
def _club():
    club = Club(Path(_scratch().name, "club.db"))
    club.seasons.new("Winter")
    return club


@cache
def _presets():
    return [load_rules(name) for name in preset_names()]


def _saved(content, name):
    path = Path(_scratch().name, name)
    path.write_bytes(content)
    return path


def entries(content):
    for rules in _presets():
        with suppress(Refusal):
            score_round(content.decode(errors="surrogateescape"), rules=rules)


def records(content):
    """A refused line does not stop the round, as at a live table."""
    for rules in _presets():
        with suppress(Refusal):
            record = RefereeSession(rules.game)
            for line in content.decode(errors="replace").splitlines():
                with suppress(Refusal):
                    record.read(line)
            record.expects()
            record.report()


def rule_files(content):
    """Rules that load must also be usable."""
    try:
        rules = load_rules(str(_saved(content, "house.toml")))
    except Refusal:
        return
    rules.game.explain()
    for example in rules.game.examples(["Anna", "Ben"]):
        with suppress(Refusal):
            score_round(example, rules=rules)


def sheets(content):
    path = _saved(content, "sheet.csv")
    for unchecked in (False, True):
        with suppress(Refusal):
            import_spreadsheet(_club(), path, ImportOptions(unchecked=unchecked, dry_run=True))


def layouts(content):
    """The first line overrules the guess, with a shape or with the columns' meanings."""
    given, _newline, table = content.partition(b"\n")
    text = given.decode(errors="replace")
    reading = ReadOptions(shape=text) if text in set(Shape) else ReadOptions(columns=text)
    with suppress(Refusal):
        import_spreadsheet(
            _club(), _saved(table, "sheet.csv"), ImportOptions(dry_run=True), reading
        )


def sign_ups(content):
    """Whatever is read as an entrant must be one that a tournament can read."""
    try:
        read = entrants_in_file(_saved(content, "entrants.txt"))
    except Refusal:
        return
    for entrant in read.entrants:
        read_entrant(entrant)


def placings(content):
    with suppress(Refusal):
        import_placings(_club(), "Winter", _saved(content, "placings.csv"), dry_run=True)


def exports(content):
    with suppress(Refusal):
        import_json(_club(), _saved(content, "club.json"), dry_run=True)


TARGETS = {
    target.__name__: target
    for target in (entries, records, rule_files, sheets, layouts, sign_ups, placings, exports)
}
