import re

import nbformat
import pytest
from nbclient import NotebookClient

from ladder.checks.calls import questions_of
from ladder.classroom.handout.blanks import blank_notebook, notebook_bytes
from ladder.course import NOTEBOOKS, answer_cells, solved_path, student_path, worked_answer
from ladder.course.folder import bundled_course


def student_copy(name):
    return nbformat.reads(notebook_bytes(blank_notebook(bundled_course(), name)).decode(), 4)


def read(path):
    return nbformat.read(path, as_version=4)


def text_of(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    return "\n".join(o.get("text") or o["data"]["text/plain"] for o in outputs)


def executed(path):
    return NotebookClient(read(path), timeout=120).execute()


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_students_copy_is_current(name):
    notebook = read(student_path(name))
    assert notebook == student_copy(name), "Run: ladder handout . --out . --replace"
    source = "\n".join(cell.source for cell in notebook.cells)
    for cell in answer_cells(name).values():
        assert worked_answer(cell).splitlines()[-1].strip() not in source.split("\n")
    for path in student_path(name), solved_path(name):
        for link in re.findall(r"\]\((\S+?\.ipynb)\)", "".join(c.source for c in read(path).cells)):
            assert (path.parent / link).is_file()


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_blank_notebook_runs_cleanly(name):
    text = text_of(executed(student_path(name)))
    assert text.count("Not attempted yet:") == len(questions_of(name))
    assert not re.search("✗|Hint 1|def ", text)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_solved_notebook_passes_its_checks_and_is_saved_with_its_outputs(name):
    saved = read(solved_path(name))
    code = [cell for cell in saved.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code), "Run: python -m tools.run_solutions"
    assert "widget" not in str([list(o.get("data", [])) for cell in code for o in cell.outputs])
    same_as_blank = [c.source for c in code] == [
        cell.source for cell in student_copy(name).cells if cell.cell_type == "code"
    ]
    for notebook in [saved] if same_as_blank else [saved, executed(solved_path(name))]:
        text = text_of(notebook)
        assert text.count("✓ Correct:") == len(questions_of(name)) and "will run once" not in text
    marks = [cell.metadata.get("nbgrader", {}) for cell in code]
    points = {mark["grade_id"]: mark["points"] for mark in marks if mark.get("grade")}
    assert points == {f"check_{question.name}": question.points for question in questions_of(name)}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_exercise_has_a_hint_and_a_solution_one_keystroke_away(name):
    lines = [line for cell in read(student_path(name)).cells for line in cell.source.splitlines()]
    for question in questions_of(name):
        assert {f'#hint("{question.name}")', f'#solution("{question.name}")'} <= set(lines)
