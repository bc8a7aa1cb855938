"""Every command. Its module is imported only to run it, so start-up does not grow with the list."""

from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

import typer
from typer._click import Command as Parser

from scorekeeper.i18n import N_

TABLE = N_("At the table")
CLUB = N_("The club")
ALONE = N_("Without a database")
TOURNAMENTS = N_("Tournaments")
ROOM = N_("Files, paper and the room")


class Command(NamedTuple):
    path: str
    section: str
    function: str
    """``module:function`` in this package."""
    summary: str
    examples: tuple[str, ...] = ("",)
    records: bool = False

    def load(self) -> Parser:
        return _parser(self.function)


@cache
def _parser(function: str) -> Parser:
    app = typer.Typer(add_completion=False)
    register = app.command(add_help_option=False, context_settings={"allow_extra_args": True})
    register(resolve_name(f"scorekeeper.cli.{function}"))
    return typer.main.get_command(app)


_COMMANDS = (
    Command(
        "new",
        TABLE,
        "matches:new",
        N_("Open a match."),
        ("Maria Nikos", "Maria+Eleni Nikos+Kostas --dealer Nikos", "Anna Ben Cy --rules lastcard"),
        records=True,
    ),
    Command(
        "round",
        TABLE,
        "scoring:round_",
        N_("Record a round, or with no entries, ask for each."),
        ("", '"Maria: 28 cards, 13 points, 1 xeri"', '"Maria: 26" "Nikos: 9"', '"Anna: out"'),
        records=True,
    ),
    Command(
        "result",
        TABLE,
        "scoring:result",
        N_("End a match by its final score, or by walkover."),
        (
            '"Maria: 154" "Nikos: 120"',
            '--new "Maria: 154" "Nikos: 120"',
            "--stopped",
            "--absent Nikos",
        ),
        records=True,
    ),
    Command(
        "adjust",
        TABLE,
        "scoring:adjust",
        N_("Add a penalty or a bonus."),
        ('"Nikos: -10" --note misdeal',),
        records=True,
    ),
    Command(
        "fix",
        TABLE,
        "scoring:fix",
        N_("Replace or remove a round or a result."),
        ('"Maria: 27 cards, 13 points"', '--round 2 "Maria: 7" "Nikos: 38"', "--remove"),
        records=True,
    ),
    Command(
        "undo",
        TABLE,
        "scoring:undo",
        N_("Take back the latest change to a score sheet."),
        ("", "--match 3"),
    ),
    Command("show", TABLE, "matches:show", N_("Show a score sheet."), ("", "3")),
    Command(
        "match set",
        TABLE,
        "matches:set_",
        N_("Shorten or lengthen an open match."),
        ("3 --target 101",),
        records=True,
    ),
    Command(
        "match join",
        TABLE,
        "matches:join",
        N_("Seat someone between rounds of Last Card."),
        ("3 Dora",),
        records=True,
    ),
    Command(
        "match leave",
        TABLE,
        "matches:leave",
        N_("Let someone go between rounds of Last Card."),
        ("3 Ben",),
        records=True,
    ),
    Command("match delete", TABLE, "matches:delete", N_("Hide a match."), ("3",)),
    Command("match restore", TABLE, "matches:restore", N_("Bring a deleted match back."), ("3",)),
    Command("shell", TABLE, "shell:shell", N_("Stay open, and run commands one a line.")),
    Command("demo", TABLE, "demo:demo", N_("Play a short evening in a temporary database.")),
    Command(
        "standings",
        CLUB,
        "reports:standings",
        N_("Show the club table."),
        ("", "--since 2026-01-01 --by rate", "--pairs", "--rules lastcard"),
    ),
    Command("matches", CLUB, "reports:matches", N_("List matches."), ("--open", "--player Maria")),
    Command(
        "log", CLUB, "reports:log", N_("List every change, with what was typed."), ("", "--match 3")
    ),
    Command("player list", CLUB, "players:list_", N_("List the players.")),
    Command(
        "player show",
        CLUB,
        "players:show",
        N_("Show a player's form, rivals and partners."),
        ("Maria",),
    ),
    Command(
        "player rename", CLUB, "players:rename", N_("Change a player's name."), ('Nikos "Nikos P"',)
    ),
    Command("player merge", CLUB, "players:merge", N_("Mend a mistyped name."), ("Nikso Nikos",)),
    Command(
        "score",
        ALONE,
        "score:score",
        N_("Check and score a round."),
        (
            '"Maria: 28 cards, 13 points, 1 xeri"',
            '"Maria: 26" "Nikos: 9" --proof',
            "--file rounds.txt",
        ),
    ),
    Command(
        "referee",
        ALONE,
        "referee:referee",
        N_("Follow a round play by play."),
        ("", "round.txt --match 3", "--rules lastcard"),
    ),
    Command(
        "rules",
        ALONE,
        "score:rules",
        N_("List the rule sets, or explain one."),
        ("", "pisti", "our-house.toml"),
    ),
    Command(
        "tournament new",
        TOURNAMENTS,
        "tournaments:new",
        N_("Start a tournament."),
        (
            "Cup Maria Nikos Eleni Kostas --format single",
            "Winter --format swiss --entrants pairs.csv --rounds 4 --tables 6",
        ),
        records=True,
    ),
    Command(
        "tournament next",
        TOURNAMENTS,
        "tournaments:next_",
        N_("Make the draw or pair the next round, and say who plays where."),
        ("Cup",),
    ),
    Command(
        "tournament show",
        TOURNAMENTS,
        "tournaments:show",
        N_("Draw the bracket, the cross table or the rounds."),
        ("Cup",),
    ),
    Command(
        "tournament standings",
        TOURNAMENTS,
        "tournaments:standings",
        N_("Show the ranking with its tie-breaks."),
        ("Cup",),
    ),
    Command(
        "tournament add",
        TOURNAMENTS,
        "tournaments:add",
        N_("Enter late arrivals, or bring back one who withdrew."),
        ("Cup Anna Sofia",),
        records=True,
    ),
    Command(
        "tournament withdraw",
        TOURNAMENTS,
        "tournaments:withdraw",
        N_("Take an entrant out; their open match is a walkover."),
        ("Cup Nikos",),
        records=True,
    ),
    Command(
        "tournament substitute",
        TOURNAMENTS,
        "tournaments:substitute",
        N_("Give an entrant's place to someone else."),
        ("Cup Nikos Petros", "Cup Maria+Eleni Maria+Anna"),
        records=True,
    ),
    Command(
        "tournament pair",
        TOURNAMENTS,
        "tournaments:pair",
        N_("Pair two entrants by hand in the next Swiss round."),
        ("Winter Maria Nikos",),
        records=True,
    ),
    Command(
        "tournament bye",
        TOURNAMENTS,
        "tournaments:bye",
        N_("Let an entrant sit out the next Swiss round."),
        ("Winter Maria --points 0.5",),
        records=True,
    ),
    Command(
        "tournament unpair",
        TOURNAMENTS,
        "tournaments:unpair",
        N_("Take back the draw or the newest round."),
        ("Cup",),
    ),
    Command("tournament list", TOURNAMENTS, "tournaments:list_", N_("List the tournaments.")),
    Command(
        "tournament delete",
        TOURNAMENTS,
        "tournaments:delete",
        N_("Hide a tournament and its matches."),
        ("Cup",),
    ),
    Command(
        "tournament restore",
        TOURNAMENTS,
        "tournaments:restore",
        N_("Bring a deleted tournament back."),
        ("Cup",),
    ),
    Command(
        "import",
        ROOM,
        "importing:import_",
        N_("Bring in results, a score sheet or an export."),
        ("results.xlsx --dry-run", "old.csv --dates dmy"),
        records=True,
    ),
    Command(
        "export",
        ROOM,
        "exporting:export",
        N_("Write the club's records to a file."),
        ("club.json", "results.xlsx", "cup.json --format brackets --tournament Cup"),
    ),
    Command(
        "print standings",
        ROOM,
        "printing:standings",
        N_("Lay out the club table for A4."),
        ("--out standings.html",),
    ),
    Command(
        "print match",
        ROOM,
        "printing:match",
        N_("Lay out a score sheet for A4."),
        ("3 --out match.html",),
    ),
    Command(
        "print tournament",
        ROOM,
        "printing:tournament",
        N_("Lay out a tournament for A4."),
        ("Cup --out cup.html",),
    ),
    Command(
        "print slips",
        ROOM,
        "printing:slips",
        N_("Lay out a slip for each table to fill in."),
        ("Cup --out slips.html",),
    ),
    Command(
        "backup",
        ROOM,
        "backups:backup",
        N_("Copy the database safely, even while it is in use."),
        ("club.backup",),
    ),
    Command(
        "restore",
        ROOM,
        "backups:restore",
        N_("Go back to a backup, keeping what it replaces."),
        ("club.backup",),
    ),
    Command(
        "verify", ROOM, "backups:verify", N_("Recompute every stored figure from the entries.")
    ),
    Command(
        "serve",
        ROOM,
        "serve:serve",
        N_("Serve the live pages and the JSON API."),
        ("", "--lan --port 8151"),
    ),
    Command(
        "revoke",
        ROOM,
        "serve:revoke",
        N_("Cancel tokens that the service accepts."),
        ("--match 3", "--all"),
    ),
)

COMMANDS = {command.path: command for command in _COMMANDS}


def commands_under(group: str) -> list[Command]:
    """Of a group such as ``player``, or with no group, every command."""
    return [each for each in _COMMANDS if not group or each.path.startswith(f"{group} ")]
