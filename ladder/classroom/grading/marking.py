"""In a process of its own, run what each of a notebook's answers needs, and check the answer."""

import ast
import inspect
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ladder.checks import Exercise, Result
from ladder.checks.catalog import exercise_named, exercises
from ladder.classroom.grading.statements import Code, Statement, without_reuse
from ladder.running.tracer import run

STATEMENT_STEPS = 2_000_000
NOTEBOOK_STEPS = 10_000_000
SHOWN = ("name", "status", "summary", "advice", "mistake", "facts", "ladder", "bad_rung", "line")


@dataclass
class Job:
    cells: list[str]  # Each cell's code. A cell of text is empty.
    answers: dict[str, str]  # Each exercise, with the variable that holds its answer.
    seconds: int
    scratch: str  # A temporary folder, whose `course` has the files that travel with the course.
    done: list[str] = field(default_factory=list)  # The exercises that an earlier process marked.
    left_out: list[int] = field(default_factory=list)  # The statements that lost a process.


class Version(NamedTuple):
    """An answer as it stood at one place in the notebook."""

    expression: str
    statements: list[Statement]


def load_checks() -> None:
    """What every notebook needs, and none can change for another."""
    exercises()


def mark(job: Job, folder: str, supervisor: Any) -> None:
    shutil.copytree(Path(job.scratch, "course"), folder, dirs_exist_ok=True)
    os.chdir(folder)
    sys.path.append(folder)
    tempfile.tempdir = folder
    marker = Marker(job, supervisor)
    for name in job.answers:
        if name not in job.done:
            marker.tell(exercise=name, verdict=marker.verdict_on(name))
    marker.tell()
    supervisor.poll(60)  # Wait to be ended, together with any process that the notebook started.


class Marker:
    def __init__(self, job: Job, supervisor: Any) -> None:
        self.job, self.supervisor = job, supervisor
        self.exercises = {name: exercise_named(name) for name in job.answers}
        self.code = Code(job.cells)
        self.steps_left = NOTEBOOK_STEPS
        for number, piece in self.code.broken:
            self.tell(note=f"Cell {number} has a syntax error ({piece.error}).")

    def tell(self, **message: object) -> None:
        self.supervisor.send_bytes(json.dumps(message).encode())

    def versions_of(self, name: str) -> Iterator[Version]:
        """As it stood at its check, then at the end, which is where `progress` checks it."""
        end = len(self.code.statements), self.job.answers[name]
        for place, expression in self.code.last_check(name) or end, end:
            statements = self.code.needed_for(expression, place)
            yield Version(expression, statements)
            yield Version(expression, without_reuse(statements))

    def verdict_on(self, name: str) -> dict[str, Any]:
        """The first version that is right, or else the first that was attempted."""
        tried: list[Version] = []
        verdicts = []
        for version in self.versions_of(name):
            if version not in tried:
                tried.append(version)
                verdicts.append(self.examine(name, version))
                if verdicts[-1]["result"]["status"] == "correct":
                    return verdicts[-1]
        attempts = (each for each in verdicts if each["result"]["status"] != "unattempted")
        return next(attempts, verdicts[0])

    def examine(self, name: str, version: Version) -> dict[str, Any]:
        names = self.new_namespace(name)
        doubts = [doubt for each in version.statements if (doubt := self.execute(each, names))]
        self.tell(exercise=name)
        answer = run(eval, [version.expression, names]).value
        exercise = self.exercises[name]
        takes_helpers = "right_helpers" in inspect.signature(exercise.examine).parameters
        options = {"right_helpers": True} if takes_helpers else {}
        result = exercise.examine(answer, **options)
        homes = [each for each in version.statements if version.expression in each.binds]
        source = self.code.source_of(homes[-1]) if homes else ""
        for _, piece in self.code.broken if result.status == "unattempted" else []:
            if defines(piece.source, version.expression):
                summary, source = f"Python cannot read it: {piece.error}", piece.source
                result = Result(name, "crashed", summary, "", "Syntax error")
        if getattr(result, "stopped", "") == "clock":
            doubts.insert(0, "was stopped by the clock")
        return {
            "result": {part: getattr(result, part) for part in SHOWN if hasattr(result, part)},
            "calls": getattr(result, "calls", 1),
            "calls_passed": getattr(result, "calls_passed", 0),
            "honest": result.status != "unattempted" and is_honest(answer, result),
            "source": source[:5000],
            "doubt": doubts[0] if doubts and not result.passed else "",
        }

    def new_namespace(self, exercise: str) -> dict[str, Any]:
        """It starts with each earlier function blank, so that a missing helper is a faulty one."""
        module = sys.modules["__main__"] = ModuleType("__main__")
        vars(module).update(display=print)
        for name, variable in self.job.answers.items():
            if name == exercise:
                break
            if isinstance(self.exercises[name], Exercise) and variable.isidentifier():
                exec(f"def {variable}(*arguments): ...", vars(module))
        return vars(module)

    def execute(self, statement: Statement, names: dict[str, Any]) -> str:
        """Run a statement. If it might have done better for the student, say why it did not."""
        cell = f"Cell {statement.cell}"
        unfinished = f"may depend on cell {statement.cell}, which did not finish"
        if statement.number in self.job.left_out:
            return unfinished
        self.tell(statement=statement.number, cell=statement.cell)
        budget = max(min(STATEMENT_STEPS, self.steps_left), 1000)
        outcome = run(statement.execute, [names], budget)
        self.steps_left -= outcome.work
        if outcome.stopped:
            self.job.left_out.append(statement.number)
            self.tell(note=f"{cell} did not finish; that statement was left out.")
            return unfinished
        if outcome.error is not None:
            error = f"{type(outcome.error).__name__}: {outcome.error}"[:120]
            self.tell(note=f"{cell} failed ({error}).")
        if isinstance(outcome.error, ModuleNotFoundError | FileNotFoundError):
            return f"needs a module or a file, in cell {statement.cell}, that is not here"
        return ""


def defines(source: str, name: str) -> bool:
    name = re.escape(name)
    return bool(re.search(rf"^[ \t]*(def +{name}\b|{name} *(:[^=\n]+)?=)", source, re.MULTILINE))


def is_honest(answer: object, result: Result) -> bool:
    """Is it the student's own function that uses a parameter, or any other kind of answer?"""
    if not callable(answer):
        return answer is not None and answer is not ... and answer != []
    with suppress(OSError, TypeError, SyntaxError, ValueError):
        tree = ast.parse(inspect.getsource(answer).strip())
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        parameters = set(inspect.signature(answer).parameters)
        return getattr(result, "calls", 1) > 0 and bool(used & parameters or not parameters)
    return False
