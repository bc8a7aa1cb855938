"""Writes a file whole or not at all, and never over one that the user may still need."""

import os
import secrets
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorekeeper.database_files import first_bytes, is_protected, own_file_refusal
from scorekeeper.errors import Conflict, StorageFailure, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _


@contextmanager
def saving(path: Path, *, is_ours: Callable[[Path], bool], force: bool) -> Iterator[Path]:
    """Yield a scratch path to write to, which replaces ``path`` if the block ends well.

    An existing file is replaced only if ``is_ours`` recognises it or ``force`` is set, and its
    permissions are kept. Raises ``Conflict`` if it may not be replaced, and ``StorageFailure``
    if it cannot be.
    """
    with explaining_failures(path):
        target = Path(os.path.realpath(path))
        if is_protected(target):
            raise own_file_refusal(path)
        replaced = _status_if_replaceable(path, target, is_ours, force)
        scratch = target.with_name(f".xeri-{secrets.token_hex(8)}{target.suffix}")
        # The new contents of a private file must not be readable even while they are written.
        scratch.touch(0o600 if replaced else 0o666, exist_ok=False)
        try:
            yield scratch
            with scratch.open("r+b") as written:
                if replaced:
                    _copy_permissions(replaced, written.fileno())
                _flush_to_disk(written.fileno())
            scratch.replace(target)
            _flush_folder(target.parent)
        finally:
            scratch.unlink(missing_ok=True)


@contextmanager
def explaining_failures(path: Path) -> Iterator[None]:
    """Turn the system's errors in the block into a ``StorageFailure`` about writing ``path``."""
    try:
        yield
    except OSError as error:
        raise StorageFailure(
            _("{path} cannot be written: {reason}.").format(
                path=quoted(path), reason=error.strerror or error
            )
        ) from error


def refuse_to_replace(path: Path, *, force: bool) -> None:
    """Raise ``Conflict`` if there is something at the path, unless it is a file and forced."""
    _status_if_replaceable(path, path, lambda _path: False, force)


def begins_with(mark: bytes, within: int = 0) -> Callable[[Path], bool]:
    """Return an ``is_ours`` for files with this mark at most ``within`` bytes from the start."""
    return lambda path: mark in first_bytes(path, within + len(mark))


def overwrite_anyway() -> Hint:
    """Return the hint that goes with every refusal that ``force`` overrules."""
    return Hint(_("To overwrite it"), HintAction.RETRY, force=True)


def _status_if_replaceable(
    path: Path, target: Path, is_ours: Callable[[Path], bool], force: bool
) -> os.stat_result | None:
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise Conflict(_("{path} is not an ordinary file.").format(path=quoted(path)))
    if not (force or is_ours(target)):
        message = _("{path} exists, and xeri did not make it.")
        raise Conflict(message.format(path=quoted(path)), overwrite_anyway())
    return status


def _copy_permissions(original: os.stat_result, descriptor: int) -> None:
    if sys.platform == "win32":
        return  # A file there takes its permissions from its folder.
    # Only root may give a file away, and a memory stick may have no permissions at all.
    for owner, group in ((-1, original.st_gid), (original.st_uid, -1)):
        with suppress(OSError):
            os.fchown(descriptor, owner, group)
    with suppress(OSError):
        os.fchmod(descriptor, stat.S_IMODE(original.st_mode))


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # A network folder does not support it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _flush_folder(folder: Path) -> None:
    """Make a file's new name survive a power cut, where the system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush_to_disk(descriptor)
        finally:
            os.close(descriptor)
