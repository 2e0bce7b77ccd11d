"""What one notebook asks for: its checked exercises and its written questions.

An exercise is known by the text of its `check(...)` call. Its nbgrader name cannot be trusted,
because a cell that is copied in JupyterLab keeps the name of its original.
"""

import re
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ladder.course.cells import Cell, read_cells
from ladder.course.marks import (
    MARKER,
    POINTS_COMMENT,
    POINTS_NUMBER,
    answer_and_rubric,
    is_answer,
    stated_points,
)
from ladder.support.errors import LadderError

USUAL_POINTS = 1.0  # For an answer cell whose points are stated nowhere.
CHECK_CALL = re.compile(
    r"""^[^#\n"']*?\bcheck\(\s*(?:name\s*=\s*)?["'](?P<name>[^"'\n]+)["']"""
    r"""(?:\s*,\s*(?:answer\s*=\s*)?(?P<variable>[^\W\d]\w*)\s*,?\s*\))?""",
    re.MULTILINE,
)


class Task(NamedTuple):
    """An exercise as a notebook sets it."""

    name: str
    variable: str  # The name under which the student's answer is passed to `check`.
    points: float
    points_stated: bool
    answer: str  # The worked answer, or "" in a student's copy.
    cell: int  # The index of the check's cell.
    answer_cell: int | None


class Written(NamedTuple):
    """A question that is answered in words, and scored by the instructor."""

    name: str
    title: str
    points: float
    rubric: str
    answer: str
    cell: int


class Notebook(NamedTuple):
    path: Path
    cells: list[Cell]
    tasks: list[Task]
    written: list[Written]

    @property
    def name(self) -> str:
        return self.path.stem

    def place(self, index: int) -> str:
        return place_of(self.path, self.cells, index)


def place_of(path: Path, cells: list[Cell], index: int) -> str:
    """How a message names a cell. JupyterLab shows no such numbers, so its text is quoted too."""
    lines = MARKER.sub("", cells[index].source).strip().splitlines() or [""]
    return f"{path}, cell {index + 1} ({lines[0][:50]!r})"


def read_notebook(path: Path) -> Notebook:
    try:
        cells, _ = read_cells(path)
    except LadderError as error:
        raise LadderError(f"{path} {error}") from None
    return Notebook(path, cells, tasks_in(path, cells), written_in(path, cells))


def points_at(path: Path, cells: list[Cell], index: int) -> float | None:
    try:
        return stated_points(cells[index])
    except LadderError as error:
        raise LadderError(f"{place_of(path, cells, index)} {error}") from None


def checks_in(cell: Cell) -> dict[str, str]:
    """The exercises that a cell checks, each with the variable that holds its answer."""
    calls = CHECK_CALL.finditer(cell.source) if cell.kind == "code" else []
    return {call["name"]: as_python_reads(call["variable"] or call["name"]) for call in calls}


def as_python_reads(code: str) -> str:
    """Python takes the two ways to type an accented letter in a name as the same."""
    return normalize("NFKC", code)


def tasks_in(path: Path, cells: list[Cell]) -> list[Task]:
    """Each exercise once. Of several checks of it, the first that states its points counts."""
    tasks: dict[str, Task] = {}
    for index, cell in enumerate(cells):
        checks = checks_in(cell)
        for name, variable in checks.items():
            stated = points_at(path, cells, index)
            if name in tasks and (tasks[name].points_stated or stated is None):
                continue
            home = answer_cell_of(variable, cells, index)
            answer = "" if home is None else worked_answer(cells[home])
            if stated is None:
                points = 0 if home is None else USUAL_POINTS
            else:
                points = stated / len(checks)  # As in nbgrader, the points are the whole cell's.
            tasks[name] = Task(name, variable, points, stated is not None, answer, index, home)
    found = list(tasks.values())
    return [with_answer_points(task, found, cells) for task in found]


def with_answer_points(task: Task, tasks: list[Task], cells: list[Cell]) -> Task:
    """Points may be typed in the answer's cell, unless they are typed in the check's."""
    if task.answer_cell is None or POINTS_COMMENT.search(cells[task.cell].source):
        return task
    if not (typed := POINTS_NUMBER.search(cells[task.answer_cell].source)):
        return task
    sharing = sum(other.answer_cell == task.answer_cell for other in tasks)
    points = stated_points(Cell("code", typed[0], "")) or 0
    return task._replace(points=points / sharing, points_stated=True)


def answer_cell_of(variable: str, cells: list[Cell], check: int) -> int | None:
    """The nearest answer cell, at or above a check, that defines its variable."""
    name = re.escape(variable)
    definition = re.compile(rf"^(?:(?:def|class) +{name}\b|{name} *[:=])", re.MULTILINE)
    for index in range(check, -1, -1):
        cell = cells[index]
        if cell.kind == "code" and is_answer(cell):
            if definition.search(as_python_reads(cell.source)):
                return index
    return None


def worked_answer(cell: Cell) -> str:
    return MARKER.sub("", cell.source).strip() if MARKER.search(cell.source) else ""


def written_in(path: Path, cells: list[Cell]) -> list[Written]:
    questions: list[Written] = []
    heading = ""
    for index, cell in enumerate(cells):
        if cell.kind == "code":
            continue
        if not is_answer(cell):
            heading = [heading, *re.findall(r"^#+ +(.+)", cell.source, re.MULTILINE)][-1].strip()
            continue
        title = str(cell.metadata.get("title", ""))
        if title in (question.title for question in questions):  # The cell is a copy.
            title = ""
        name = unused(cell.name or "written", [question.name for question in questions], "_")
        title = title or heading or "Written answer"
        title = unused(title, [question.title for question in questions], " #")
        points = points_at(path, cells, index)
        answer, rubric = answer_and_rubric(cell)
        questions.append(
            Written(name, title, USUAL_POINTS if points is None else points, rubric, answer, index)
        )
    return questions


def unused(name: str, taken: list[str], joint: str) -> str:
    """The name itself, or with the first number that makes it new.

    >>> unused("method", ["method"], "_")
    'method_2'
    """
    numbered = (f"{name}{joint}{number}" for number in count(2))
    return name if name not in taken else next(new for new in numbered if new not in taken)
