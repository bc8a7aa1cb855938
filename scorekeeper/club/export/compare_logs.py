"""Works out how an export is related to the club that imports it.

Every change is logged with its time to the microsecond, and an export includes the log. So if two
logs have a line in common, one club took records from the other. If one log has every line of the
other, that club has all of the other's records.
"""

from datetime import datetime
from hashlib import blake2b

from sqlmodel import Session, select

from scorekeeper.club.export import schema_v2
from scorekeeper.club.records.export import Effect
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.store.tables import ChangeRow


def effect_of(session: Session, source: schema_v2.Source) -> Effect:
    """Return what an import would do. Raises ``Conflict`` if matches would count twice."""
    logged = select(ChangeRow.id, ChangeRow.at, ChangeRow.action, ChangeRow.typed)
    ours = {
        change: _fingerprint(at, action, typed)
        for change, at, action, typed in session.exec(logged.execution_options(yield_per=2_000))
    }
    if not ours:
        return Effect.WHOLE
    known = set(ours.values())
    shared = in_place = new = 0
    for change in schema_v2.Change.read(source):
        fingerprint = _fingerprint(change.at, change.action, change.typed)
        shared += fingerprint in known
        new += fingerprint not in known
        in_place += ours.get(change.id) == fingerprint
    if not shared:
        return Effect.MERGED
    if not new:
        return Effect.NOTHING
    if in_place == len(ours):
        return Effect.UPDATED
    raise Conflict(
        _(
            "Some of this export's records are here already, and both it and this club have "
            "others. Importing it would count matches twice."
        ),
        Hint(_("To import it into a new database"), HintAction.RETRY, db=None),
    )


def _fingerprint(at: datetime, action: str, typed: str) -> bytes:
    return blake2b(f"{at.timestamp():.6f} {action} {typed}".encode(), digest_size=12).digest()
