"""Recognises the folders in which a SQLite database is not safe.

Its newest changes are in a second file, and its users share memory through a third. A network
folder cannot share that memory between machines, and a syncing program copies the files at
different moments.
"""

import re
import sys
from pathlib import Path, PurePath

from scorekeeper.i18n import _

MOUNTS = Path("/proc/self/mounts")

_NETWORK_FILE_SYSTEM = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|afs|9p|ceph|webdav|davfs|vboxsf"
    r"|fuse\.(sshfs|rclone|gvfsd-fuse|glusterfs|s3fs)"
)
_SYNCED_FOLDER = re.compile(
    r"(Dropbox|OneDrive)( [-(].*)?|Google ?Drive|My Drive|Το Drive μου|iCloud ?Drive"
    r"|Mobile Documents|CloudStorage|Nextcloud|ownCloud|pCloud ?Drive|MEGAsync|SynologyDrive",
    re.IGNORECASE,
)
# What Dropbox and Syncthing leave at the top of a folder that they sync, whatever its name.
_SYNC_MARKERS = (".dropbox.cache", ".stfolder")
_DRIVE_REMOTE = 4


def warning_for(database: Path) -> str | None:
    """Return a warning if a database is in a network folder or a synced one."""
    path = database.resolve()
    if is_on_network(path):
        message = _(
            "The database {database} is in a network folder, where results can be lost. Keep it "
            "on this computer's own disk, and put only backups in that folder."
        )
    elif is_synced(path):
        message = _(
            "The database {database} is in a synced folder, where results can be lost. Keep it "
            "outside that folder, and put only backups there."
        )
    else:
        return None
    return message.format(database=database)


def is_synced(path: Path) -> bool:
    """Return whether a path is in a folder of a syncing program that we know."""
    if any(_SYNCED_FOLDER.fullmatch(name) for name in path.parent.parts):
        return True
    try:
        return any((folder / mark).exists() for folder in path.parents for mark in _SYNC_MARKERS)
    except OSError:
        return False


def is_on_network(path: PurePath) -> bool:
    """Return whether an absolute path, with its links resolved, is on another machine."""
    if path.drive:
        return _is_network_drive(path.drive)
    kinds = _file_systems(path)
    kind = next((kinds[folder] for folder in map(str, path.parents) if folder in kinds), "")
    return bool(_NETWORK_FILE_SYSTEM.fullmatch(kind))


def _is_network_drive(drive: str) -> bool:
    if not drive.endswith(":"):
        return True  # It is a share, such as \\nas\club.
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(f"{drive[-2:]}\\") == _DRIVE_REMOTE)
    return False


def _file_systems(path: PurePath) -> dict[str, str]:
    """Return the kind of file system at each mount point."""
    try:
        if MOUNTS.exists():
            rows = map(str.split, MOUNTS.read_text("utf-8", "surrogateescape").splitlines())
            return {row[1].replace(r"\040", " "): row[2] for row in rows}
        # macOS has no such file. Asking takes a process, so ask only where it mounts shares.
        if path.is_relative_to("/Volumes"):
            import subprocess

            listing = subprocess.run(["/sbin/mount"], capture_output=True, check=False).stdout
            return dict(re.findall(r" on (/.*) \((\w+)", listing.decode(errors="replace")))
    except OSError:
        pass
    return {}
