"""Stores the nights of which only the placings are known."""

from sqlmodel import Session, col, select

from scorekeeper.club.records.seasons import Placings
from scorekeeper.club.season_tables import nights_of
from scorekeeper.club.sheets import player_lookup
from scorekeeper.club.transaction import Transaction
from scorekeeper.errors import Conflict, Refusal, quoted
from scorekeeper.i18n import _, ngettext
from scorekeeper.notation.dates import future_date_warnings
from scorekeeper.notation.names import read_name
from scorekeeper.notation.placings import read_placings
from scorekeeper.notation.spelling import fold
from scorekeeper.store.season_rows import NightRow, PlacingRow, SeasonRow
from scorekeeper.store.tables import PlayerRow


def store_placings(transaction: Transaction, season: SeasonRow, night: Placings) -> None:
    """Add a night to a season, in place of any earlier placings under the same name."""
    session, name = transaction.session, read_name(night.name)
    try:
        places, sides = zip(*read_placings(night.sides), strict=True)
        # A team's name stands before a colon, and only its players get points.
        lineups = player_lookup.read_new_sides(transaction, (s.rpartition(":")[2] for s in sides))
        player_lookup.refuse_repeats(lineups)
    except Refusal as refusal:
        raise refusal.preceded_by(f"{name}:") from None
    earlier = [each.row for each in nights_of(session, season) if fold(each.name) == fold(name)]
    if any(row.tournament_id for row in earlier):
        wording = _("{night} is already a night of {season}.")
        raise Conflict(wording.format(night=quoted(name), season=season.name), field="night")
    row = earlier[0] if earlier else NightRow(season_id=season.id)
    row.name, row.played_on = name, night.date or row.played_on
    transaction.warnings += future_date_warnings(night.date)
    session.add(row)
    _delete_placings(session, row)
    people = player_lookup.find_or_create(transaction, lineups)
    session.add_all(
        PlacingRow(
            night_id=row.id,
            number=number,
            place=place,
            player_id=side[0],
            partner_id=(*side, None)[1],
        )
        for number, (place, side) in enumerate(zip(places, people, strict=True), 1)
    )
    entered = ngettext("{night} has {count} placing.", "{night} has {count} placings.", len(places))
    transaction.news.append(entered.format(night=quoted(name), count=len(places)))
    if earlier:
        transaction.warnings.append(
            _("Replaced the earlier placings of {night}.").format(night=quoted(name))
        )


def delete_night(session: Session, night: NightRow) -> None:
    _delete_placings(session, night)
    session.delete(night)


def merge_placings(session: Session, old: PlayerRow, kept: PlayerRow) -> None:
    """Carry a mistyped player's placings over to the right one."""
    theirs = {row.night_id for row in _placings_of(session, kept)}
    for row in _placings_of(session, old):
        if row.night_id in theirs:
            wording = _("{old} and {new} both play in {tournament}, so they cannot be one person.")
            night = session.get_one(NightRow, row.night_id).name
            raise Conflict(wording.format(old=old.name, new=kept.name, tournament=night))
        if row.player_id == old.id:
            row.player_id = kept.id
        else:
            row.partner_id = kept.id


def refuse_if_placed(session: Session, player: PlayerRow) -> None:
    for row in _placings_of(session, player):
        wording = _("{name} is entered in {tournament}, so cannot be deleted.")
        night = quoted(session.get_one(NightRow, row.night_id).name)
        raise Conflict(wording.format(name=player.name, tournament=night), field="name")


def _placings_of(session: Session, player: PlayerRow) -> list[PlacingRow]:
    theirs = (col(PlacingRow.player_id) == player.id) | (col(PlacingRow.partner_id) == player.id)
    return list(session.exec(select(PlacingRow).where(theirs)))


def _delete_placings(session: Session, night: NightRow) -> None:
    session.flush()  # A new night gets its id.
    for row in session.exec(select(PlacingRow).where(PlacingRow.night_id == night.id)).all():
        session.delete(row)
    session.flush()
