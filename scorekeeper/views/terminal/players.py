"""A player's profile, a rivalry and the club's records."""

from collections.abc import Iterable, Sequence

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from scorekeeper.club.records.players import Profile, Record, Versus
from scorekeeper.club.records.standings import ClubRecords
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import _, all_of
from scorekeeper.views import phrases, player_phrases
from scorekeeper.views.terminal import lists
from scorekeeper.views.terminal.grid import Grid, Heading

_ROWS_SHOWN = 10
_TITLES_NAMED = 3
_LONGEST_SPARKLINE = 60


class Sparkline:
    """Draws values as one line of bars. Of more than fit, it takes some at even intervals."""

    def __init__(self, values: Sequence[float]) -> None:
        self._values = values

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        bars = "_.-=*#" if options.ascii_only else "▁▂▃▄▅▆▇█"
        count = min(len(self._values), options.max_width - 1, _LONGEST_SPARKLINE)
        last = len(self._values) - 1
        shown = [self._values[last * step // max(count - 1, 1)] for step in range(count)]
        low, span = min(self._values), max(self._values) - min(self._values) or 1
        levels = (round((value - low) / span * (len(bars) - 1)) for value in shown)
        yield Text(" " + "".join(bars[level] for level in levels), "green")


def profile(profile: Profile) -> RenderableType:
    rules = display_name(profile.rules)
    title = Text.assemble((profile.name, "bold"), (f" ({rules})", "dim"))
    if not profile.played:
        nothing = Text(_("No finished matches of {rules} yet.").format(rules=rules))
        return Group(title, nothing, *_other_games(profile.others))
    facts = {
        _("Played"): profile.played,
        _("Won, drawn, lost"): f"{profile.won}–{profile.drawn}–{profile.lost}",
        **player_phrases.figures(profile),
        _("Latest results, oldest first"): " ".join(map(phrases.verdict_letter, profile.form)),
        _("Best partner"): profile.partners[0].name if profile.partners else None,
        _("Rating"): None if profile.rating is None else f"{profile.rating:.1f}",
    }
    grid = Grid([Heading("", is_text=True)] * 2)
    for label, value in facts.items():
        if value is not None:
            grid.add(Text(label, "dim"), value)
    return Group(
        title,
        grid,
        *_history(profile),
        *_results(_("Opponent"), profile.opponents),
        *_results(_("Partner"), profile.partners),
        *_other_games(profile.others),
    )


def versus(versus: Versus) -> RenderableType:
    first, second = versus.sides
    return Group(
        Text(f"{first.name} {first.won}–{second.won} {second.name}", "bold"),
        Text(player_phrases.matches_between(versus)),
        *((Text(), lists.matches(versus.matches)) if versus.matches else ()),
        *_other_games(versus.others),
    )


def records(records: ClubRecords) -> RenderableType:
    parts: list[RenderableType] = []
    if records.titles:
        name, won = Heading(_("Name"), is_text=True), Heading(_("Latest"), is_text=True)
        grid = Grid([name, Heading(_("Titles")), won])
        for holder, tournaments in records.titles[:_ROWS_SHOWN]:
            grid.add(holder, len(tournaments), ", ".join(tournaments[::-1][:_TITLES_NAMED]))
        parts += [Text(), Text(_("Tournaments won"), "bold"), grid]
    for title, heading, feats in player_phrases.feat_lists(records):
        where = [Heading(_("Date")), Heading(_("Match"), "#")]
        where += [Heading(_("Round"))] if feats[0].round else []
        grid = Grid([Heading(_("Name"), is_text=True), Heading(heading), *where])
        for feat in feats:
            grid.add(*feat)
        parts += [Text(), Text(title, "bold"), grid]
    return Group(
        Text(player_phrases.records_title(records), "bold"),
        *(parts or [Text(player_phrases.no_records())]),
        *_other_games(records.others),
    )


def _history(profile: Profile) -> Iterable[RenderableType]:
    if len(profile.history) > 1:
        yield Sparkline([point.rating for point in profile.history])
        yield Text(f" {player_phrases.rating_range(profile)}", "dim")


def _results(heading: str, records: Sequence[Record]) -> Iterable[RenderableType]:
    grid = Grid([Heading(heading, is_text=True), *lists.result_headings()])
    for record in records[:_ROWS_SHOWN]:
        grid.add(*record)
    return (Text(), grid) if records else ()


def _other_games(games: Sequence[str]) -> Iterable[Text]:
    if games:
        yield Text(_("Other games, with --rules: {names}.").format(names=all_of(games)), "dim")
