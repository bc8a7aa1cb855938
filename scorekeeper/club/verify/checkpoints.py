"""Compares the checkpoints with a replay from the first result."""

from collections.abc import Iterator

from sqlmodel import Session

from scorekeeper.club import ratings
from scorekeeper.club.personal_bests import PERSONAL_BESTS
from scorekeeper.club.replays import first_wrong_day, stored_replays
from scorekeeper.i18n import N_, _

_WRONG_RATINGS = N_("The ratings in {rules} stored for {day} do not follow from the results.")
_WRONG_RECORDS = N_("The records in {rules} stored for {day} do not follow from the results.")
_SUBJECTS = {
    ratings.OF_PLAYERS: _WRONG_RATINGS,
    ratings.OF_PARTNERSHIPS: _WRONG_RATINGS,
    PERSONAL_BESTS: _WRONG_RECORDS,
}


def wrong_checkpoints(session: Session) -> Iterator[str]:
    """Yield a sentence for each subject and game that has a wrong checkpoint."""
    for name, rules in stored_replays(session):
        for subject, wording in _SUBJECTS.items():
            if subject.name == name and (day := first_wrong_day(session, subject, rules)):
                yield _(wording).format(rules=rules, day=day)
