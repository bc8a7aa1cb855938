import gc
import sys


def main() -> None:
    # Imports make many objects and no garbage: collecting during them, and again at exit,
    # would take a third of a command's time.
    gc.set_threshold(250_000)
    from scorekeeper.cli.app import main as run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
