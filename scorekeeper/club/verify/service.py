"""Checks a whole database: first its own structure, and then every figure in it."""

from sqlmodel import Session

from scorekeeper.club.records.backups import Verification
from scorekeeper.club.records.log import Action
from scorekeeper.club.transaction import UseCases
from scorekeeper.club.verify.database import DatabaseCheck
from scorekeeper.errors import quoted
from scorekeeper.i18n import _
from scorekeeper.store.sqlite_files import damage


class Verifier(UseCases):
    def verify(self, *, repair: bool = False) -> Verification:
        """Check the club. A repair is logged only if it changed something."""
        if not repair:
            with self._database.reading() as session:
                return verification(session)
        with self._transaction(Action.REPAIR, repair=True) as transaction:
            found = verification(transaction.session, repair=True)
            if found.repaired:
                transaction.log()
        return found


def verification(session: Session, *, repair: bool = False) -> Verification:
    """Check a database inside the caller's transaction, and return what was found."""
    if findings := damage(session.connection()):
        wording = _("The database is damaged: {finding}.")
        return Verification(0, 0, tuple(wording.format(finding=quoted(each)) for each in findings))
    check = DatabaseCheck(session, repair=repair)
    check.run()
    return Verification(
        check.matches, check.rounds, tuple(check.differences), tuple(check.repaired)
    )
