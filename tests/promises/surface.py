"""Everything that a program may rely on, one promise a line."""

import dataclasses
import inspect
import json
import re
from pathlib import Path
from typing import Unpack, get_args, get_origin

from engine.match import Ending, Terms, Verdict
from engine.tournament.schedule import Section
from scorekeeper import errors
from scorekeeper.cli.commands import COMMANDS
from scorekeeper.club import Club, score_round
from scorekeeper.club.records.log import Change, Undone
from scorekeeper.club.records.matches import (
    CheckedRound,
    Kind,
    Match,
    Placing,
    Score,
    SheetLine,
    Side,
    Status,
)
from scorekeeper.club.records.notices import Notices
from scorekeeper.club.records.players import Player, Profile, RatingPoint, Record, Rival, Versus
from scorekeeper.club.records.seasons import Night, NightScore, Season, SeasonRank
from scorekeeper.club.records.settings import ClubSettings, KeptRules
from scorekeeper.club.records.standings import ClubRecords, ClubTable, Feat, Standing, TitleHolder
from scorekeeper.club.records.tournaments import Fixture, Forecast, Rank, Rest, Seat, Tournament
from scorekeeper.games.interface import Proof
from scorekeeper.games.rule_sets import load_rules
from scorekeeper.notation.rule_files import preset_names
from scorekeeper.resources import DATA
from scorekeeper.views.pages.links import entry_link
from scorekeeper.web import api, pages
from scorekeeper.web.desk import first_page
from tests.runner import Runner

RECORD = Path(__file__).with_name("surface.txt")

DESKS = (
    "matches",
    "scoring",
    "players",
    "standings",
    "tournaments",
    "settings",
    "rules",
    "changes",
    "seasons",
)
RESULTS = (
    *(Match, Side, SheetLine, Score, Notices, CheckedRound, Change, ClubTable, Standing),
    *(ClubRecords, Feat, TitleHolder, RatingPoint, Rival, Versus),
    *(Player, Profile, Record, Tournament, Fixture, Forecast, Seat, Rank),
    *(
        Placing,
        Terms,
        Proof,
        Rest,
        ClubSettings,
        KeptRules,
        Undone,
        Season,
        SeasonRank,
        Night,
        NightScore,
    ),
)
ENUMS = (Status, Kind, Ending, Verdict, Section)
NOT_PROMISED = {"game", "tree", "shape"}  # These serve the views, and hold the engine's types.
# The shell answers as the commands do, the service never ends, and tests/web holds its first line.
WITHOUT_AN_ANSWER = {"shell", "serve", "open"}

TOUR = """
new Maria Nikos --dealer Nikos
round "Maria: 28 cards, 13 points, 1 xeri"
round "Maria: 15" "Nikos: 12"
adjust "Nikos: -10" --note misdeal
fix "Maria: 26" "Nikos: 9"
undo
match set 1 --target 101
print match 1 --out {tmp}/match.html
result "Maria: 154" "Nikos: 120"
result --new "Maria+Eleni: 154" "Nikos+Kostas: 120"
show 1
match delete 1
match restore 1
undo --change 11
undo --change 12
new Anna Ben Cy --rules lastcard-points
round "Anna: out" "Ben: Kh 3s" "Cy: 27"
match join 3 Dora
match leave 3 Cy
standings --by rating
matches
log
player list
player show Maria
versus Maria Nikos --since 2020
player rename Dora Dori
player merge Dori Eleni
new Maria Typo
match delete 4
player delete Typo
score "Maria: 26" "Nikos: 9" --proof
referee {examples}/xeri-round.txt
referee {examples}/lastcard-round.txt --rules lastcard
referee {examples}/lastcard-round.txt
rules
rules xeri
house Family target=101
settings --name Corner
rematch 1
result 160 120
tournament new Cup A B C D --format swiss
tournament add Cup E F
tournament pair Cup A B
tournament bye Cup C
tournament unpair Cup
tournament next Cup
tournament substitute Cup A G
tournament withdraw Cup B
tournament show Cup
tournament new Night "Aces: H+I" J+K L+M N+O --format swiss --rounds 1 --cut 2 --minutes 30
tournament set Night --final-best-of 3
tournament next Night
tournament swap Night Aces J
round "Aces: 13" "N: 12" --unchecked
round "J: 13" "L: 12" --unchecked
tournament stop Night
tournament settle Night J Aces
tournament next Night
tournament standings Night
tournament standings Cup
tournament list
print standings --out {tmp}/standings.html
print tournament Cup --out {tmp}/cup.html
print slips Cup --out {tmp}/slips.html --url http://127.0.0.1:8151
print tables Cup --out {tmp}/tables.html --url http://127.0.0.1:8151
print pairings Cup --out {tmp}/pairings.html
print poster Cup --out {tmp}/poster.html
print player A --out {tmp}/player.html
text standings Cup
text pairings Cup
publish {tmp}/site
tournament new Final A B --format single
tournament next Final
tournament withdraw Final B
print diplomas Final --out {tmp}/diplomas.html
tournament delete Cup
tournament restore Cup
season new Winter
season add Winter Cup
season night Winter October A B
season import Winter {examples}/placings.csv
season set Winter --best 1
season remove Winter Cup
season standings Winter
new Zoe Yan --target 40
round "Zoe: 28 cards, 13 points, 1 xeri"
round "Yan: 28 cards, 13 points, 2 xeris"
records
season list
print season Winter --out {tmp}/season.html
text season Winter
import {examples}/sheet.csv
export {tmp}/club.json
backup {tmp}/club.backup
restore {tmp}/club.backup
verify
revoke --all
shortcut --folder {tmp}
demo
"""


def current(folder):
    with Club(folder / "tour.db") as club:
        answers = _json_keys(Runner(folder / "tour.db", club), folder)
        return {*_commands(), *answers, *_rules(), *_routes(), *_pages(), *_python(club)}


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def _commands():
    for path, command in COMMANDS.items():
        yield f"command {path}"
        for option in (each for each in command.parser.parameters if each.is_option):
            yield f"flag {path} {option.label}"
            yield from (f"flag {path} {option.label} {choice}" for choice in option.choices)


def _json_keys(xeri, folder):
    toured = set()
    for line in TOUR.format(tmp=folder, examples=DATA / "examples").strip().splitlines():
        path = next(each for each in COMMANDS if f"{line} ".startswith(f"{each} "))
        toured.add(path)
        answer = json.loads(xeri.run(f"--json {line}").out)
        keys = (key for key in _key_paths(answer) if not key.startswith(".steps[].answer."))
        # A rule set's own keys are promised as rule keys, and its cards are values.
        yield from (
            f"json {path} {key}" for key in keys if not re.search(r"\.(points|powers)\.", key)
        )
    assert toured == COMMANDS.keys() - WITHOUT_AN_ANSWER, "Add each new command to the tour."


def _key_paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            if key != "hands":  # Its keys are people's names.
                yield from _key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _key_paths(inner, f"{path}[]")


def _rules():
    for name in preset_names():
        rules = load_rules(name)
        yield f"preset {name}"
        keys = (*(each.key for each in rules.game.rule_keys), *rules.game.tolerated_keys)
        yield from (f"rule-key {type(rules.game).__name__} {key}" for key in keys)


def _routes():
    description = api.description()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield f"route {method.upper()} {path}"
            for parameter in operation.get("parameters", ()):
                yield f"route {method.upper()} {path} {parameter['name']}"
    for key in description["components"]["schemas"]["NewRound"]["properties"]:
        yield f"route POST /api/matches/{{match}}/rounds .{key}"


def _pages():
    """People bookmark these, and the link on a printed slip can never be changed."""
    yield f"link slip {entry_link('', '{match}', '{token}')}"
    for route in (*pages.router.routes, *first_page.router.routes):
        yield f"page {route.path_format}"
        yield from (
            f"page {route.path_format} {each.alias}" for each in route.dependant.query_params
        )


def _python(club):
    yield from _signature("Club", Club)
    yield from _signature("Club.close", club.close)
    yield from _signature("score_round", score_round)
    for desk in DESKS:
        for name, method in inspect.getmembers(getattr(club, desk), inspect.ismethod):
            if not name.startswith("_"):
                yield from _signature(f"Club.{desk}.{name}", method)
    for result in RESULTS:
        fields = getattr(result, "_fields", None) or [f.name for f in dataclasses.fields(result)]
        derived = [name for name in vars(result) if not name.startswith("_")]
        yield from (
            f"python {result.__name__}.{name}" for name in {*fields, *derived} - NOT_PROMISED
        )
    for enum in ENUMS:
        yield from (f"python {enum.__name__}.{each.name} = {each.value}" for each in enum)
    for refusal in (
        each for each in errors.Refusal.__subclasses__() if each.__module__ == errors.__name__
    ):
        yield f"python errors.{refusal.__name__} {refusal.code}"


def _signature(name, function):
    """A positional argument's place is part of the promise, and so is being optional."""
    yield f"python {name}"
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "" if parameter.kind >= parameter.KEYWORD_ONLY else f" at {place}"
        yield f"python {name}({parameter.name}){position}"
        if parameter.default is not parameter.empty:
            yield f"python {name}({parameter.name}) optional"
        if get_origin(parameter.annotation) is Unpack:
            [options] = get_args(parameter.annotation)
            yield from (f"python {name}({key})" for key in options.__annotations__)
            yield from (f"python {name}({key}) optional" for key in options.__optional_keys__)
