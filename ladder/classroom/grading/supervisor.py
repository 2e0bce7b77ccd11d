"""Give each notebook a process of its own, and end that process whatever it does.

The grader starts one supervisor for each of its --jobs, and sends it notebooks as lines of JSON.
A supervisor runs no student's code, so it is always free to see that the grader has gone.
"""

import json
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import psutil

from ladder.classroom.grading.marking import Job, load_checks, mark

MAX_MEMORY = 1_500_000_000  # bytes, for a notebook's process and all that it starts
LEAST_SECONDS = 5  # For a check, whatever the --timeout.
WAITING = 4  # Code that waits, and uses no processor, gets this many times the --timeout.
MOST_LOSSES = 4  # After this many processes, the rest of a notebook is left to the instructor.
# A fork saves importing the checks again for each notebook. Only on Linux is it safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


class Lost(Exception):
    """A notebook's process ended early. `sure` says that it would on any machine."""

    def __init__(self, reason: str, sure: bool) -> None:
        self.reason, self.sure = reason, sure


class Family:
    """A process and all that it has started."""

    def __init__(self, pid: int) -> None:
        self.members = {psutil.Process(pid)}
        self.head = next(iter(self.members))

    def usage(self) -> tuple[float, int]:
        """Its seconds of processor time, and its bytes of memory."""
        seconds, memory = 0.0, 0
        with suppress(psutil.Error):
            self.members.update(self.head.children(recursive=True))
        for member in self.members:
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:2])
                memory += member.memory_info().rss
        return seconds, memory

    def end(self) -> None:
        self.usage()
        for member in self.members:
            with suppress(psutil.Error):
                member.kill()


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def messages_from(job: Job, grader: psutil.Process) -> Iterator[dict[str, Any]]:
    """Mark in a new process and a new folder. The clock starts again at each message."""
    context: Any = multiprocessing.get_context(START_METHOD)
    ours, theirs = context.Pipe()
    with tempfile.TemporaryDirectory(dir=job.scratch, ignore_cleanup_errors=True) as folder:
        process = context.Process(target=mark, args=(job, folder, theirs))
        process.start()
        theirs.close()
        family = Family(process.pid)
        began, used, limit = time.monotonic(), 0.0, max(job.seconds, LEAST_SECONDS)
        try:
            yield {"started": process.pid}
            while is_alive(grader):
                if ours.poll(0.1):
                    if not (message := json.loads(ours.recv_bytes())):
                        return
                    yield message
                    began, used = time.monotonic(), 0.0
                    limit = (
                        job.seconds if "statement" in message else max(job.seconds, LEAST_SECONDS)
                    )
                    continue
                seconds, memory = family.usage()
                used = used or seconds
                if memory > MAX_MEMORY:
                    raise Lost(f"used more than {MAX_MEMORY / 1e9:g} GB of memory", sure=True)
                if seconds - used > limit or time.monotonic() - began > WAITING * limit:
                    raise Lost(f"did not finish in {limit} s", sure=False)
            sys.exit()
        except (EOFError, OSError):
            process.join(5)
            # A signal may have come from outside, as when the machine runs out of memory.
            raise Lost("killed its Python process", sure=(process.exitcode or 0) >= 0) from None
        finally:
            family.end()
            process.join()
            ours.close()


def supervise(job: Job, grader: psutil.Process, reply: Callable[[Any], None]) -> dict[str, Any]:
    """When a process is lost, go on in a new one, without whatever lost it."""
    verdicts: dict[str, Any] = {}
    notes: list[str] = []
    timed_out = False
    for _ in range(MOST_LOSSES):
        doing: dict[str, Any] = {}
        try:
            for message in messages_from(job, grader):
                if "started" in message:
                    reply(message)
                elif "note" in message:
                    notes.append(message["note"])
                elif "verdict" in message:
                    verdicts[message["exercise"]] = message["verdict"]
                    job.done.append(message["exercise"])
                else:
                    doing = message
            break
        except Lost as lost:
            timed_out |= not lost.sure
            if "statement" in doing:
                notes.append(f"Cell {doing['cell']} {lost.reason}; that statement was left out.")
                job.left_out.append(doing["statement"])
            elif name := doing.get("exercise"):
                if name in verdicts:  # Only the search for its cause was lost.
                    continue
                notes.append(f"{name} {lost.reason}.")
                job.done.append(name)
                result = {"name": name, "status": "crashed", "summary": f"It {lost.reason}."}
                verdicts[name] = {"result": result, "doubt": "" if lost.sure else lost.reason}
            else:
                notes.append(f"Grading could not begin: it {lost.reason}.")
    unreached = {"doubt": f"was not reached: a notebook may be stopped only {MOST_LOSSES} times"}
    verdicts = {name: verdicts.get(name, unreached) for name in job.answers}
    return {"verdicts": verdicts, "notes": list(dict.fromkeys(notes)), "timed_out": timed_out}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the grader's to handle.
    grader = psutil.Process(int(sys.argv[1]))
    # Keep the two pipes for ourselves, so that a notebook reads nothing and prints to nowhere.
    jobs, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if START_METHOD == "fork":
        load_checks()
        for pipe in jobs, replies:
            os.register_at_fork(after_in_child=pipe.close)

    def reply(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    for line in jobs:
        reply(supervise(Job(**json.loads(line)), grader, reply))
