"""What verifying, backing up and restoring a club return."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Verification:
    """How many matches and rounds were checked, and what was found."""

    matches: int
    rounds: int
    differences: tuple[str, ...]
    """A sentence for each thing that is wrong. A sound club has none."""
    repaired: tuple[str, ...] = ()
    """A sentence for each figure that was rewritten."""

    @property
    def ok(self) -> bool:
        """Whether nothing is wrong, or nothing is left wrong after a repair."""
        return not self.differences


@dataclass(frozen=True)
class Backup:
    path: Path
    matches: int


@dataclass(frozen=True)
class Restoration:
    matches: int
    kept: Path | None
    """Where the records that were replaced now are, if there were any."""
    kept_is_usable: bool = True
