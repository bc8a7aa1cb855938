"""The club's records as JSON."""

from scorekeeper.club.records.standings import ClubRecords, Feat
from scorekeeper.views.json_output.base import Json


class FeatJson(Json):
    name: str
    value: int
    date: str
    match: int
    """For a run, its last match."""
    round: int | None


class TitleHolderJson(Json):
    name: str
    titles: int
    tournaments: list[str]


class ClubRecordsJson(Json):
    """Each list has the best first."""

    rules: str
    most_xeris: list[FeatJson]
    comebacks: list[FeatJson]
    """The value is how far behind the leader the winner had been."""
    longest_runs: list[FeatJson]
    titles: list[TitleHolderJson]


def club_records_json(records: ClubRecords) -> ClubRecordsJson:
    return {
        "rules": records.rules,
        "most_xeris": list(map(_feat, records.most_xeris)),
        "comebacks": list(map(_feat, records.comebacks)),
        "longest_runs": list(map(_feat, records.longest_runs)),
        "titles": [
            {"name": name, "titles": len(won), "tournaments": list(won)}
            for name, won in records.titles
        ],
    }


def _feat(feat: Feat) -> FeatJson:
    name, value, day, match, number = feat
    return {"name": name, "value": value, "date": day.isoformat(), "match": match, "round": number}
