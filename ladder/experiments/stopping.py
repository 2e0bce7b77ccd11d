"""Stop code that is being timed. Unlike a trace function, this does not slow it down."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class TimeIsUp(BaseException):
    """Not an Exception, so that `except Exception` in a student's code does not catch it."""


def raise_in(thread: int, kind: type[BaseException]) -> None:
    """Make another thread raise an exception at its next instruction."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(kind))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TimeIsUp in the block if it takes too long."""
    timer = threading.Timer(seconds, raise_in, (threading.get_ident(), TimeIsUp))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
