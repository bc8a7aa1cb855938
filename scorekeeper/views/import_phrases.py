"""Says in words what an import did, or would do."""

from scorekeeper.club.records.imports import Imported
from scorekeeper.i18n import _, ngettext


def summary(done: Imported) -> list[str]:
    sentences = [message.format(count=count) for count, message in _counts(done) if count]
    if not (done.added or done.continued or done.corrected):
        sentences.append(_("No new matches."))
    return sentences


def _counts(done: Imported) -> list[tuple[int, str]]:
    added, continued, skipped, failed = done.added, done.continued, done.skipped, done.unchecked
    if done.dry_run:
        new = ngettext("{count} match would be added.", "{count} matches would be added.", added)
    else:
        new = ngettext("Added {count} match.", "Added {count} matches.", added)
    longer = ngettext(
        "{count} match has new rounds.", "{count} matches have new rounds.", continued
    )
    old = ngettext("{count} match was here already.", "{count} matches were here already.", skipped)
    marked = ngettext(
        "{count} row is marked unchecked.", "{count} rows are marked unchecked.", failed
    )
    fixed = ngettext(
        "{count} row corrects an earlier match.",
        "{count} rows correct earlier matches.",
        done.corrected,
    )
    return [
        (added, new),
        (continued, longer),
        (done.corrected, fixed),
        (skipped, old),
        (failed, marked),
    ]
