"""Writing a file whole or not at all, and never over someone else's."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scorekeeper.errors import Conflict, StorageFailure, quoted
from scorekeeper.i18n import _


@contextmanager
def saving(path: Path, *, is_ours: Callable[[Path], bool], force: bool) -> Iterator[Path]:
    """Gives a scratch path to write to, which takes the place of ``path`` if all goes well."""
    try:
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise Conflict(_("{path} is not an ordinary file.").format(path=quoted(path)))
        if target.exists() and not (force or is_ours(target)):
            raise Conflict(
                _("{path} exists, and xeri did not make it. To overwrite it: --force").format(
                    path=quoted(path)
                )
            )
        scratch = target.with_name(f".xeri-{secrets.token_hex(8)}{target.suffix}")
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            with scratch.open("r+b") as written:
                os.fsync(written.fileno())
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise StorageFailure(
            _("{path} cannot be written: {reason}.").format(
                path=quoted(path), reason=error.strerror
            )
        ) from error


def begins_with(mark: bytes, within: int = 0) -> Callable[[Path], bool]:
    """A test for ``saving``: our files carry this mark at most ``within`` bytes from the start."""

    def is_ours(path: Path) -> bool:
        with path.open("rb") as stream:
            return mark in stream.read(within + len(mark))

    return is_ours
