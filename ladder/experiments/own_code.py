"""Bring a student's own functions into the experiments, if they pass their checks."""

import ast
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any

from ladder.checks.catalog import exercises
from ladder.course.cells import only_defines, read_cells, statements_in
from ladder.experiments.measuring import MyCode
from ladder.running.guard import CappedText, run_guarded
from ladder.support.errors import LadderError

Function = Callable[..., Any]


def my_code(
    scan_ladder: Function | None = None,
    build_graph: Function | None = None,
    walk_ladder: Function | None = None,
) -> MyCode:
    """The functions given or, with none given, those saved in Parts 1 and 2 in this folder."""
    given = {"scan_ladder": scan_ladder, "build_graph": build_graph, "walk_ladder": walk_ladder}
    answers: dict[str, Any] = {
        name: function for name, function in given.items() if function is not None
    }
    mine = MyCode()
    saved = cache(saved_definitions)  # Part 2 holds two of the three.
    for name in given if not answers else []:
        path = Path(f"{exercises()[name].notebook}.ipynb")
        try:
            answers[name] = saved(path).get(name)
        except LadderError as error:
            mine.notes.append(f"Your {name} is left out: {path} {error}")
    for name, function in answers.items():
        result = exercises()[name].examine(function)
        if result.passed:
            mine.functions[name] = silenced(function)
        elif result.status == "unattempted":
            mine.notes.append(f"Your {name} is left out: it is not written, or not saved, yet.")
        else:
            reason = f"{result.summary} ({result.mistake})" if result.mistake else result.summary
            mine.notes.append(f"Your {name} is left out, as it fails its check: {reason}")
    return mine


def saved_definitions(path: Path) -> dict[str, Any]:
    """What a saved notebook defines, without running its widgets or its searches."""
    namespace: dict[str, Any] = {"__name__": path.stem}
    for cell in read_cells(path)[0]:
        for statement in statements_in(cell):
            if isinstance(statement, ast.stmt) and only_defines(statement):
                with suppress(SyntaxError):
                    code = compile(ast.Module([statement], []), f"<{path.stem}>", "exec")
                    run_guarded(exec, [code, namespace], 2)
    return namespace


def silenced(function: Function) -> Function:
    """The function with its debugging prints thrown away: there would be millions."""

    @wraps(function)
    def quiet(*arguments: Any) -> Any:
        with redirect_stdout(CappedText()):
            return function(*arguments)

    return quiet
