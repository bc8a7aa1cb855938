"""Fills an empty club with a tournament that is under way, for a newcomer to try."""

from itertools import cycle
from typing import NamedTuple

from sqlmodel import col, select

from scorekeeper.club.live import Live
from scorekeeper.club.records.log import Action
from scorekeeper.club.records.tournaments import Tournament
from scorekeeper.club.scoring import Scoring
from scorekeeper.club.tournaments.service import Tournaments
from scorekeeper.club.transaction import UseCases
from scorekeeper.errors import Conflict
from scorekeeper.i18n import LANGUAGES, N_, _, using_language
from scorekeeper.store.tables import ChangeRow

_NAME = N_("Sample evening")
_ENTRANTS = (
    N_("Aces: Alpha+Beta"),
    N_("Kings: Gamma+Delta"),
    N_("Queens: Epsilon+Zeta"),
    N_("Jacks: Eta+Theta"),
    N_("Tens: Iota+Kappa"),
    N_("Nines: Lambda+Mu"),
    N_("Eights: Nu+Xi"),
    N_("Sevens: Omicron+Pi"),
)
_FINAL_SCORES = ((154, 120), (98, 163), (157, 141), (132, 151))
_DEALS = ((26, 9), (7, 38), (31, 14), (19, 6), (12, 23))


class Sample(NamedTuple):
    name: str
    change: int
    """The change that made it. Undoing that, with all that rests on it, clears it away."""


class SampleEvening(UseCases):
    def start(self) -> Tournament:
        """Play a Swiss into its second round. Raises ``Conflict`` unless the club is empty."""
        tournaments, scoring, name = Tournaments(self._database), Scoring(self._database), _(_NAME)
        with self._database.together():
            if not self.is_on_offer():
                raise Conflict(_("The sample evening is only for a club with no records."))
            entrants = (_(each) for each in _ENTRANTS)
            tournaments.new(
                name, *entrants, format="swiss", rules="xeri", rounds=2, cut=2, minutes=30
            )
            for fixture, score in zip(tournaments.next(name).fixtures, _FINAL_SCORES, strict=True):
                scoring.result(*score, match=fixture.match.id)
            deals = cycle(_DEALS)
            for fixture in tournaments.next(name).fixtures[:-1] * 3:
                scoring.round(*next(deals), match=fixture.match.id)
            return tournaments.now_playing(name)

    def is_on_offer(self) -> bool:
        live = Live(self._database)
        return not live.player_names() and not live.tournament_names()

    def find(self) -> Sample | None:
        """Return the sample tournament, in whichever language it was started."""
        held = Live(self._database).tournament_names()
        for language in LANGUAGES:
            with using_language(language):
                name, entrant = _(_NAME), _(_ENTRANTS[0])
            if name not in held:
                continue
            # A real tournament may have the same name, but hardly the same players.
            made = select(ChangeRow.id).where(
                ChangeRow.action == Action.NEW_TOURNAMENT,
                col(ChangeRow.typed).contains(entrant),
                ~col(ChangeRow.undone),
            )
            with self._database.reading() as session:
                if change := session.exec(made).first():
                    return Sample(name, change)
        return None
