import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from ladder.checks.calls import questions_of
from ladder.course import NOTEBOOKS, solved_path
from tests.gallery.first import WORKED, edit

PART_2 = "02_part2_graph.ipynb"


def nbgrader(*arguments):
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])  # For alembic.
    command = [sys.executable, "-m", "nbgrader", *arguments]
    subprocess.run(command, check=True, env=os.environ | {"PATH": path})


def test_the_solved_notebooks_are_nbgrader_sources():
    if not os.environ.get("CI"):
        pytest.importorskip("nbgrader", reason="it is in the optional nbgrader group")
    from nbgrader.api import Gradebook

    for assignment, names in ("graph", [PART_2[:-6]]), ("all", filter(questions_of, NOTEBOOKS)):
        Path("source", assignment).mkdir(parents=True)
        for name in names:
            shutil.copy(solved_path(name), Path("source", assignment))
        nbgrader("generate_assignment", assignment)
    released = "".join(path.read_text(encoding="utf-8") for path in Path("release/all").iterdir())
    assert released.count("YOUR CODE HERE") == len(WORKED) and "BEGIN SOLUTION" not in released
    wrong = WORKED | {"walk_ladder": edit("walk_ladder", "popleft", "pop")}
    students = {"right": WORKED, "wrong": wrong, "blank": {}}
    for student, answers in students.items():
        notebook = nbformat.read(Path("release/graph", PART_2), as_version=4)
        for cell in notebook.cells:
            cell.source = answers.get(
                cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source
            )
        Path("submitted", student, "graph").mkdir(parents=True)
        nbformat.write(notebook, Path("submitted", student, "graph", PART_2))
    nbgrader("autograde", "graph")
    with Gradebook("sqlite:///gradebook.db") as book:
        scores = [book.find_submission("graph", student).code_score for student in students]
        assert scores == [2.5, 1.5, 0] and book.find_assignment("graph").max_score == 3.5
