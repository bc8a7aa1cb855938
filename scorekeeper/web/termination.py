"""Notices when the process is told to end, or its terminal is closed."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")
_WINDOWS_CLOSE_EVENTS = (2, 5, 6)
"""The console is closed, the user logs off, or the machine shuts down."""


@contextmanager
def on_termination(stop: Callable[[], object], clean_up: Callable[[], object]) -> Iterator[None]:
    """Call ``stop`` instead of dying, so that the program can end in its usual way.

    Windows allows no time for that when a console is closed, so there ``clean_up`` is called
    instead, on another thread. A signal that is being ignored, as under nohup, stays ignored.
    """
    with ExitStack() as stack:
        for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) is not signal.SIG_IGN:
                usual = signal.signal(number, lambda _number, _frame: stop())
                stack.callback(signal.signal, number, usual)
        if sys.platform == "win32":
            import ctypes

            @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
            def handler(event: int) -> bool:
                if event in _WINDOWS_CLOSE_EVENTS:
                    clean_up()
                return False

            set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler
            set_handler(handler, True)
            stack.callback(set_handler, handler, False)
        yield
