"""Let one kernel at a time change a file."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ladder.support.files import write_atomically

T = TypeVar("T")
ABANDONED = 4.0  # Seconds. A save takes milliseconds, so a lock this old is a dead kernel's.
PAUSE = 0.01
TRIES = 20


def in_browser() -> bool:
    """There, a kernel can hang on a name that another has removed, so no file comes and goes."""
    return sys.platform == "emscripten"


def patiently(operation: Callable[[], T]) -> T:
    """Windows refuses a file while another program has it open, so try again for a moment."""
    for _ in range(TRIES):
        try:
            return operation()
        except PermissionError:
            time.sleep(PAUSE)
    return operation()


def overwrite(path: Path, content: bytes) -> None:
    if in_browser():
        path.write_bytes(content)  # The browser stores a file whole, when it is closed.
    else:
        patiently(lambda: write_atomically(path, content))


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock file beside the path. Raises OSError if the folder cannot be written to."""
    if in_browser():
        yield
        return
    lock = path.with_name(f".{path.name}.lock")
    take(lock)
    try:
        yield
    finally:
        with suppress(OSError):
            patiently(lock.unlink)


def take(lock: Path) -> None:
    """Wait for a turn. Only our own clock is trusted, since a file server has another."""
    holder, since = None, time.monotonic()
    while True:
        try:
            return patiently(lambda: lock.touch(exist_ok=False))
        except FileExistsError:
            time.sleep(PAUSE)
        with suppress(FileNotFoundError):
            made = patiently(lock.lstat).st_mtime_ns
            if made != holder:
                holder, since = made, time.monotonic()
            elif time.monotonic() - since > ABANDONED:
                lock.unlink()
