"""Share the notebooks among supervisors, and save each result as it comes."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from queue import SimpleQueue
from threading import Lock
from typing import Any

import psutil

import ladder
from ladder.classroom.grading.marking import Job
from ladder.classroom.grading.submissions import Submission
from ladder.classroom.grading.supervisor import Family
from ladder.classroom.handout import travelling_files
from ladder.course.folder import Course
from ladder.support.files import write_atomically

VERSION = 1
PACKAGE = Path(ladder.__file__).parent
SUPERVISOR = "from ladder.classroom.grading.supervisor import main; main()"


class Supervisor:
    """The grader's end of one supervisor."""

    def __init__(self) -> None:
        self.lock, self.is_closed = Lock(), False
        self.start()

    def start(self) -> None:
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        # A fixed seed gives sets the same order in every run, and so an answer the same mark.
        settings = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"}
        environment = os.environ | settings | {"PYTHONPATH": path}
        environment.pop("NBGRADER_EXECUTION", None)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", SUPERVISOR, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,  # So that it outlives a closed terminal, and can clear up.
        )
        self.families = [Family(self.process.pid)]

    def mark(self, job: Job) -> dict[str, Any] | None:
        """What it found, or None if the supervisor itself was ended."""
        assert self.process.stdin and self.process.stdout
        with suppress(OSError, ValueError):
            self.process.stdin.write(json.dumps(asdict(job)).encode() + b"\n")
            self.process.stdin.flush()
            while "started" in (reply := json.loads(self.process.stdout.readline())):
                with suppress(psutil.Error):
                    self.families[1:] = [Family(reply["started"])]
            return dict(reply)
        with self.lock:
            if not self.is_closed:
                self.end()
                self.start()
        return None

    def end(self) -> None:
        for family in self.families:
            family.end()
        with suppress(OSError), self.process:
            pass

    def close(self) -> None:
        with self.lock:
            self.is_closed = True
            self.end()


def mark_all(
    submissions: list[Submission],
    course: Course,
    saved: Path,
    seconds: int,
    jobs: int,
    announce: Callable[[Submission, bool], None],
) -> None:
    """Give each submission its verdicts. `announce` is told if an earlier run had saved them."""
    files = travelling_files(course)
    edition = edition_of(files)
    waiting: dict[Path, list[Submission]] = {}
    for submission in submissions:
        work = json.dumps([edition, submission.cells, submission.answers])
        path = saved / f"{hashlib.sha256(work.encode()).hexdigest()[:32]}.json"
        if found := saved_at(path, seconds):
            submission.take(found)
            announce(submission, True)
        else:
            waiting.setdefault(path, []).append(submission)
    saved.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="ladder-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(folder))
        for name, content in files.items():
            (scratch / "course" / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "course" / name).write_bytes(content)
        threads = stack.enter_context(ThreadPoolExecutor(jobs))
        idle: SimpleQueue[Supervisor] = SimpleQueue()
        for _ in range(min(jobs, len(waiting))):
            idle.put(supervisor := Supervisor())
            stack.callback(supervisor.close)
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)

        def mark(path: Path) -> dict[str, Any]:
            submission, supervisor = waiting[path][0], idle.get()
            found = supervisor.mark(
                Job(submission.cells, submission.answers, seconds, str(scratch))
            )
            idle.put(supervisor)
            if found is None:
                ended = {"doubt": "was not reached, because something ended the grader's process"}
                return {"verdicts": dict.fromkeys(submission.answers, ended), "notes": []}
            write_atomically(path, json.dumps(found | {"seconds": seconds}).encode())
            return found

        futures = {threads.submit(mark, path): path for path in waiting}
        for future in as_completed(futures):
            for submission in waiting[futures[future]]:
                submission.take(future.result())
                announce(submission, False)


def edition_of(course_files: dict[str, bytes]) -> str:
    """Changes with anything, besides a notebook's own code, that could change its verdicts."""
    digest = hashlib.sha256(f"{VERSION} {sys.version} {sorted(course_files)}".encode())
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.txt")]):
        digest.update(path.read_bytes())
    for name in sorted(course_files):
        digest.update(course_files[name])
    return digest.hexdigest()


def saved_at(path: Path, seconds: int) -> dict[str, Any] | None:
    """An earlier result, unless the clock cut it short and there is more time now."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        found = dict(json.loads(path.read_bytes()))
        if not found["timed_out"] or found["seconds"] >= seconds:
            return found
    return None
