"""The routes that only the desk's pages need: previews of a form, and the sample evening."""

from fastapi.responses import HTMLResponse

from scorekeeper.club import Club, Tournament
from scorekeeper.errors import Refusal
from scorekeeper.views.json_output.tournaments import tournament_json
from scorekeeper.views.pages.desk.new_tournament import Reading, preview
from scorekeeper.web.api.routing import Router
from scorekeeper.web.api.tournaments import LateEntrants, NewTournament, settings_in
from scorekeeper.web.dependencies import CurrentClub

router = Router("The desk")


class Draft(NewTournament):
    name: str = ""


@router.guarded("POST", "/desk/tournament-preview", response_class=HTMLResponse)
def preview_tournament(club: CurrentClub, body: Draft) -> str:
    """Show how the entrants are read, and what each format would take. Nothing is recorded."""
    given = body.model_dump(include={"rules", "target", "max_rounds"}) | settings_in(body)
    return preview(club, _reading(club, body.entrant_list), body.format, given)


@router.guarded("POST", "/desk/entrant-preview", response_class=HTMLResponse)
def preview_entrants(club: CurrentClub, body: LateEntrants) -> str:
    """Show how the entrants are read. Nothing is recorded."""
    return preview(club, _reading(club, body.entrant_list), None, {})


@router.write("POST", "/desk/sample-evening", tournament_json)
def start_sample_evening(club: CurrentClub) -> Tournament:
    return club.sample_evening.start()


def _reading(club: Club, text: str | None) -> Reading:
    from scorekeeper.files.spreadsheets.entrant_lists import entrants_in_text

    if not text:
        return Reading()
    try:
        read = entrants_in_text(text, club.imports.known_names())
    except Refusal as refusal:
        return Reading(problem=refusal.text)
    return Reading(read.entrants, [warning.text for warning in read.warnings])
