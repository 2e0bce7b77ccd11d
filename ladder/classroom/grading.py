"""`ladder grade`: mark a folder of submissions, and write the grades and the report."""

import asyncio
import tempfile
from pathlib import Path

from ladder.checks.calls import questions_of
from ladder.classroom.marking import Marker
from ladder.classroom.report import report_html
from ladder.classroom.submissions import Submission, find_submissions
from ladder.course import NOTEBOOKS
from ladder.support.errors import plural, require_whole
from ladder.support.files import csv_bytes, write_keeping


def grade_folder(folder: Path, out: Path, seconds: int = 15, jobs: int = 2) -> list[Submission]:
    require_whole("--timeout", seconds, 1, 3600)
    require_whole("--jobs", jobs, 1, 64)
    submissions, strays = find_submissions(folder, out)
    out.mkdir(parents=True, exist_ok=True)
    # Find out now, not at the end, if it cannot be written.
    tempfile.TemporaryFile(dir=out).close()
    for name in strays:
        advice = " Unzip it and grade again if it holds one." * name.lower().endswith(".zip")
        print(f"Passing over {name}: not a notebook.{advice}")
    print(f"Grading {plural(len(submissions), 'notebook')}.", flush=True)
    asyncio.run(mark_all(submissions, seconds, jobs))
    exercises = [question.name for notebook in NOTEBOOKS for question in questions_of(notebook)]
    columns = ["file", "names", *exercises, "total", "note"]
    grades = write_keeping(out / "grades.csv", csv_bytes(map(row_of, submissions), columns))
    page = report_html(submissions, strays).encode("utf-8", "replace")
    print(f"Wrote {grades} and {write_keeping(out / 'report.html', page)}")
    return submissions


async def mark_all(submissions: list[Submission], seconds: int, jobs: int) -> None:
    waiting, done = submissions[::-1], []

    async def work() -> None:
        while waiting:
            await mark(submission := waiting.pop(), seconds)
            done.append(submission)
            score = (
                f"{sum(submission.points.values()):g} points"
                if submission.notebooks
                else "not graded"
            )
            remark = " (see its note)" * bool(submission.notes)
            print(
                f"[{len(done)}/{len(submissions)}] {submission.file}: {score}{remark}", flush=True
            )

    async with asyncio.TaskGroup() as group:
        for _ in range(jobs):
            group.create_task(work())


async def mark(submission: Submission, seconds: int) -> None:
    """Whatever goes wrong with one notebook, the batch goes on."""
    for last_try in False, True:  # A kernel now and then fails to start, when its port is taken.
        try:
            return await Marker(submission, seconds).mark()
        except Exception as error:
            if last_try:
                submission.notes.append(
                    f"Grading stopped ({error!r:.150}). Look at this one yourself."
                )


def row_of(submission: Submission) -> dict[str, object]:
    return {
        "file": submission.file,
        "names": submission.names,
        **{name: f"{points:g}" for name, points in submission.points.items()},
        "total": f"{sum(submission.points.values()):g}",
        "note": " ".join(submission.notes)[:1000],
    }
