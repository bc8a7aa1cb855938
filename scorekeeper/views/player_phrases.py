"""Words the club table's scores, a player's figures and the records, for the terminal and pages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.club.records.players import Profile, Versus
from scorekeeper.club.records.standings import ClubRecords, Feat, Standing
from scorekeeper.games.rule_sets import display_name
from scorekeeper.i18n import _, ngettext, pgettext
from scorekeeper.views.phrases import UNKNOWN


class ScoreColumn(NamedTuple):
    heading: str
    short: str
    cells: Sequence[str]
    is_minor: bool = True
    """Whether a narrow page does without it."""


class FeatList(NamedTuple):
    title: str
    heading: str
    """What the values are."""
    feats: Sequence[Feat]


def score_columns(rows: Sequence[Standing]) -> Iterator[ScoreColumn]:
    """Yield the club table's columns after the results. One that nobody has is left out."""
    for heading, short, values in _scores(rows):
        if any(value is not None for value in values):
            cells = [UNKNOWN if value is None else str(value) for value in values]
            yield ScoreColumn(heading, short, cells, is_minor=heading != _("Average place"))


def _scores(rows: Sequence[Standing]) -> Iterator[tuple[str, str, Sequence[object]]]:
    if any(map(_is_last_card, rows)):
        places = [f"{row.average_place:.2f}" for row in rows]
        yield _("Average place"), pgettext("average place", "Place"), places
        yield _("Rounds won"), pgettext("rounds won", "Rounds"), [row.rounds_won for row in rows]
        penalties = [row.penalty_points for row in rows]
        yield _("Penalty points"), pgettext("penalty points", "Pen."), penalties
    else:
        yield _("For"), "+", [row.points_for for row in rows]
        yield _("Against"), "-", [row.points_against for row in rows]
    xeris = [row.xeris if row.xeris_known else None for row in rows]
    yield _("Xeris"), pgettext("xeris", "X"), xeris


def figures(profile: Profile) -> dict[str, object]:
    """Return those of a player's scores that are known, by their labels."""
    is_last_card = _is_last_card(profile)
    has_points = not is_last_card and (profile.points_for or profile.points_against)
    points = f"{profile.points_for}–{profile.points_against}"
    known = {
        _("Points for and against"): points if has_points else None,
        _("Average place"): f"{profile.average_place:.2f}" if is_last_card else None,
        _("Rounds won"): profile.rounds_won,
        _("Penalty points"): profile.penalty_points,
        _("Xeris a round"): profile.xeri_rate,
    }
    return {label: value for label, value in known.items() if value is not None}


def _is_last_card(row: Standing | Profile) -> bool:
    return row.rounds_won is not None or row.penalty_points is not None


def rating_range(profile: Profile) -> str:
    """Say where a rating's history begins, and where it was at its highest."""
    first, highest = profile.history[0], max(profile.history, key=lambda point: point.rating)
    return _("From {first} on {began}. The highest was {highest}, on {date}.").format(
        first=f"{first.rating:.1f}",
        began=first.date,
        highest=f"{highest.rating:.1f}",
        date=highest.date,
    )


def matches_between(versus: Versus) -> str:
    rules = display_name(versus.rules)
    if not versus.played:
        return _("They have no finished matches of {rules} against each other.").format(rules=rules)
    played = ngettext("{count} match of {rules}", "{count} matches of {rules}", versus.played)
    drawn = ngettext("{count} drawn", "{count} drawn", versus.drawn).format(count=versus.drawn)
    parts = [played.format(count=versus.played, rules=rules), *[drawn] * bool(versus.drawn)]
    return ", ".join(parts) + "."


def feat_lists(records: ClubRecords) -> list[FeatList]:
    """Return the lists of records that have anything in them."""
    lists = [
        FeatList(_("Longest run of wins"), _("Wins"), records.longest_runs),
        FeatList(_("Greatest comeback"), _("Behind by"), records.comebacks),
        FeatList(_("Most xeris in a round"), _("Xeris"), records.most_xeris),
    ]
    return [each for each in lists if each.feats]


def records_title(records: ClubRecords) -> str:
    return _("Club records: {rules}").format(rules=display_name(records.rules))


def no_records() -> str:
    return _("There are no records yet. They come from runs of wins, rounds and tournaments.")
