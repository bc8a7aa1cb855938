"""The use cases that list the players, describe them and correct their names."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from sqlalchemy import or_
from sqlmodel import col, select

from scorekeeper.club.records.log import Action
from scorekeeper.club.records.players import Player, Profile, Versus
from scorekeeper.club.replays import reading_with_checkpoints
from scorekeeper.club.sheets import match_lookup, player_lookup
from scorekeeper.club.sheets.results import Scope
from scorekeeper.club.sheets.sheet import people_of, stored_figures
from scorekeeper.club.sheets.totals import TotalsUpdate, stored_totals
from scorekeeper.club.standings import by_entrant
from scorekeeper.club.transaction import Transaction, UseCases
from scorekeeper.errors import Conflict
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _
from scorekeeper.notation.names import read_person
from scorekeeper.notation.spelling import fold
from scorekeeper.store.tables import MatchRow, PlayerRow, SideRow


class Players(UseCases):
    """Lists and corrects the players. A name that the club does not know raises ``NotFound``."""

    def list(self) -> Sequence[Player]:
        """List every player in alphabetical order."""
        with self._database.reading() as session:
            sums = by_entrant(stored_totals(session), pairs=False)
            played = Counter({player: each.played for (player,), each in sums.items()})
            rows = sorted(session.exec(select(PlayerRow)), key=lambda row: row.key)
            return [Player(row.name, played[row.id]) for row in rows]

    def profile(
        self,
        name: str,
        *,
        rules: str | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> Profile:
        """Return a player's form, rating and results against and beside others, in one game.

        In a period, the rating is the one that they had at its end, so earlier matches count in it.
        """
        from scorekeeper.club.profiles import profile_of

        with reading_with_checkpoints(self._database) as session:
            player = player_lookup.player_meant(session, name)
            return profile_of(session, player, Scope.called(session, rules), since, until)

    def versus(
        self,
        first: str,
        second: str,
        *,
        rules: str | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> Versus:
        """Return how two players or partnerships have done against each other, in one game.

        A player's matches count whoever their partner was. Where more sides played, the one that
        finished ahead of the other has won. Raises ``Conflict`` if someone is on both sides.
        """
        from scorekeeper.club.head_to_head import versus_of

        with self._database.reading() as session:
            return versus_of(session, (first, second), Scope.called(session, rules), since, until)

    def rename(self, old: str, new: str) -> Player:
        """Change a player's name everywhere. Raises ``Conflict`` if the new name is taken."""
        name = read_person(new)
        with self._transaction(Action.RENAME_PLAYER, old, new) as transaction:
            player = player_lookup.find_player(transaction.session, old)
            if (
                taken := player_lookup.player_called(transaction.session, name)
            ) and taken is not player:
                raise Conflict(
                    _("There is already a player called {new}.").format(new=taken.name),
                    player_lookup.how_to_merge(player.name, taken.name),
                    field="new",
                )
            transaction.news.append(_("{old} is now {new}.").format(old=player.name, new=name))
            player.name, player.key = name, fold(name)
            return _changed(transaction, player)

    def merge(self, mistyped: str, into: str) -> Player:
        """Give one player's matches to another, and drop the mistyped name.

        Raises ``Conflict`` if both are in one match or one tournament.
        """
        from scorekeeper.club.placings import merge_placings
        from scorekeeper.club.tournaments.entrants import merge_entrants

        with self._transaction(Action.MERGE_PLAYERS, mistyped, into) as transaction:
            old, kept = (
                player_lookup.find_player(transaction.session, name) for name in (mistyped, into)
            )
            _refuse_two_people(transaction, old, kept)
            merge_entrants(transaction, old, kept)
            merge_placings(transaction.session, old, kept)
            _move_sides(transaction, old.id, kept.id)
            transaction.session.delete(old)
            transaction.news.append(
                _("Merged {old} into {new}.").format(old=old.name, new=kept.name)
            )
            return _changed(transaction, kept)

    def delete(self, name: str) -> Player:
        """Remove a player who has no matches. Their deleted matches go with them.

        Raises ``Conflict`` if they have a match, or are entered in a tournament.
        """
        from scorekeeper.club.player_deletion import delete_player

        with self._transaction(Action.DELETE_PLAYER, name) as transaction:
            player = player_lookup.find_player(transaction.session, name)
            name = player.name
            transaction.log()
            delete_player(transaction, player)
            transaction.news.append(_("Deleted {name}.").format(name=name))
            return Player(name, 0, transaction.notices())


def _changed(transaction: Transaction, player: PlayerRow) -> Player:
    transaction.log()
    sums = by_entrant(stored_totals(transaction.session), pairs=False).get((player.id,))
    return Player(player.name, sums.played if sums else 0, transaction.notices())


def _refuse_two_people(transaction: Transaction, old: PlayerRow, kept: PlayerRow) -> None:
    if old is kept:
        raise Conflict(
            _("Both names are {name}.").format(name=old.name),
            Hint(_("To spell it differently"), HintAction.RENAME_PLAYER, old=old.name),
        )
    together = select(MatchRow.id).where(
        match_lookup.has_any_of([old.id]), match_lookup.has_any_of([kept.id])
    )
    if match := transaction.session.exec(together.limit(1)).first():
        raise Conflict(
            _("{old} and {new} both play in match {id}, so they cannot be one person.").format(
                old=old.name, new=kept.name, id=match
            )
        )


def _move_sides(transaction: Transaction, old: int, kept: int) -> None:
    theirs = or_(col(SideRow.player_id) == old, col(SideRow.partner_id) == old)
    totals = TotalsUpdate()
    for side, rules_id in transaction.session.exec(
        select(SideRow, MatchRow.rules_id).join(MatchRow).where(theirs)
    ).all():
        totals.subtract(rules_id, people_of(side), stored_figures(side))
        if side.player_id == old:
            side.player_id = kept
        else:
            side.partner_id = kept
        totals.add(rules_id, people_of(side), stored_figures(side))
    transaction.session.flush()
    totals.write(transaction.session)
