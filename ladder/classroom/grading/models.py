"""Grade the solved notebooks themselves, so that a wrong model answer shows before class."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from ladder.classroom.grading.pool import mark_all
from ladder.classroom.grading.submissions import Submission
from ladder.course.folder import Course


def failing_models(course: Course) -> Iterator[str]:
    copies = []
    for notebook in course.notebooks.values():
        if tasks := [task for task in notebook.tasks if task.answer]:
            # Practice has no points, and so would not be marked.
            solved = notebook._replace(tasks=[task._replace(points=1) for task in tasks])
            code = [cell.source if cell.kind == "code" else "" for cell in notebook.cells]
            copies.append(Submission(notebook.name, 0, None, cells=code, notebooks=[solved]))
    with TemporaryDirectory(prefix="ladder-") as saved:
        mark_all(copies, course, Path(saved), seconds=15, jobs=2, announce=lambda *_: None)
    for copy in copies:
        (notebook,) = copy.notebooks
        for task in notebook.tasks:
            result = copy.verdicts[task.name].result
            if result is not None and not result.passed:
                yield f"{notebook.place(task.cell)} fails with the model answer. {result.summary}"
