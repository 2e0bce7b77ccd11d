"""Read a student's saved notebook, and pick out the code that defines their answers."""

import ast
import json
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from ladder.support.errors import LadderError


class Cell(NamedTuple):
    kind: str  # "code" or "markdown"
    source: str
    name: str  # Its nbgrader name, or else its id.
    metadata: dict[str, Any] = {}


def read_cells(path: Path) -> tuple[list[Cell], bool]:
    """A notebook's cells, and whether the file was whole. A damaged one gives what it can."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise LadderError(f"cannot be read ({error.strerror}).") from None
    text = data.decode(json.detect_encoding(data), "replace")
    try:
        found, whole = list(json.loads(text)["cells"]), True
    except (ValueError, LookupError, TypeError, RecursionError):
        found, whole = [], False
        for opening in re.finditer(r'\{\s*"(?:attachments|cell_type|id)"\s*:', text):
            try:
                found.append(json.JSONDecoder().raw_decode(text, opening.start())[0])
            except (ValueError, RecursionError):
                continue
    cells = []
    for cell in found:
        try:
            metadata = cell.get("metadata", {})
            name = metadata.get("nbgrader", {}).get("grade_id") or cell.get("id", "")
            source = "".join(cell["source"]).replace("\r\n", "\n")
            cells.append(Cell(cell["cell_type"], source, str(name), metadata))
        except (AttributeError, LookupError, TypeError):
            continue
    if not cells:
        raise LadderError("is damaged, or is not a notebook: it has no cell that can be read.")
    return cells, whole and len(cells) == len(found)


class Broken(NamedTuple):
    """A piece of a cell that Python cannot read."""

    source: str
    error: str


def statements_in(cell: Cell) -> list[ast.stmt | Broken]:
    """A code cell's top-level statements. A syntax error costs only the piece that it is in."""
    if cell.kind != "code":
        return []
    source = re.sub(r"\A\s*%%(time|timeit|capture)\b.*", "", cell.source)
    whole = parse(source)
    if not whole or not isinstance(whole[0], Broken):
        return whole
    pieces = re.split(r"\n(?=[^\s#)\]}])(?!else\b|elif\b|except\b|finally\b)", source)
    return [statement for piece in pieces for statement in parse(piece)]


def parse(source: str) -> list[ast.stmt | Broken]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(parse_with_magics(source).body)
    except SyntaxError as error:
        return [Broken(source, f"{error.msg}: {(error.text or '').strip()[:80]}")]
    except (ValueError, RecursionError, MemoryError) as error:
        return [Broken(source, str(error))]


def parse_with_magics(source: str) -> ast.Module:
    """Parse Python, or IPython's own syntax such as %time. IPython is slow to load."""
    try:
        return ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        return ast.parse(TransformerManager().transform_cell(source))


def only_defines(statement: ast.stmt | Broken) -> bool:
    """Is this an import, a function, a class or a plain value, and so quick and safe to run?"""
    if isinstance(statement, ast.Assign):
        calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
        harmless = r"set|list|dict|tuple|deque|defaultdict|.*\.(split|lower)"
        return all(re.fullmatch(harmless, ast.unparse(call)) for call in calls)
    return isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
