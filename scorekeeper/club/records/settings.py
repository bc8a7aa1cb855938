"""The club's own settings."""

from dataclasses import dataclass, field

from scorekeeper.club.records.notices import Notices
from scorekeeper.games.rule_sets import RuleSet


@dataclass(frozen=True)
class ClubSettings:
    rules: str
    """The rules of a new match that names none."""
    name: str | None
    """The title on the club's pages and printouts."""
    lang: str | None
    """With none, each command follows its computer's language."""
    has_logo: bool = False
    notices: Notices = field(default=Notices(), compare=False)


@dataclass(frozen=True)
class KeptRules:
    """House rules as they were just stored."""

    rules: RuleSet
    notices: Notices = field(default=Notices(), compare=False)
