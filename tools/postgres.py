"""Runs a command with a throwaway PostgreSQL server, named to it in XERI_TEST_POSTGRES.

python -m tools.postgres pytest
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def find_programs() -> Path:
    """Return the folder of the server's programs, which Debian keeps off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    if not found:
        sys.exit(
            "PostgreSQL's initdb was not found. Install postgresql from Debian or conda-forge."
        )
    return Path(found).parent


@contextmanager
def server(durable: bool = False) -> Iterator[str]:
    programs = find_programs()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    user = "nobody" if os.geteuid() == 0 else None  # The server refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=xeri", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N")
        options = f"-p {port} -h 127.0.0.1 -k {folder}" + ("" if durable else " -c fsync=off")
        run("pg_ctl", "-l", f"{folder}/log", "-o", options, "-w", "start")
        try:
            yield f"postgresql://xeri@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


if __name__ == "__main__":
    with server() as address:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"XERI_TEST_POSTGRES": address})
    sys.exit(status)
