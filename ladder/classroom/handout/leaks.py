"""Refuse a hand-out in which an answer would reach the students."""

import ast
import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

from ladder.checks.hand_ladder import ends_of
from ladder.classroom.handout.blanks import HIDDEN, blank_source, names_defined_by
from ladder.course.cells import Broken, Cell, parse, statements_in
from ladder.course.folder import Course
from ladder.course.marks import ANSWER, BEGIN, END, MARKER, is_answer
from ladder.course.notebook import Notebook, Task, checks_in

ON_PURPOSE = "shows-answer"  # The tag of a cell that is meant to show an answer.
USE_MARKERS = f"Put the answer between a line {BEGIN} and a line {END}."
OR_TAG = f"If students are meant to see it, give the cell the tag {ON_PURPOSE}."
LIKE_A_MARKER = re.compile(
    r"^[ \t]*[#=]+.*\b(?:(?:BEGIN|END|START)[ _-]*(?:SOLUTIONS?|HIDDEN TESTS?|MARK SCHEME)"
    r"|SOLUTION[ _-]*(?:BEGIN|END|START))\b.*|.*### (?:BEGIN|END) SOLUTION[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
SHORTEST_CODE = 5  # In tokens. Anything shorter turns up by chance.
SHORTEST_RENAMED = 20  # The same, when the names of the variables are ignored.
PHRASE = 6  # Written answers are compared by runs of this many words.


class Answer(NamedTuple):
    label: str  # How a message names it.
    kind: str  # "code", "ladder" or "prose"
    text: str


def leaks(course: Course, other_files: dict[str, str]) -> Iterator[str]:
    """Each reason not to hand the course out. `other_files` has the text of what goes with it."""
    answers = [answer for notebook in course.notebooks.values() for answer in answers_in(notebook)]
    for notebook in course.notebooks.values():
        for index, cell in enumerate(notebook.cells):
            blank = blank_source(course, notebook, cell)
            problem = marking_problem(cell, blank)
            if not problem and not shows_on_purpose(cell):
                problem = unmarked_answer(notebook, index, blank) or copied_answer(blank, answers)
                problem = problem and f"{problem} {OR_TAG}"
            if problem:
                yield f"{notebook.place(index)} {problem}"
    for name, text in other_files.items():
        if problem := copied_answer(text, answers):
            yield f"{name}, which a notebook uses, {problem}"


def shows_on_purpose(cell: Cell) -> bool:
    return ON_PURPOSE in cell.metadata.get("tags", [])


def marking_problem(cell: Cell, blank: str) -> str:
    """What is wrong with the cell's markers, or ""."""
    inside = "".join(answer for _, answer in ANSWER.findall(cell.source))
    if stray := LIKE_A_MARKER.search(HIDDEN.sub("", ANSWER.sub("", cell.source)) + "\n" + inside):
        return f"has {stray[0].strip()!r}, which is misspelt or has no partner. {USE_MARKERS}"
    if cell.kind == "code" and MARKER.search(cell.source):
        broken = [piece for piece in parse(blank) if isinstance(piece, Broken)]
        if broken and not blank.startswith("%%"):
            return (
                f"is not valid Python once its answer is taken out ({broken[0].error}). "
                "Put the markers around whole statements."
            )
    return ""


def unmarked_answer(notebook: Notebook, index: int, blank: str) -> str:
    """How the cell holds an answer that no markers hide, or ""."""
    cell = notebook.cells[index]
    defined = [name for statement in statements_in(cell) for name in names_defined_by(statement)]
    hides_code = any(has_code(answer) for _, answer in ANSWER.findall(cell.source))
    if cell.kind == "code" and is_answer(cell) and not hides_code:
        if defined or not checks_in(cell):
            return (
                "is an answer cell, but no code in it stands between markers. "
                f"Is this the solved notebook? {USE_MARKERS}"
            )
    for task in notebook.tasks:
        if task.cell == index and is_answer_in_call(task, cell):
            return (
                f"has its answer inside the call of check. Assign it to {task.variable} in a cell "
                f"of its own, and check that name. {USE_MARKERS}"
            )
        if task.variable in defined and (not hides_code or is_assigned(task.variable, blank)):
            return f"defines {task.variable}, which is checked, outside markers. {USE_MARKERS}"
    return ""


def has_code(text: str) -> bool:
    return bool(set(re.sub("#.*", "", text).split()) - {"pass", "..."})


def is_answer_in_call(task: Task, cell: Cell) -> bool:
    is_demonstration = task.points_stated and task.points == 0
    return task.answer_cell is None and not is_demonstration and has_ladder_literal(cell.source)


def has_ladder_literal(source: str) -> bool:
    return bool(re.search(r"""check\([^,]+,\s*(?:answer\s*=\s*)?(?:[\[(]\s*["']|lambda)""", source))


def is_assigned(variable: str, blank: str) -> bool:
    """Does the blank cell still give the variable a list of words?"""
    return bool(re.search(rf"""^{variable} *= *[\[(]\s*["']""", blank, re.MULTILINE))


def answers_in(notebook: Notebook) -> Iterator[Answer]:
    for index, cell in enumerate(notebook.cells):
        marked = "".join(answer for _, answer in ANSWER.findall(cell.source))
        if cell.kind == "code" and marked:
            names = [task.name for task in notebook.tasks if task.answer_cell == index]
            label = names[0] if names else f"cell {index + 1} of {notebook.path.name}"
            yield Answer(label, "code", re.sub(r"(^|\s)#.*", "", marked))
            if ends_of(label):
                yield Answer(label, "ladder", " ".join(strings_in(marked)))
    for question in notebook.written:
        yield Answer(repr(question.title), "prose", question.answer)


def strings_in(code: str) -> list[str]:
    statements = [statement for statement in parse(code) if not isinstance(statement, Broken)]
    nodes = [node for statement in statements for node in ast.walk(statement)]
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [value for value in values if isinstance(value, str)]


def copied_answer(text: str, answers: list[Answer]) -> str:
    """Which answer the text repeats, as the end of a sentence, or ""."""
    for answer in answers:
        repeats = {"code": repeats_code, "ladder": repeats_ladder, "prose": repeats_prose}
        if repeats[answer.kind](text, answer.text):
            return f"repeats the answer to {answer.label}. Delete it there."
    return ""


def tokens(code: str) -> list[str]:
    """The pieces of some code, whatever its layout and quotes, and even if it is commented out."""
    return re.findall(r"\w+|[^\w\s#]", code.replace("'", '"'))


def holds(whole: list[str], part: list[str]) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(whole)} "


def repeats_code(text: str, code: str) -> bool:
    """Is nine tenths of the code there, or all of it with other names for its variables?"""
    found, wanted = tokens(text), tokens(code)
    if len(wanted) < SHORTEST_CODE:
        return False
    lines = [tokens(line) for line in code.splitlines()]
    if sum(len(line) for line in lines if holds(found, line)) >= 0.9 * len(wanted):
        return True
    has_logic = any(map(keyword.iskeyword, wanted)) and len(wanted) >= SHORTEST_RENAMED
    uncommented = tokens(re.sub(r"\s#.*", "", text))
    return has_logic and holds(without_names(uncommented), without_names(wanted))


def without_names(pieces: list[str]) -> list[str]:
    return [
        "_" if piece.isidentifier() and not keyword.iskeyword(piece) and before != "." else piece
        for before, piece in zip(["", *pieces], pieces)
    ]


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower().replace("*", ""))


def repeats_ladder(text: str, ladder: str) -> bool:
    rungs, found = words_of(ladder), words_of(text)
    return len(rungs) > 2 and (holds(found, rungs) or holds(found, rungs[::-1]))


def repeats_prose(text: str, answer: str) -> bool:
    """Are most of the answer's phrases there?"""
    found, wanted = words_of(text), words_of(answer)
    phrases = [wanted[at : at + PHRASE] for at in range(len(wanted) - PHRASE + 1)]
    return 2 * sum(holds(found, phrase) for phrase in phrases) > len(phrases)
