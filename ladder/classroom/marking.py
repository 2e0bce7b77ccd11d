"""Run one submission, statement by statement, and apply our checks to what it defined."""

import ast
import json
import tempfile
from pathlib import Path

from ladder.checks import Result
from ladder.classroom.kernel import Kernel, KernelLost, fresh_kernel
from ladder.classroom.submissions import Submission, defines
from ladder.course.cells import Broken, only_defines, statements_in

CHECK_SECONDS = 30  # A check stops by itself within 3 s, unless the answer is stuck inside C code.
MOST_LOSSES = 2  # After losing this many kernels, run only a notebook's definitions.
# Calls that define nothing, and would only take time or end the kernel.
SKIPPED = ("check(", "progress(", "Board(", "SearchPlayer(", "exit(", "quit(")
# The notebook may have replaced parts of this package in memory, so it is loaded again.
RELOAD = """import sys as _sys
for _name in [*_sys.modules]:
    if _name.split('.')[0] == 'ladder': del _sys.modules[_name]
import ladder.checks.calls as _checks
import dataclasses as _dataclasses, json as _json, pathlib as _pathlib"""
CHECK = """_result = _checks.examine({name!r}, _sys.modules['__main__'].__dict__.get({name!r}))
_pathlib.Path({path!r}).write_text(_json.dumps(_dataclasses.asdict(_result)), encoding='utf-8')"""


class Marker:
    def __init__(self, submission: Submission, seconds: int) -> None:
        self.submission, self.seconds = submission, seconds
        self.statements: list[tuple[int, ast.stmt]] = []
        self.broken: list[Broken] = []
        self.losses = 0
        for number, cell in enumerate(submission.cells, 1):
            for statement in statements_in(cell):
                if isinstance(statement, Broken):
                    self.broken.append(statement)
                    self.note(f"Cell {number} has a syntax error ({statement.error}).")
                else:
                    self.statements.append((number, statement))

    def note(self, text: str) -> None:
        if text not in self.submission.notes:
            self.submission.notes.append(text)

    async def mark(self) -> None:
        """When a kernel is lost, start again with a new one and without what lost it."""
        while self.unmarked():
            with tempfile.TemporaryDirectory(
                prefix="ladder-", ignore_cleanup_errors=True
            ) as folder:
                Path(folder, "work").mkdir()
                async with fresh_kernel(Path(folder, "work")) as kernel:
                    if await self.run_statements(kernel):
                        await self.run_checks(kernel, Path(folder))

    def unmarked(self) -> list[str]:
        return [q.name for q in self.submission.questions if q.name not in self.submission.results]

    async def run_statements(self, kernel: Kernel) -> bool:
        for entry in self.statements:
            number, statement = entry
            if self.losses >= MOST_LOSSES and not only_defines(statement):
                continue
            code = ast.unparse(statement)
            if isinstance(statement, ast.Expr) and code.startswith(SKIPPED):
                continue
            try:
                if error := await kernel.run(
                    code + ";" * isinstance(statement, ast.Expr), self.seconds
                ):
                    self.note(f"Cell {number} failed ({error}).")
            except KernelLost as reason:
                self.note(f"Cell {number} {reason}; that statement was left out.")
                self.statements.remove(entry)
                self.losses += 1
                return False
        return True

    async def run_checks(self, kernel: Kernel, folder: Path) -> None:
        for index, name in enumerate(self.unmarked()):
            path = folder / f"{name}.json"
            try:
                code = f"{RELOAD}\n" * (index == 0) + CHECK.format(name=name, path=str(path))
                error = await kernel.run(code, CHECK_SECONDS)
            except KernelLost as reason:
                self.submission.results[name] = Result(name, "crashed", f"Calling it {reason}.")
                self.note(f"{name} {reason}.")
                return
            if error:
                self.note(f"{name} could not be checked ({error}).")
            self.submission.results[name] = self.result_of(name, path, error)

    def result_of(self, name: str, path: Path, error: str) -> Result:
        if error:
            return Result(name, "crashed", f"It could not be checked: {error}")
        result = Result(**json.loads(path.read_text(encoding="utf-8")))
        for piece in self.broken if result.status == "unattempted" else []:
            if defines(piece.source, name):
                return Result(
                    name, "crashed", f"Python cannot read it: {piece.error}", "", "Syntax error"
                )
        return result
