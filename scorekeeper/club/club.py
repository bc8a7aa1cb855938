"""Opens a club's database and offers its use cases."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from scorekeeper.club.backups import Backups
    from scorekeeper.club.export.ownership import Ownership
    from scorekeeper.club.export.service import Export
    from scorekeeper.club.imports.service import Imports
    from scorekeeper.club.live import Live
    from scorekeeper.club.matches import Matches
    from scorekeeper.club.players import Players
    from scorekeeper.club.records.backups import Verification
    from scorekeeper.club.registration import Registrations
    from scorekeeper.club.sample_evening import SampleEvening
    from scorekeeper.club.saved_answers import SavedAnswers
    from scorekeeper.club.scoring import Scoring
    from scorekeeper.club.seasons import Seasons
    from scorekeeper.club.settings import Rules, Settings
    from scorekeeper.club.standings import Standings
    from scorekeeper.club.tokens import Tokens
    from scorekeeper.club.tournaments.service import Tournaments
    from scorekeeper.club.undo.service import Changes
    from scorekeeper.club.web_writes import WebWrites


class Club:
    """A club's database, given as a file's path, a ``postgresql://`` address, or the default.

    It can be shared between threads. Each group of use cases is imported when first used, since
    SQLModel alone doubles the time that a command takes to start.

    ``warn`` is called with a sentence if the records are in danger, as in a synced folder. By
    default that sentence becomes a Python warning.
    """

    def __init__(
        self, location: str | Path | None = None, *, warn: Callable[[str], None] | None = None
    ) -> None:
        from scorekeeper.store.database import Database

        self._database = Database(location, warn=warn)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections to the database. Using the club again opens them anew."""
        self._database.close()

    def verify(self, *, repair: bool = False) -> "Verification":
        """Work out every stored figure again from the entries, and return what differs.

        With ``repair``, wrong figures are rewritten. What was typed is never changed.
        """
        from scorekeeper.club.verify.service import Verifier

        return Verifier(self._database).verify(repair=repair)

    @cached_property
    def matches(self) -> "Matches":
        from scorekeeper.club.matches import Matches

        return Matches(self._database)

    @cached_property
    def scoring(self) -> "Scoring":
        from scorekeeper.club.scoring import Scoring

        return Scoring(self._database)

    @cached_property
    def players(self) -> "Players":
        from scorekeeper.club.players import Players

        return Players(self._database)

    @cached_property
    def standings(self) -> "Standings":
        from scorekeeper.club.standings import Standings

        return Standings(self._database)

    @cached_property
    def tournaments(self) -> "Tournaments":
        from scorekeeper.club.tournaments.service import Tournaments

        return Tournaments(self._database)

    @cached_property
    def seasons(self) -> "Seasons":
        from scorekeeper.club.seasons import Seasons

        return Seasons(self._database)

    @cached_property
    def changes(self) -> "Changes":
        from scorekeeper.club.undo.service import Changes

        return Changes(self._database)

    @cached_property
    def settings(self) -> "Settings":
        from scorekeeper.club.settings import Settings

        return Settings(self._database)

    @cached_property
    def rules(self) -> "Rules":
        from scorekeeper.club.settings import Rules

        return Rules(self._database)

    @cached_property
    def imports(self) -> "Imports":
        from scorekeeper.club.imports.service import Imports

        return Imports(self._database)

    @cached_property
    def export(self) -> "Export":
        from scorekeeper.club.export.service import Export

        return Export(self._database)

    @cached_property
    def backups(self) -> "Backups":
        from scorekeeper.club.backups import Backups

        return Backups(self._database)

    @cached_property
    def ownership(self) -> "Ownership":
        from scorekeeper.club.export.ownership import Ownership

        return Ownership(self._database)

    @cached_property
    def tokens(self) -> "Tokens":
        from scorekeeper.club.tokens import Tokens

        return Tokens(self._database)

    @cached_property
    def registrations(self) -> "Registrations":
        from scorekeeper.club.registration import Registrations

        return Registrations(self._database)

    @cached_property
    def saved_answers(self) -> "SavedAnswers":
        from scorekeeper.club.saved_answers import SavedAnswers

        return SavedAnswers(self._database)

    @cached_property
    def web_writes(self) -> "WebWrites":
        from scorekeeper.club.web_writes import WebWrites

        return WebWrites(self._database)

    @cached_property
    def sample_evening(self) -> "SampleEvening":
        from scorekeeper.club.sample_evening import SampleEvening

        return SampleEvening(self._database)

    @cached_property
    def live(self) -> "Live":
        from scorekeeper.club.live import Live

        return Live(self._database)
