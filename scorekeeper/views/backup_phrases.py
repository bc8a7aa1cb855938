"""Says in words what a restore did, and what a verification found."""

from scorekeeper.club.records.backups import Restoration, Verification
from scorekeeper.i18n import _, ngettext


def restored(restoration: Restoration, file: str, kept: str | None) -> list[str]:
    """``kept`` is what to call the file that holds the records which were replaced."""
    done = ngettext(
        "Restored {count} match from {path}.",
        "Restored {count} matches from {path}.",
        restoration.matches,
    )
    sentences = [done.format(count=restoration.matches, path=file)]
    if kept:
        sentences.append(_("What it replaced is kept in {path}").format(path=kept))
    return sentences


def repairs(found: Verification) -> list[str]:
    if not (mended := len(found.repaired)):
        return []
    done = ngettext("Rewrote {count} figure.", "Rewrote {count} figures.", mended)
    return [*found.repaired, done.format(count=mended)]


def verdict(found: Verification) -> str:
    if found.ok:
        sound = ngettext(
            "Checked {count} match: every figure agrees with the entries.",
            "Checked {count} matches: every figure agrees with the entries.",
            found.matches,
        )
        return sound.format(count=found.matches)
    wrong = len(found.differences)
    return ngettext("Found {count} difference.", "Found {count} differences.", wrong).format(
        count=wrong
    )
