"""`check`, `hint`, `solution` and `progress`: what a student calls under each exercise."""

import inspect
import os
import sys
from collections import Counter
from collections.abc import Mapping
from html import escape
from typing import Any

from ladder.checks import display
from ladder.checks.catalog import exercises
from ladder.checks.display import Note
from ladder.checks.exercise import Question
from ladder.checks.result import Result
from ladder.course import NOTEBOOKS, answer_cells, worked_answer, written_questions
from ladder.support.errors import LadderError, did_you_mean, listed

hints_given: Counter[str] = Counter()


def check(name: str, answer: Any = None) -> Result:
    """Examine an answer and explain the verdict. It raises only under nbgrader, on a failure."""
    result = examine(name, answer)
    if not result.passed and os.environ.get("NBGRADER_EXECUTION"):
        raise AssertionError(result.message)
    return result


def passes(name: str, answer: Any) -> bool:
    """Is the answer safe to use? If not, say so: this guards cells that depend on an exercise."""
    if not (passed := examine(name, answer).passed):
        print(f"This cell will run once your {name} passes its check. You can read on meanwhile.")
    return passed


def examine(name: str, answer: Any) -> Result:
    if complaint := unknown(name):
        return Result(name if isinstance(name, str) else "check", "wrong", complaint)
    return exercises()[name].examine(answer)


def unknown(name: object) -> str:
    """What is wrong with an exercise's name, or ""."""
    if not isinstance(name, str):
        return (
            'The exercise\'s name comes first, in quotes, as in `check("scan_ladder",'
            " scan_ladder)`."
        )
    if name in exercises():
        return ""
    choices = did_you_mean(name, exercises()) or f" The exercises are {listed(exercises())}."
    return f"There is no exercise called {name!r}.{choices}"


def note(title: str, text: str) -> Note:
    return Note(f"{title}\n{text}", display.card(title, display.paragraph(text), display.BLUE))


def hint(name: str) -> Note:
    """The next hint for an exercise, under those already given."""
    if complaint := unknown(name):
        return note("No hint", complaint)
    hints = exercises()[name].hints
    hints_given[name] = given = min(hints_given[name] + 1, len(hints))
    lines = [f"{number}. {text}" for number, text in enumerate(hints[:given], 1)]
    last = f'That was the last hint. `solution("{name}")` shows a worked answer.'
    lines.append("Run this cell again for the next hint." if given < len(hints) else last)
    return note(f"Hint {given} of {len(hints)}: {name}", "\n".join(lines))


def solution(name: str) -> Note:
    """The worked answer: the solved notebook's own cell, or else the reference's source."""
    if complaint := unknown(name):
        return note("No solution", complaint)
    question = exercises()[name]
    if question.notebook in NOTEBOOKS and name in answer_cells(question.notebook):
        code = worked_answer(answer_cells(question.notebook)[name])
    else:
        code = inspect.getsource(getattr(question, "reference", type(question)))
    advice = "Read it, close it, and then write it again from memory."
    body = (
        f'<div style="margin-top:6px">{display.code_block(code)}</div>{display.paragraph(advice)}'
    )
    return Note(code, display.card(f"One solution: {name}", body, display.BLUE))


def questions_of(notebook: str) -> list[Question]:
    """A notebook's exercises, in the order in which it asks them."""
    order = list(answer_cells(notebook))
    own = [question for question in exercises().values() if question.notebook == notebook]
    return sorted(own, key=lambda question: [*order, question.name].index(question.name))


def progress(notebook: str, answers: Mapping[str, Any] | None = None) -> Note:
    """Check every exercise of a notebook again, as the answers stand now, and add up the points."""
    if notebook not in NOTEBOOKS:
        raise LadderError(
            f"There is no notebook called {notebook!r}. Choose {listed(NOTEBOOKS, 'or')}."
        )
    answers = vars(sys.modules["__main__"]) if answers is None else answers
    rows, earned, possible = [], 0.0, 0.0
    for question in questions_of(notebook):
        result = question.examine(answers.get(question.name))
        mark, words, _ = display.LOOKS[result.status]
        points = question.points * result.passed
        earned, possible = earned + points, possible + question.points
        rows.append([f"{mark} {question.name}", words, f"{points:g} of {question.points:g}"])
    written = written_questions(notebook)
    rows += [[f"✎ {q.title}", "Your instructor scores this", f"? of {q.points:g}"] for q in written]
    title = f"Progress: {earned:g} of {possible:g} checked points"
    if written:
        title += f", with {sum(question.points for question in written):g} more for written answers"
    text = "\n".join([title, *(f"  {a:34}{b:30}{c}" for a, b, c in rows)])
    table = display.grid([list(map(escape, row)) for row in rows], ["42%", "38%", "18%"])
    return Note(
        text, display.card(title, table, display.GREEN if earned == possible else display.BLUE)
    )
