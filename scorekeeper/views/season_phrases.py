"""Describes a season in words, for the terminal, the pages and paper."""

from scorekeeper.club.records.seasons import Night, NightScore, Season
from scorekeeper.i18n import _, all_of, ngettext
from scorekeeper.views.phrases import number


def scheme(season: Season) -> str:
    """Say how the points are given."""
    points = ", ".join(map(str, season.points))
    sentences = [_("Points by place: {points}.").format(points=points)]
    if season.attend:
        sentences.append(_("For coming: {points}.").format(points=season.attend))
    if best := season.best:
        counted = ngettext(
            "Only each player's best night counts.",
            "Each player's best {count} nights count.",
            best,
        )
        sentences.append(counted.format(count=best))
    return " ".join(sentences)


def progress(season: Season) -> str:
    """Say how many nights the table rests on."""
    count = sum(night.finished for night in season.nights)
    wording = ngettext("Points after {count} night", "Points after {count} nights", count)
    return wording.format(count=count)


def night_points(score: NightScore | None) -> str:
    """Write a night's points, in brackets if they are dropped."""
    if score is None:
        return ""
    return f"({number(score.points)})" if score.dropped else number(score.points)


def outcome(night: Night) -> str:
    return all_of(night.winners) if night.finished else _("not finished yet")


def dropped_note(season: Season) -> str:
    dropped = any(score and score.dropped for row in season.rows for score in row.nights)
    return _("Points in brackets do not count.") if dropped else ""
