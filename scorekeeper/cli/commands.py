"""Lists every command. A command's module is imported only when it runs, to keep start-up fast."""

from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from scorekeeper.cli.typer_internals import Parser
from scorekeeper.i18n import N_

BROWSER = N_("In a browser")
MATCHES = N_("At the table")
CLUB = N_("The club")
NO_DATABASE = N_("Without a database")
TOURNAMENTS = N_("Tournaments")
SEASONS = N_("Seasons")
FILES_AND_SERVICE = N_("Files, printing and the live service")


class Command(NamedTuple):
    path: str
    section: str
    function: str
    """The function that runs it, as ``module:function`` within this package."""
    summary: str
    examples: tuple[str, ...] = ("",)
    records: bool = False
    """Whether a refusal should end by saying that nothing was recorded."""

    @property
    def parser(self) -> Parser:
        """Import the command's module, and return the parser of its arguments."""
        return _parser(self.function)


@cache
def _parser(function: str) -> Parser:
    return Parser(resolve_name(f"scorekeeper.cli.{function}"))


_COMMANDS = (
    Command(
        "open",
        BROWSER,
        "open_desk:open_",
        N_("Open the desk in a browser, to run a whole evening from there."),
    ),
    Command(
        "shortcut",
        BROWSER,
        "shortcut:shortcut",
        N_("Put a launcher on the desktop that opens the desk."),
        ("", "--db winter.db"),
    ),
    Command(
        "new",
        MATCHES,
        "matches:new",
        N_("Open a match."),
        ("Maria Nikos", "Maria+Eleni Nikos+Kostas --dealer Nikos", "Anna Ben Cy --rules lastcard"),
        records=True,
    ),
    Command(
        "round",
        MATCHES,
        "scoring:round_",
        N_("Record a round. With no entries, ask for one round after another."),
        (
            "",
            "26 9",
            '"Maria: the cards, 2 aces, 7 faces, good ten, 1 xeri"',
            '"Maria: 28 cards, 13 points, 1 xeri"',
            '"Anna: out"',
        ),
        records=True,
    ),
    Command(
        "result",
        MATCHES,
        "scoring:result",
        N_("End a match by its final score, or by walkover."),
        (
            '"Maria: 154" "Nikos: 120"',
            "--table 3 105 160",
            '--new "Maria: 154" "Nikos: 120"',
            "--stopped",
            "--absent Nikos",
        ),
        records=True,
    ),
    Command(
        "adjust",
        MATCHES,
        "scoring:adjust",
        N_("Add a penalty or a bonus."),
        ('"Nikos: -10" --note misdeal',),
        records=True,
    ),
    Command(
        "fix",
        MATCHES,
        "scoring:fix",
        N_("Replace or remove a round or a result."),
        ('"Maria: 27 cards, 13 points"', '--round 2 "Maria: 7" "Nikos: 38"', "--remove"),
        records=True,
    ),
    Command(
        "undo",
        MATCHES,
        "scoring:undo",
        N_("Take back the latest change to a score sheet, or any line of the log."),
        ("", "--match 3", "--change 12"),
    ),
    Command(
        "rematch",
        MATCHES,
        "matches:rematch",
        N_("Open the last match again, with the same sides."),
        ("", "3", "--rules diloti"),
        records=True,
    ),
    Command("show", MATCHES, "matches:show", N_("Show a score sheet."), ("", "3", "--table 2")),
    Command(
        "match set",
        MATCHES,
        "matches:set_",
        N_("Shorten or lengthen an open match, or correct a date."),
        ("3 --target 101", "3 --date 2026-03-14"),
        records=True,
    ),
    Command(
        "match join",
        MATCHES,
        "matches:join",
        N_("Add a player between rounds of Last Card."),
        ("3 Dora",),
        records=True,
    ),
    Command(
        "match leave",
        MATCHES,
        "matches:leave",
        N_("Take a player out between rounds of Last Card."),
        ("3 Ben",),
        records=True,
    ),
    Command(
        "match delete",
        MATCHES,
        "matches:delete",
        N_("Delete a match. It can be brought back."),
        ("3",),
    ),
    Command("match restore", MATCHES, "matches:restore", N_("Bring a deleted match back."), ("3",)),
    Command("shell", MATCHES, "shell:shell", N_("Stay open and run one command after another.")),
    Command("demo", MATCHES, "demo:demo", N_("Play a short evening in a temporary database.")),
    Command(
        "standings",
        CLUB,
        "reports:standings",
        N_("Show the club's standings."),
        ("", "--since 2026-01-01 --by rate", "--pairs", "--rules lastcard"),
    ),
    Command(
        "matches",
        CLUB,
        "reports:matches",
        N_("List matches."),
        ("--open", "--player Maria", "--since 2026-03"),
    ),
    Command(
        "versus",
        CLUB,
        "players:versus",
        N_("Show how two players or partnerships have done against each other."),
        ("Maria Nikos", "Maria+Eleni Nikos+Kostas --since 2026"),
    ),
    Command(
        "records",
        CLUB,
        "players:records",
        N_("Show the club's titles, runs, comebacks and most xeris."),
        ("", "--rules lastcard"),
    ),
    Command(
        "log", CLUB, "reports:log", N_("List every change, with what was typed."), ("", "--match 3")
    ),
    Command("player list", CLUB, "players:list_", N_("List the players.")),
    Command(
        "player show",
        CLUB,
        "players:show",
        N_("Show a player's form, rivals and partners."),
        ("Maria", "Maria --since 2026"),
    ),
    Command(
        "player rename", CLUB, "players:rename", N_("Change a player's name."), ('Nikos "Nikos P"',)
    ),
    Command(
        "player merge",
        CLUB,
        "players:merge",
        N_("Merge a mistyped name into the right player."),
        ("Nikso Nikos",),
    ),
    Command(
        "player delete",
        CLUB,
        "players:delete",
        N_("Remove a player who has no matches."),
        ("Nikso",),
    ),
    Command(
        "house",
        CLUB,
        "settings:house",
        N_("Keep your own rules in the club, under a name."),
        ("Family target=101", "Quick --extends diloti target=31"),
        records=True,
    ),
    Command(
        "settings",
        CLUB,
        "settings:settings",
        N_("Show or set the club's default game, title and language."),
        ("", '--rules Family --name "Corner Café" --lang el'),
    ),
    Command(
        "score",
        NO_DATABASE,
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
        NO_DATABASE,
        "referee:referee",
        N_("Follow a round play by play."),
        ("", "round.txt --match 3", '--rules diloti "can a 9 take 4 and 5?"', "--rules lastcard"),
    ),
    Command(
        "rules",
        NO_DATABASE,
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
            "Night --like Winter --entrants pairs.csv --cut 8 --consolation --final-best-of 3",
            "Masters --format single --from Winter --places 1-4",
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
        N_("Show the bracket, the cross table or the rounds."),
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
        "tournament set",
        TOURNAMENTS,
        "tournaments:set_",
        N_("Change the name, or settings for matches not yet begun. 0 clears a setting."),
        ("Winter --rounds 3 --tables 8", "Winter --cut 4 --minutes 30"),
        records=True,
    ),
    Command(
        "tournament add",
        TOURNAMENTS,
        "tournaments:add",
        N_("Add late arrivals, or bring back an entrant who withdrew."),
        ("Cup Anna Sofia",),
        records=True,
    ),
    Command(
        "tournament withdraw",
        TOURNAMENTS,
        "tournaments:withdraw",
        N_("Withdraw an entrant, who loses any open match by walkover."),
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
        "tournament swap",
        TOURNAMENTS,
        "tournaments:swap",
        N_("Exchange two entrants' places in matches not yet begun."),
        ("Cup Maria Nikos",),
        records=True,
    ),
    Command(
        "tournament settle",
        TOURNAMENTS,
        "tournaments:settle",
        N_("Order a tie by hand, after a play-off or a lot."),
        ("Winter Nikos Maria",),
        records=True,
    ),
    Command(
        "tournament stop",
        TOURNAMENTS,
        "tournaments:stop",
        N_("End every match under way on its running totals."),
        ("Winter",),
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
        N_("Delete a tournament and its matches. They can be brought back."),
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
        "season new",
        SEASONS,
        "seasons:new",
        N_("Start a season, in which each night gives points by place."),
        ("Winter --points 10,6,4,2 --attend 1 --best 7",),
        records=True,
    ),
    Command(
        "season standings",
        SEASONS,
        "seasons:standings",
        N_("Show a season's standings."),
        ("Winter",),
    ),
    Command(
        "season add",
        SEASONS,
        "seasons:add",
        N_("Make tournaments nights of a season."),
        ("Winter Cup",),
        records=True,
    ),
    Command(
        "season night",
        SEASONS,
        "seasons:night",
        N_("Enter a night of which only the placings are known."),
        ('Winter October Maria Nikos "3. Eleni" "3. Kostas"',),
        records=True,
    ),
    Command(
        "season import",
        SEASONS,
        "seasons:import_",
        N_("Read nights' placings from a spreadsheet or a list."),
        ("Winter placings.xlsx --dry-run",),
        records=True,
    ),
    Command(
        "season remove",
        SEASONS,
        "seasons:remove",
        N_("Take a night out of a season."),
        ("Winter Cup",),
        records=True,
    ),
    Command(
        "season set",
        SEASONS,
        "seasons:set_",
        N_("Rename a season, or change its points."),
        ("Winter --best 8",),
        records=True,
    ),
    Command("season list", SEASONS, "seasons:list_", N_("List the seasons.")),
    Command(
        "import",
        FILES_AND_SERVICE,
        "importing:import_",
        N_("Bring in results, a score sheet or an export."),
        ("results.xlsx --dry-run", "old.csv --dates dmy"),
        records=True,
    ),
    Command(
        "export",
        FILES_AND_SERVICE,
        "exporting:export",
        N_("Write the club's records to a file."),
        ("club.json", "results.xlsx", "cup.json --format brackets --tournament Cup"),
    ),
    Command(
        "print standings",
        FILES_AND_SERVICE,
        "printing:standings",
        N_("Print the club's standings as a PDF, a picture or a page."),
        ("--out standings.pdf",),
    ),
    Command(
        "print match",
        FILES_AND_SERVICE,
        "printing:match",
        N_("Print a score sheet."),
        ("3 --out match.pdf",),
    ),
    Command(
        "print tournament",
        FILES_AND_SERVICE,
        "printing:tournament",
        N_("Print a tournament, with its winners first."),
        ("Cup --out cup.pdf",),
    ),
    Command(
        "print slips",
        FILES_AND_SERVICE,
        "printing:slips",
        N_("Make a slip for each table to fill in."),
        ("Cup --out slips.pdf",),
    ),
    Command(
        "print tables",
        FILES_AND_SERVICE,
        "printing:tables",
        N_("Make a card for each table, with one QR code for the whole tournament."),
        ("Cup --out tables.pdf",),
    ),
    Command(
        "print pairings",
        FILES_AND_SERVICE,
        "printing:pairings",
        N_("Make a list for the wall of who plays where, by name."),
        ("Cup --out wall.pdf",),
    ),
    Command(
        "print poster",
        FILES_AND_SERVICE,
        "printing:poster",
        N_("Make one picture of a tournament's or a season's podium."),
        ("Cup --out cup.png",),
    ),
    Command(
        "print diplomas",
        FILES_AND_SERVICE,
        "printing:diplomas",
        N_("Make a diploma for each winner of a tournament or a season."),
        ("Cup --out diplomas.pdf",),
    ),
    Command(
        "print player",
        FILES_AND_SERVICE,
        "printing:player",
        N_("Print a player's figures and latest results."),
        ("Maria --out maria.pdf",),
    ),
    Command(
        "print season",
        FILES_AND_SERVICE,
        "printing:season",
        N_("Print a season's standings, with every night."),
        ("Winter --out winter.pdf",),
    ),
    Command(
        "text standings",
        FILES_AND_SERVICE,
        "chat_text:standings",
        N_("Write the standings to paste into a chat."),
        ("", "Cup"),
    ),
    Command(
        "text season",
        FILES_AND_SERVICE,
        "chat_text:season",
        N_("Write a season's standings to paste into a chat."),
        ("Winter",),
    ),
    Command(
        "text pairings",
        FILES_AND_SERVICE,
        "chat_text:pairings",
        N_("Write who plays where, to paste into a chat."),
        ("Cup",),
    ),
    Command(
        "publish",
        FILES_AND_SERVICE,
        "publish:publish",
        N_("Write the public pages as a site for any host."),
        ("site",),
    ),
    Command(
        "backup",
        FILES_AND_SERVICE,
        "backups:backup",
        N_("Copy the database safely, even while it is in use."),
        ("club.backup",),
    ),
    Command(
        "restore",
        FILES_AND_SERVICE,
        "backups:restore",
        N_("Go back to a backup, keeping what it replaces."),
        ("club.backup",),
    ),
    Command(
        "verify",
        FILES_AND_SERVICE,
        "backups:verify",
        N_("Recompute every stored figure from the entries."),
    ),
    Command(
        "serve",
        FILES_AND_SERVICE,
        "serve:serve",
        N_("Serve the live pages and the JSON API."),
        ("", "--lan --port 8151"),
    ),
    Command(
        "revoke",
        FILES_AND_SERVICE,
        "serve:revoke",
        N_("Cancel tokens that the service accepts."),
        ("--match 3", "--all"),
    ),
)

COMMANDS = {command.path: command for command in _COMMANDS}


def commands_under(group: str) -> list[Command]:
    """Return the commands of a group such as ``player``, or every command if the group is empty."""
    return [each for each in _COMMANDS if not group or each.path.startswith(f"{group} ")]
