"""The ``backup``, ``restore`` and ``verify`` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from scorekeeper.cli.invocation import Context, Invocation
from scorekeeper.cli.options import Overwrite
from scorekeeper.club.records.backups import Verification
from scorekeeper.files.backups import back_up
from scorekeeper.hints import as_argument
from scorekeeper.i18n import N_, _, ngettext
from scorekeeper.views import backup_phrases
from scorekeeper.views.json_output.backups import backup_json, restoration_json, verification_json

BackupFile = Annotated[str, Argument(metavar="FILE", help=N_("The backup's file."))]


def backup(ctx: Context, file: BackupFile, force: Overwrite = False) -> None:
    made = back_up(ctx.obj.unopened_club, Path(file), force=force)
    if ctx.obj.as_json:
        ctx.obj.emit(backup_json(made, file))
        return
    done = ngettext(
        "Backed up {count} match to {path}.", "Backed up {count} matches to {path}.", made.matches
    )
    ctx.obj.say(done.format(count=made.matches, path=file))
    ctx.obj.hint(_("To go back to it: xeri restore {path}").format(path=as_argument(file)))


def restore(
    ctx: Context,
    file: BackupFile,
    force: Annotated[
        bool, Option("--force", help=N_("Move aside a database that xeri did not make."))
    ] = False,
) -> None:
    restored = ctx.obj.unopened_club.backups.restore(Path(file), force=force)
    kept = str(restored.kept) if restored.kept else None
    if ctx.obj.as_json:
        ctx.obj.emit(restoration_json(restored, file))
        return
    for sentence in backup_phrases.restored(restored, file, kept):
        ctx.obj.say(sentence)
    if kept and restored.kept_is_usable:
        ctx.obj.hint(_("To go back to it: xeri restore {path}").format(path=as_argument(kept)))


def verify(
    ctx: Context,
    repair: Annotated[
        bool, Option("--repair", help=N_("Rewrite the figures that differ from their entries."))
    ] = False,
) -> None:
    found = ctx.obj.unopened_club.verify(repair=repair)
    if ctx.obj.as_json:
        ctx.obj.emit(verification_json(found))
    else:
        _report(ctx.obj, found, repair)
    if not found.ok:
        raise Exit(1)


def _report(invocation: Invocation, found: Verification, repair: bool) -> None:
    for sentence in backup_phrases.repairs(found):
        invocation.say(sentence)
    for sentence in found.differences:
        invocation.say(sentence, "red")
    invocation.say(backup_phrases.verdict(found))
    if found.ok:
        return
    if found.matches and not repair:
        invocation.hint(_("To rewrite the figures from the entries: xeri verify --repair"))
    else:
        invocation.hint(_("This cannot be repaired. To go back to a backup: xeri restore FILE"))
