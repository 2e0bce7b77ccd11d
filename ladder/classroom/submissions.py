"""Find the notebooks in a course site's export, and read what can be read without running them."""

import ast
import re
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from pathlib import Path

from ladder.checks import Result
from ladder.checks.calls import questions_of
from ladder.checks.exercise import Question
from ladder.course import BLANK_WRITTEN, NOTEBOOKS, student_path, written_questions
from ladder.course.cells import Cell, read_cells
from ladder.support.errors import LadderError


@dataclass
class Submission:
    file: str
    cells: list[Cell] = field(default_factory=list)
    # Usually one, unless two were pasted together.
    notebooks: list[str] = field(default_factory=list)
    names: str = ""
    written: dict[str, str] = field(default_factory=dict)
    results: dict[str, Result] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def questions(self) -> list[Question]:
        return [question for notebook in self.notebooks for question in questions_of(notebook)]

    @property
    def points(self) -> dict[str, float]:
        return {q.name: q.points * bool(self.results.get(q.name)) for q in self.questions}


def find_submissions(folder: Path, out: Path) -> tuple[list[Submission], list[str]]:
    """The notebooks, and the names of the stray files that were passed over."""
    if not folder.is_dir():
        raise LadderError(
            f"{folder} is not a folder. Unpack the submissions into one, and name it."
        )
    submissions, strays = [], []
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        litter = any(
            part.startswith((".ipynb_", "._", "__MACOSX", ".DS_")) for part in relative.parts
        )
        ours = path.parent.resolve() == out.resolve() and re.match(r"(grades|report)\b", path.name)
        if path.is_file() and not litter and not (ours and path.suffix != ".ipynb"):
            if is_notebook(path):
                submissions.append(read_submission(path, relative.as_posix()))
            else:
                strays.append(relative.as_posix())
    if not submissions:
        raise LadderError(
            f"There are no notebooks in {folder}. Unpack any zip files, and try again."
        )
    for one, other in permutations(submissions, 2):
        if one.names and (one.names.lower(), one.notebooks) == (
            other.names.lower(),
            other.notebooks,
        ):
            one.notes.append(f"{other.file} is the same notebook, with the same names.")
    return submissions, strays


def is_notebook(path: Path) -> bool:
    """Course sites and browsers rename files, so look inside as well."""
    if path.suffix.lower() == ".ipynb":
        return True
    try:
        with path.open("rb") as file:
            return bool(re.match(rb'\W*\{\s*"(cells|nbformat|metadata)"\s*:', file.read(200)))
    except OSError:
        return False


def read_submission(path: Path, name: str) -> Submission:
    submission = Submission(name)
    try:
        submission.cells, whole = read_cells(path)
    except LadderError as error:
        submission.notes.append(f"The file {error}")
        return submission
    if not whole:
        submission.notes.append(
            f"The file is damaged; {len(submission.cells)} cells could be read."
        )
    submission.notebooks = recognise(submission.cells)
    submission.names = names_in(submission.cells)
    if not submission.notebooks:
        submission.notes.append("This is not one of the course's graded notebooks.")
    for notebook in submission.notebooks:
        for question in written_questions(notebook):
            submission.written[question.title] = written_answer(
                submission.cells, question.name, notebook
            )
    return submission


def defines(source: str, name: str) -> bool:
    return bool(re.search(rf"^\s*(def +{name}\b|{name} *(:[^=\n]+)?=)", source, re.MULTILINE))


def recognise(cells: list[Cell]) -> list[str]:
    """Which notebook this is, by the share of its exercises that are here."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    marked, shares = {cell.name for cell in cells}, {}
    for notebook in NOTEBOOKS:
        if questions := questions_of(notebook):
            present = [q.name in marked or defines(code, q.name) for q in questions]
            shares[notebook] = sum(present) / len(present)
    titled = [
        name
        for name in NOTEBOOKS
        if course_cells(name)[0].source[:60] in (c.source[:60] for c in cells)
    ]
    best = titled[0] if titled else max(shares, key=shares.__getitem__)
    return [
        name for name in shares if shares[name] > 0.5 or (name == best and (titled or shares[name]))
    ]


@cache
def course_cells(notebook: str) -> list[Cell]:
    return read_cells(student_path(notebook))[0]


def names_in(cells: list[Cell]) -> str:
    """The group's names, even if they were typed without quotes."""
    for cell in sorted(cells, key=lambda cell: cell.name != "names"):
        if cell.kind == "code" and (found := re.search(r"(?ms)^names *= *(.*)", cell.source)):
            try:
                value = ast.literal_eval(ast.parse(found[1]).body[0].value)  # type: ignore[attr-defined]
            except (SyntaxError, ValueError, TypeError, LookupError, AttributeError):
                value = re.split("[#\n]", found[1])[0].strip(" \"'")
            return (", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value))[
                :300
            ]
    return ""


def written_answer(cells: list[Cell], name: str, notebook: str) -> str:
    """The answer cell, and any text cells of the student's own that follow it."""
    ours = course_cells(notebook)
    place = [cell.name for cell in ours].index(name)
    # If the answer cell was deleted or lost its name, look under the question instead.
    starts = [i for i, cell in enumerate(cells) if cell.name == name]
    starts += [i + 1 for i, cell in enumerate(cells) if cell.source == ours[place - 1].source]
    texts = []
    for cell in cells[starts[0] :] if starts else []:
        known = any(cell.name == other.name or cell.source == other.source for other in ours)
        if known and cell.name != name and cell.source != BLANK_WRITTEN:
            break
        text = cell.source.replace(BLANK_WRITTEN, "").strip().removeprefix("**Answer.**")
        texts.append(text.strip())
    return "\n\n".join(filter(None, texts))
