"""Installs the project as users do, outside the checkout, and runs the main job and the desk.

An editable install hides a package or a data file that the wheel leaves out.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import venv
import zlib
from importlib.util import find_spec
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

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
    if find_spec("plutoprint"):  # It has a wheel for this computer, so pip must have brought it.
        xeri("print", "match", "1", "--out", "match.pdf")
        check_pdf((folder / "match.pdf").read_bytes())


def check_pdf(content: bytes) -> None:
    """Check that a PDF is set in xeri's own fonts, which shows that they were packed too."""
    streams = re.findall(rb"/Type /ObjStm.*?stream\r?\n(.*?)endstream", content, re.DOTALL)
    assert content.startswith(b"%PDF")
    assert b"+SourceSerifPro-Bold" in content + b"".join(map(zlib.decompress, streams))


def check_desk(link: str) -> None:
    """Sign in to the desk, and fetch its front page, the styles and scripts in it, and a PDF."""
    url, _desk, token = link.partition("/desk#")
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(path: str, method: str = "GET", **headers: str) -> bytes:
        with browser.open(Request(url + path, None, headers, method=method)) as answer:
            return bytes(answer.read())

    fetch("/api/session", "POST", Authorization=f"Bearer {token}")
    desk = fetch("/desk").decode()
    assert "/desk/tournaments" in desk
    files = re.findall(r'"(/static/[^"]+)"', desk)
    assert files
    assert all(map(fetch, files))
    if find_spec("plutoprint"):
        check_pdf(fetch("/api/print/standings?format=pdf"))


def try_the_desk(folder: Path, database: str) -> None:
    command = [f"{folder}/venv/bin/xeri", "--db", database, "open", "--json", "--no-browser"]
    environment = os.environ | {"XDG_STATE_HOME": str(folder)}
    with subprocess.Popen(
        [*command, "--port", "0"], cwd=folder, env=environment, stdout=subprocess.PIPE
    ) as service:
        try:
            assert service.stdout
            check_desk(json.loads(service.stdout.readline())["link"])
        finally:
            service.terminate()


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
            try_the_desk(folder, f"{kind}.db")
            run(folder / "venv/bin/pip", "uninstall", "-qy", "xeri-scorekeeper", cwd=folder)
            print(f"Installed from {kind}: the main job runs, and the desk opens.")


if __name__ == "__main__":
    main()
