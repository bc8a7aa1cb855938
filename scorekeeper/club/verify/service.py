"""The whole check of a database: first its own structure, then every figure in it."""

from sqlmodel import Session

from scorekeeper.club.records.backups import Verification
from scorekeeper.club.verify.database import Audit
from scorekeeper.errors import quoted
from scorekeeper.i18n import _
from scorekeeper.store.sqlite_files import damage


def verification(session: Session, *, repair: bool = False) -> Verification:
    if findings := damage(session.connection()):
        wording = _("The database is damaged: {finding}.")
        return Verification(0, 0, tuple(wording.format(finding=quoted(each)) for each in findings))
    audit = Audit(session, repair=repair)
    audit.run()
    return Verification(
        audit.matches, audit.rounds, tuple(audit.differences), tuple(audit.repaired)
    )
