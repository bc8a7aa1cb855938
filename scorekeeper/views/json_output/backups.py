"""The results of a backup, a restore and a verification as JSON."""

from scorekeeper.club.records.backups import Backup, Restoration, Verification
from scorekeeper.views.json_output.base import Json


class BackupJson(Json):
    file: str
    matches: int


class RestorationJson(BackupJson):
    kept: str | None
    """The file that holds the records which were replaced, if there were any."""


class VerificationJson(Json):
    ok: bool
    matches: int
    rounds: int
    differences: list[str]
    repaired: list[str]


def backup_json(backup: Backup, file: str) -> BackupJson:
    return {"file": file, "matches": backup.matches}


def restoration_json(restored: Restoration, file: str) -> RestorationJson:
    kept = str(restored.kept) if restored.kept else None
    return {"file": file, "matches": restored.matches, "kept": kept}


def verification_json(found: Verification) -> VerificationJson:
    return {
        "ok": found.ok,
        "matches": found.matches,
        "rounds": found.rounds,
        "differences": list(found.differences),
        "repaired": list(found.repaired),
    }
