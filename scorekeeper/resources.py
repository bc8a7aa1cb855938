"""Where the shipped data lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries data/ inside the package; a checkout keeps it beside.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
