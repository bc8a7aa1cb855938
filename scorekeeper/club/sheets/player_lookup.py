"""Finding players by name, and creating them at first mention."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from sqlalchemy import insert
from sqlmodel import Session, col, select

from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, NotFound, quoted
from scorekeeper.i18n import _, all_of, ngettext
from scorekeeper.notation.names import Lineup, read_name
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.store.batches import batches
from scorekeeper.store.tables import PlayerRow

People = tuple[int, ...]
"""The player ids of a side."""

_NAMES_SHOWN = 12


def player_called(session: Session, name: str) -> PlayerRow | None:
    return session.exec(select(PlayerRow).where(PlayerRow.key == fold(read_name(name)))).first()


def find_player(session: Session, name: str) -> PlayerRow:
    if player := player_called(session, name):
        return player
    raise no_such_player(session, name)


def no_such_player(session: Session, name: str) -> NotFound:
    return NotFound(
        _("There is no player called {name}.").format(name=quoted(name)),
        did_you_mean(name, session.exec(select(PlayerRow.name))),
    )


def player_names(session: Session, ids: Iterable[int] | None = None) -> dict[int, str]:
    """Of these players, or of everyone."""
    query = select(PlayerRow.id, PlayerRow.name)
    if ids is None:
        return dict(session.exec(query).all())
    return {
        player: name
        for some in batches(set(ids))
        for player, name in session.exec(query.where(col(PlayerRow.id).in_(some)))
    }


def refuse_repeats(lineups: Iterable[Lineup]) -> None:
    seen = set()
    for name in (name for lineup in lineups for name in lineup):
        if fold(name) in seen:
            raise Conflict(
                _(
                    "{name} cannot take part twice. If these are two people, tell them apart: "
                    "add an initial or a nickname."
                ).format(name=name)
            )
        seen.add(fold(name))


def find_or_create(transaction: Transaction, lineups: Sequence[Lineup]) -> list[People]:
    """The players of each lineup. New ones are created, announced and checked for near twins."""
    names: dict[str, str] = {}
    for lineup in lineups:
        for name in lineup:
            names.setdefault(fold(name), name)
    ids = _ids_by_key(transaction.session, names)
    if new := {key: name for key, name in names.items() if key not in ids}:
        transaction.warnings.extend(
            islice(_near_twins(transaction.session, new, ids), _NAMES_SHOWN)
        )
        rows = [{"key": key, "name": name} for key, name in new.items()]
        transaction.session.exec(insert(PlayerRow), params=rows)
        ids |= _ids_by_key(transaction.session, new)
        transaction.news.append(_announcement(list(new.values())))
    return [tuple(ids[fold(name)] for name in lineup) for lineup in lineups]


def _ids_by_key(session: Session, keys: Iterable[str]) -> dict[str, int]:
    query = select(PlayerRow.key, PlayerRow.id)
    return {
        key: player
        for some in batches(keys)
        for key, player in session.exec(query.where(col(PlayerRow.key).in_(some)))
    }


def _announcement(names: Sequence[str]) -> str:
    if len(names) > _NAMES_SHOWN:
        return _("{count} new players.").format(count=len(names))
    message = ngettext("New player: {names}.", "New players: {names}.", len(names))
    return message.format(names=all_of(names))


def _near_twins(session: Session, new: dict[str, str], beside: Collection[str]) -> Iterator[str]:
    """Warnings for new names one slip away from an old one that was not named with them."""
    old = {
        slip: name
        for key, name in session.exec(select(PlayerRow.key, PlayerRow.name))
        if key not in beside
        for slip in _slips(key)
    }
    for key, name in new.items():
        if twin := next((old[slip] for slip in _slips(key) if slip in old), None):
            yield _(
                "{new} is a new name, close to {old}. If they are one person: "
                'xeri player merge "{new}" "{old}"'
            ).format(new=name, old=twin)


def _slips(key: str) -> list[str]:
    """Two names share one of these if a letter was dropped, added, changed or swapped."""
    letters = [index for index, char in enumerate(key) if not char.isdigit()]
    return [key, *(key[:index] + key[index + 1 :] for index in letters if len(key) > 3)]
