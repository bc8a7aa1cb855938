"""Installs the project as users do, outside the checkout, and runs the main job.

An editable install hides a package or a data file that the wheel leaves out.
"""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def try_the_main_job(folder: Path, database: str) -> None:
    def xeri(*arguments: str) -> str:
        return run(folder / "venv/bin/xeri", "--db", database, *arguments, cwd=folder)

    assert "Maria wins" in xeri("demo")
    xeri("new", "Maria", "Nikos", "--target", "21")
    match = json.loads(xeri("round", "Maria: 28 cards, 13 points, 1 xeri", "--json"))
    assert match["winner"] == "Maria"
    assert xeri("standings", "--lang", "el") != xeri("standings", "--lang", "en")
    xeri("print", "match", "1", "--out", "match.html")
    assert "Maria" in (folder / "match.html").read_text(encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", CHECKOUT, cwd=folder)
        venv.create(folder / "venv", with_pip=True)
        sources: dict[str, str | Path] = {
            "wheel": next(folder.glob("*.whl")),
            "git": f"git+{CHECKOUT.as_uri()}",
        }
        for kind, source in sources.items():
            run(folder / "venv/bin/pip", "install", "-q", source, cwd=folder)
            try_the_main_job(folder, f"{kind}.db")
            run(folder / "venv/bin/pip", "uninstall", "-qy", "xeri-scorekeeper", cwd=folder)
            print(f"Installed from {kind}: the main job runs.")


if __name__ == "__main__":
    main()
