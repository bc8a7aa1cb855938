"""What the upkeep use cases answer with."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Verification:
    matches: int
    rounds: int
    differences: tuple[str, ...]
    """A sentence for each thing that is wrong; none in a sound club."""
    repaired: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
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
