"""The club's players: listing them, and mending their names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sqlalchemy import or_
from sqlmodel import col, select

from scorekeeper.club import finding, roster
from scorekeeper.club.results import Notices
from scorekeeper.club.sheet import people_of, stored_figures
from scorekeeper.club.standings import by_entrant
from scorekeeper.club.tallies import Tallies, stored_tallies
from scorekeeper.club.work import Desk, Work
from scorekeeper.errors import Conflict
from scorekeeper.games.rule_sets import DEFAULT_RULES
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_name
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import MatchRow, PlayerRow, SideRow

if TYPE_CHECKING:
    from scorekeeper.club.profiles import Profile


@dataclass(frozen=True)
class Player:
    name: str
    played: int
    """Finished matches, in every game."""
    notices: Notices = field(default=Notices(), compare=False)


class Players(Desk):
    def list(self) -> Sequence[Player]:
        with self._database.reading() as session:
            sums = by_entrant(stored_tallies(session), pairs=False)
            played = Counter({player: each.played for (player,), each in sums.items()})
            rows = sorted(session.exec(select(PlayerRow)), key=lambda row: row.key)
            return [Player(row.name, played[row.id]) for row in rows]

    def profile(self, name: str, *, rules: str = DEFAULT_RULES) -> "Profile":
        """Form, head-to-heads, partners and xeri rate in one game."""
        from scorekeeper.club.profiles import profile_of

        with self._database.reading() as session:
            return profile_of(session, roster.find_player(session, name), rules)

    def rename(self, old: str, new: str) -> Player:
        name = read_name(new)
        with self._changing("rename", old, new) as work:
            player = roster.find_player(work.session, old)
            if (taken := roster.player_called(work.session, name)) and taken is not player:
                raise Conflict(
                    _(
                        "There is already a player called {new}. If they are one person: "
                        'xeri player merge "{old}" "{new}"'
                    ).format(old=player.name, new=taken.name)
                )
            work.news.append(_("{old} is now {new}.").format(old=player.name, new=name))
            player.name, player.key = name, fold(name)
            return _changed(work, player)

    def merge(self, mistyped: str, into: str) -> Player:
        """Give one player's matches to another, and drop the mistyped name."""
        from scorekeeper.club.tournaments.entrants import merge_entrants

        with self._changing("merge", mistyped, into) as work:
            old, kept = (roster.find_player(work.session, name) for name in (mistyped, into))
            _refuse_two_people(work, old, kept)
            merge_entrants(work, old, kept)
            _move_sides(work, old.id, kept.id)
            work.session.delete(old)
            work.news.append(_("Merged {old} into {new}.").format(old=old.name, new=kept.name))
            return _changed(work, kept)


def _changed(work: Work, player: PlayerRow) -> Player:
    work.log()
    sums = by_entrant(stored_tallies(work.session), pairs=False).get((player.id,))
    return Player(player.name, sums.played if sums else 0, work.notices())


def _refuse_two_people(work: Work, old: PlayerRow, kept: PlayerRow) -> None:
    if old is kept:
        raise Conflict(
            _("Both names are {name}. To respell it: xeri player rename").format(name=old.name)
        )
    together = select(MatchRow.id).where(finding.seats([old.id]), finding.seats([kept.id]))
    if match := work.session.exec(together.limit(1)).first():
        raise Conflict(
            _("{old} and {new} both play in match {id}, so they cannot be one person.").format(
                old=old.name, new=kept.name, id=match
            )
        )


def _move_sides(work: Work, old: int, kept: int) -> None:
    theirs = or_(col(SideRow.player_id) == old, col(SideRow.partner_id) == old)
    tallies = Tallies()
    for side, rules_id in work.session.exec(
        select(SideRow, MatchRow.rules_id).join(MatchRow).where(theirs)
    ).all():
        tallies.discount(rules_id, people_of(side), stored_figures(side))
        if side.player_id == old:
            side.player_id = kept
        else:
            side.partner_id = kept
        tallies.count(rules_id, people_of(side), stored_figures(side))
    work.session.flush()
    tallies.write(work.session)
