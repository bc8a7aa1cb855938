"""Finds players by name, and creates them when they are first mentioned."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from sqlalchemy import insert
from sqlmodel import Session, col, select

from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Ambiguous, Conflict, NotFound, quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, all_of, ngettext, one_of
from scorekeeper.notation.names import Lineup, read_lineup, read_name, unquoted
from scorekeeper.notation.partners import split_warning
from scorekeeper.notation.spelling import did_you_mean, fold
from scorekeeper.notation.transliteration import is_greek, latin_key
from scorekeeper.notices import Notice
from scorekeeper.store.batches import batches
from scorekeeper.store.journal import note_created
from scorekeeper.store.tables import PlayerRow

People = tuple[int, ...]
"""The player ids of a side."""

_NAMES_SHOWN = 12


def player_called(session: Session, name: str) -> PlayerRow | None:
    key = fold(read_name(unquoted(name.strip()) if "&" in name else name, whole=True))
    return session.exec(select(PlayerRow).where(PlayerRow.key == key)).first()


def known_names(session: Session) -> Callable[[str], bool]:
    """Return a function that says whether the club has a player of some name."""
    keys = set(session.exec(select(PlayerRow.key)))
    return lambda name: fold(" ".join(name.split())) in keys


def quote_known_names(session: Session, typed: str) -> str:
    """Put in quotation marks each name with ``&`` that the club has, so that it stays whole."""
    return "".join(
        f"«{unquoted(part.strip())}»" if "&" in part and player_called(session, part) else part
        for part in re.split("([+:])", typed)
    )


def read_side(session: Session, typed: str) -> Lineup:
    return read_lineup(quote_known_names(session, typed))


def read_new_sides(transaction: Transaction, sides: Iterable[str]) -> list[Lineup]:
    """Read sides that may hold new players, and warn if ``&`` made two of one team's name."""
    session, lineups, split = transaction.session, [], []
    for typed in sides:
        lineups.append(lineup := read_side(session, typed))
        is_split = len(lineup) == 2 and "+" not in typed
        if is_split and not any(player_called(session, name) for name in lineup):
            split.append(typed.strip())
    if split:
        transaction.warnings.append(split_warning(split))
    return lineups


def find_player(session: Session, name: str) -> PlayerRow:
    if player := player_called(session, name):
        return player
    raise no_such_player(session, name)


def player_meant(session: Session, typed: str) -> PlayerRow:
    """Find a player by their name, or by whole words of it that fit nobody else.

    It is for looking someone up. A change needs the whole name.
    """
    if player := player_called(session, typed):
        return player
    words = set(fold(typed).split())
    fitting = [row for row in session.exec(select(PlayerRow)) if words <= set(row.key.split())]
    if len(fitting) > 1:
        names = one_of(sorted(row.name for row in fitting)[:_NAMES_SHOWN])
        wording = _("{name} could be {sides}. Type more of the name.")
        raise Ambiguous(wording.format(name=quoted(typed), sides=names))
    if not fitting:
        raise no_such_player(session, typed)
    return fitting[0]


def no_such_player(session: Session, name: str) -> NotFound:
    return NotFound(
        _("There is no player called {name}.").format(name=quoted(name)),
        did_you_mean(name, session.exec(select(PlayerRow.name))),
    )


def player_names(session: Session, ids: Iterable[int] | None = None) -> dict[int, str]:
    """Return the names of these players, or of everyone, by id."""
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
    """Return each lineup's player ids. New players are created, with a warning of likely typos."""
    names: dict[str, str] = {}
    for lineup in lineups:
        for name in lineup:
            names.setdefault(fold(name), name)
    ids = _ids_by_key(transaction.session, names)
    if new := {key: name for key, name in names.items() if key not in ids}:
        everyone = transaction.session.exec(select(PlayerRow.key, PlayerRow.name))
        # Those who are named beside a new player are other people.
        others = {key: name for key, name in everyone if key not in ids}
        transaction.warnings += similar_name_warnings(new, others)
        rows = [{"key": key, "name": name} for key, name in new.items()]
        transaction.session.exec(insert(PlayerRow), params=rows)
        ids |= _ids_by_key(transaction.session, new)
        note_created(transaction.session, PlayerRow, ((ids[key],) for key in new))
        transaction.news.append(_announcement(list(new.values())))
    return [tuple(ids[fold(name)] for name in lineup) for lineup in lineups]


def how_to_merge(mistyped: str, into: str) -> Hint:
    return Hint(_("If they are one person"), HintAction.MERGE_PLAYERS, mistyped=mistyped, into=into)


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


def similar_name_warnings(new: Mapping[str, str], old: Mapping[str, str]) -> list[Notice]:
    """Warn of new names that mistype, shorten or transliterate old ones. Both are keyed."""
    return list(islice(_similar_names(new, old), _NAMES_SHOWN))


def _similar_names(new: Mapping[str, str], old: Mapping[str, str]) -> Iterator[Notice]:
    by_typo = {typo: name for key, name in old.items() for typo in _typo_keys(key)}
    scripts = {not is_greek(key) for key in new}
    by_sound = {
        (is_greek(key), latin_key(key)): name
        for key, name in old.items()
        if is_greek(key) in scripts
    }
    for key, name in new.items():
        similar = next((by_typo[typo] for typo in _typo_keys(key) if typo in by_typo), None)
        if by_sound and not similar:
            similar = by_sound.get((not is_greek(key), latin_key(key)))
        if not similar and key.count("/") == 1:
            similar = next((old[whole] for whole in old if _shortens(key, whole)), None)
        if similar:
            close = _("{new} is a new name, close to {old}.").format(new=name, old=similar)
            yield Notice(close, how_to_merge(name, similar))


def _shortens(short: str, whole: str) -> bool:
    """Return whether a name is another with letters left out at a slash, as Κων/νος is."""
    start, end = short.split("/")
    return len(whole) >= len(short) and whole.startswith(start) and whole.endswith(end)


def _typo_keys(key: str) -> list[str]:
    """Return keys that two names share if one letter was dropped, added, changed or swapped."""
    letters = [index for index, char in enumerate(key) if not char.isdigit()]
    return [key, *(key[:index] + key[index + 1 :] for index in letters if len(key) > 3)]
