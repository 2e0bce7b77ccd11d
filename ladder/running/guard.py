"""Call a student's function so that nothing it does can hang or flood the notebook.

A trace function looks at the clock before each of the student's lines. That works on every
platform and in any thread, and it knows which line was running.
"""

import builtins
import dis
import io
import linecache
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from time import perf_counter
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NoReturn

import psutil

MAX_GROWTH = 100_000_000  # bytes
MAX_PRINTED = 4000  # characters kept
PACKAGE = Path(__file__).parent.parent
LIBRARIES = tuple(
    str(Path(folder, "_"))[:-1]  # With the separator at its end.
    for folder in (
        str(PACKAGE),
        *map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib")),
    )
)
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    stopped: str = ""  # Why the guard stepped in: "time", "memory", "depth" or "interrupt".
    printed: str = ""
    line: str = ""  # The student's line that crashed, or that began the endless loop.
    lines: int = 0  # How many of the student's lines ran.
    borrowed: set[CodeType] = field(default_factory=set)  # Library functions that ran.


@cache
def is_students(filename: str) -> bool:
    return not filename.startswith((*LIBRARIES, "<frozen", "<class 'networkx"))


def describe_line(code: CodeType, number: int) -> str:
    source = linecache.getline(code.co_filename, number).strip()
    return f"line {number}, in {code.co_name}" + (f":  {source}" if source else "")


class CappedText(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


class Stop(BaseException):
    """Raised inside the student's code. `except Exception` does not catch it."""

    def __init__(self, guard: "Guard") -> None:
        self.guard = guard

    def __del__(self) -> None:
        # Python turns tracing off when the trace function raises. If a bare `except:` swallows
        # this exception, it is thrown away here, which is the moment to turn tracing back on.
        self.guard.resume(sys._getframe())


class Guard:
    """Watches one call."""

    def __init__(self, seconds: float) -> None:
        self.outcome = Outcome()
        self.seconds = seconds
        self.began = self.measured = perf_counter()
        self.process = psutil.Process()
        self.ceiling = self.process.memory_info().rss + MAX_GROWTH
        self.running = True
        self.looping: dict[CodeType, int] = {}  # The first line of each function still being run.

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if not self.running or code.co_filename == __file__:
            return None
        if not is_students(code.co_filename):
            self.outcome.borrowed.add(code)
            if code.co_name == "<module>":  # A first import is slow, and not the student's fault.
                self.began = perf_counter()
            self.look(frame)
            return None
        try:
            sys._getframe(sys.getrecursionlimit() - 100)
        except ValueError:
            # Python 3.11 reports no new line for `while True: pass`, only its one instruction.
            if sys.version_info < (3, 12) and JUMP_TO_ITSELF in code.co_code:
                frame.f_trace_opcodes = True
            return self.on_line
        self.stop("depth", frame.f_back or frame)  # Before a RecursionError can end the tracing.

    def on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if self.running and event in ("line", "opcode"):
            self.outcome.lines += 1
            if perf_counter() - self.began > 0.6 * self.seconds and (line := frame.f_lineno):
                self.looping[frame.f_code] = min(line, self.looping.get(frame.f_code, line))
            self.look(frame)
        return self.on_line

    def look(self, frame: FrameType) -> None:
        now = perf_counter()
        if self.outcome.stopped or now - self.began > self.seconds:
            self.stop("time", frame)
        if now - self.measured > 0.002:
            self.measured = now
            if self.process.memory_info().rss > self.ceiling:
                self.stop("memory", frame)

    def stop(self, reason: str, frame: FrameType) -> NoReturn:
        if not self.outcome.stopped:
            self.outcome.stopped = reason
            own = [(f.f_code, line) for f, line in self.frames(frame)]
            loops = [(code, self.looping[code]) for code, _ in own if code in self.looping]
            if reason == "time" and loops:
                self.outcome.line = describe_line(*loops[-1])
            elif own:
                self.outcome.line = describe_line(*own[0])
            sys.setprofile(self.resume)  # In case the student's code keeps the exception.
        raise Stop(self)

    def frames(self, innermost: FrameType) -> Iterator[tuple[FrameType, int]]:
        """The student's frames in this call, from the inside out."""
        for frame, line in walk_stack(innermost):
            if frame.f_code is run_guarded.__code__:
                return
            if is_students(frame.f_code.co_filename):
                yield frame, line or frame.f_code.co_firstlineno

    def resume(self, innermost: FrameType, *event: object) -> None:
        if self.running and sys.gettrace() is None:
            for frame, _ in self.frames(innermost):
                frame.f_trace = self.on_line
            sys.settrace(self.on_call)


def refuse_input(prompt: object = "") -> str:
    raise RuntimeError("input() would wait for ever here. Use the function's parameters instead.")


def run_guarded(function: Callable[..., Any], arguments: list[Any], seconds: float) -> Outcome:
    """Call the function, and report what it returned, raised and printed."""
    guard, output = Guard(seconds), CappedText()
    outcome = guard.outcome
    before = sys.gettrace(), sys.getprofile(), builtins.input, sys.unraisablehook
    with redirect_stdout(output), redirect_stderr(CappedText()):
        try:
            try:
                builtins.input = refuse_input
                sys.unraisablehook = lambda _: None  # A Stop can land in a generator's clean-up.
                sys.settrace(guard.on_call)
                value = function(*arguments)
                outcome.value = list(value) if isinstance(value, Iterator) else value
            finally:
                guard.running = False
                sys.settrace(before[0])
                sys.setprofile(before[1])
                builtins.input, sys.unraisablehook = before[2:]
        except Stop:
            pass
        except BaseException as error:
            lines = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
            own = [place for place in lines if is_students(place[0].co_filename)]
            if own and not outcome.stopped:
                outcome.line = describe_line(*own[-1])
            if isinstance(error, KeyboardInterrupt):
                outcome.stopped = "interrupt"
            outcome.error = error.with_traceback(None)
    outcome.printed = "" if output.closed else output.getvalue()
    return outcome
