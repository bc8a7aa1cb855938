"""Coverage-guided fuzzing: python -m tests.fuzz.run SECONDS [TARGET...]

An input that fails is saved in inputs/TARGET/, where the test suite replays it from then on.
"""

import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

INPUTS = Path(__file__).with_name("inputs")
CORPUS = Path("build/fuzz")


def fuzz(name, seconds):
    import atheris

    with atheris.instrument_imports(include=["scorekeeper", "engine"]):
        # The games load most of themselves late, which would be after instrumenting has ended.
        games = import_module("scorekeeper.games")
        for module in pkgutil.walk_packages(games.__path__, "scorekeeper.games."):
            import_module(module.name)
        from tests.fuzz.targets import TARGETS

        # Making the scratch club and importing its use cases must not count as a slow input.
        TARGETS[name](min((INPUTS / name).iterdir()).read_bytes())

    (CORPUS / name).mkdir(parents=True, exist_ok=True)
    longest = max(1500, *(2 * path.stat().st_size for path in (INPUTS / name).iterdir()))
    # A search that uses up its steps takes about a second, and far longer when instrumented.
    flags = [f"-max_total_time={seconds}", "-timeout=60", f"-max_len={longest}", "-verbosity=0"]
    flags += [f"-artifact_prefix={INPUTS / name}/", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], *flags, str(CORPUS / name), str(INPUTS / name)], TARGETS[name])
    atheris.Fuzz()


if __name__ == "__main__":
    seconds, *names = sys.argv[1:]
    if len(names) == 1:
        fuzz(names[0], seconds)
    # libFuzzer ends its process, so each target needs its own.
    names = names or sorted(folder.name for folder in INPUTS.iterdir())
    command = [sys.executable, "-m", "tests.fuzz.run", seconds]
    sys.exit(max(bool(subprocess.call([*command, name])) for name in names))
