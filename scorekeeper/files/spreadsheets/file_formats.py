"""Opens a spreadsheet with the reader for its file format."""

from pathlib import Path

from scorekeeper.database_files import first_bytes
from scorekeeper.errors import Unreadable, quoted
from scorekeeper.files.spreadsheets.csv_files import read_csv
from scorekeeper.files.spreadsheets.tables import Table
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SQLITE = b"SQLite format 3\0"


def read_tables(path: Path, encoding: str | None = None) -> list[Table]:
    """Return a file's tables. The format is told by the content, since extensions mislead."""
    start = first_bytes(path)
    if start.startswith(_SQLITE):
        raise Unreadable(
            _("{name} is a database or a backup.").format(name=quoted(path.name)),
            Hint(_("To go back to it"), HintAction.RESTORE_BACKUP, file=str(path)),
        )
    if start.startswith(_OLD_OFFICE):
        from scorekeeper.files.spreadsheets.xls_files import read_xls

        return read_xls(path)
    if start.startswith(_ZIP):
        from scorekeeper.files.spreadsheets.workbooks import read_workbook

        return read_workbook(path)
    return [read_csv(path, encoding)]
