"""Where the course's notebooks are, and how their answers are marked."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ladder.course import marks
from ladder.course.folder import bundled_course

# Each notebook, in the order of the course, and the folder that holds the students' copy.
NOTEBOOKS = {
    name: str(bundled_course().student_path(name).parent) for name in bundled_course().notebooks
}
# The worksheet's four puzzles.
WORKSHEET = [("oil", "gas"), ("duke", "wins"), ("army", "navy"), ("blue", "pink")]

BLANK_WRITTEN = marks.BLANK_WRITTEN
MARKER = re.compile(r"^ *### (?:BEGIN|END) SOLUTION *\n?", re.MULTILINE)


def course_root() -> Path:
    """The folder that holds notebooks/ and exercises/: inside a wheel, or the clone itself."""
    package = Path(__file__).resolve().parent.parent
    return packed if (packed := package / "course_files").is_dir() else package.parent


def solved_path(notebook: str) -> Path:
    return course_root() / "exercises" / "solutions" / f"{notebook}.ipynb"


def student_path(notebook: str) -> Path:
    return course_root() / NOTEBOOKS[notebook] / f"{notebook}.ipynb"


@cache
def answer_cells(notebook: str) -> dict[str, Any]:
    """A solved notebook's answer cells in order, by their nbgrader names."""
    cells = json.loads(solved_path(notebook).read_text(encoding="utf-8"))["cells"]
    marked = [(cell["metadata"].get("nbgrader", {}), cell) for cell in cells]
    return {marks["grade_id"]: cell for marks, cell in marked if marks.get("solution")}


def worked_answer(cell: Any) -> str:
    return MARKER.sub("", "".join(cell["source"])).strip()


class Written(NamedTuple):
    """A question that is answered in words, and scored by the instructor."""

    name: str
    title: str
    points: float


def written_questions(notebook: str) -> list[Written]:
    return [
        Written(name, cell["metadata"]["title"], cell["metadata"]["nbgrader"]["points"])
        for name, cell in answer_cells(notebook).items()
        if cell["cell_type"] == "markdown"
    ]
