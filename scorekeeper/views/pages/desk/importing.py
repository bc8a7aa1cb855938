"""The desk's page for imports, and the preview that fills in as its form does."""

from collections.abc import Sequence

from scorekeeper.club import Club
from scorekeeper.club.records.imports import Imported
from scorekeeper.club.records.layouts import Layout
from scorekeeper.club.records.log import Action
from scorekeeper.errors import Refusal
from scorekeeper.hints import HintAction
from scorekeeper.i18n import _
from scorekeeper.views import import_phrases
from scorekeeper.views.pages.desk.club import club_body, rule_choices
from scorekeeper.views.pages.live import Body
from scorekeeper.views.pages.templating import render

_CHANGES_SEARCHED = 500


def import_page(club: Club) -> Body:
    recent = reversed(club.matches.log(last=_CHANGES_SEARCHED))
    imports = [change for change in recent if change.action == Action.IMPORT]
    return club_body("import", _("Import"), imports=imports, rule_sets=rule_choices(club))


def import_preview(
    outcome: Imported | Refusal,
    layouts: Sequence[Layout] = (),
    tabs: Sequence[str] = (),
    tab: str | None = None,
) -> str:
    """Render how a file was read, and either what it would add or why it cannot."""
    if isinstance(outcome, Refusal):
        summary, problems, has_news = [], [outcome.message], False
    else:
        summary, problems = import_phrases.summary(outcome), [*outcome.notices.warnings]
        counts = outcome.added, outcome.continued, outcome.corrected, outcome.players
        has_news = any(counts) or bool(outcome.tournaments)
    return render(
        "desk/club/import_preview",
        layouts=layouts,
        tabs=tabs,
        tab=tab,
        summary=summary,
        problems=problems,
        is_refused=isinstance(outcome, Refusal),
        has_news=has_news,
        RETRY=HintAction.RETRY,
    )
