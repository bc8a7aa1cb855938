"""The routes that name a match by its table's number, as a slip does."""

from typing import Annotated

from fastapi import Path
from fastapi.responses import JSONResponse

from scorekeeper.club import Match
from scorekeeper.club.arguments import record_result
from scorekeeper.club.records.tokens import Role
from scorekeeper.views.json_output.matches import MatchJson, match_json
from scorekeeper.web.api.fields import LARGEST_ID, given
from scorekeeper.web.api.matches import Correction, Result, corrected
from scorekeeper.web.api.rounds import NewRound
from scorekeeper.web.api.routing import Router
from scorekeeper.web.dependencies import CurrentClub

TableNumber = Annotated[int, Path(ge=1, le=LARGEST_ID)]

router = Router("Tables")


@router.get("/tables/{table}", response_model=MatchJson)
def match_at_table(club: CurrentClub, table: TableNumber) -> JSONResponse:
    return JSONResponse(match_json(club.matches.get(table=table)))


@router.write("POST", "/tables/{table}/rounds", match_json, allow=[Role.ASSISTANT])
def round_at_table(club: CurrentClub, table: TableNumber, body: NewRound) -> Match:
    options = body.model_dump(exclude={"entries"})
    return club.scoring.round(*given(body.entries), table=table, **options)


@router.write("POST", "/tables/{table}/result", match_json, allow=[Role.ASSISTANT])
def result_at_table(club: CurrentClub, table: TableNumber, body: Result) -> Match:
    options = body.model_dump(exclude={"entries"})
    return record_result(club.scoring, given(body.entries), table=table, **options)


@router.write("POST", "/tables/{table}/fix", match_json)
def fix_at_table(club: CurrentClub, table: TableNumber, body: Correction) -> Match:
    return corrected(club, body, table=table)
