"""Find, without running anything, the statements of a notebook that an answer needs."""

import ast
import builtins
import linecache
import symtable
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ladder.course.cells import Broken, Cell, statements_in

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
ONLY_LOOK = {"print", "display", "len", "check", "passes"}


@dataclass(eq=False)
class Statement:
    """One top-level statement."""

    number: int
    cell: int
    filename: str
    node: ast.stmt
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)  # Now, or when its function is called.
    binds_when_called: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.binds.update(changed_in_place(self.node))
        for node in ast.walk(self.node) if not self.is_definition else []:
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                self.reads.add(node.target.id)  # The symbol table has `x += y` as only binding x.
        if isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*":
            self.binds.add("*")
        with suppress(SyntaxError, RecursionError):  # Such as a `return` outside any function.
            self.note_names(symtable.symtable(ast.unparse(self.node), "cell", "exec"), self.binds)

    def note_names(self, scope: symtable.SymbolTable, bound: set[str]) -> None:
        for symbol in scope.get_symbols():
            if symbol.is_global() and symbol.is_referenced():
                self.reads.add(symbol.get_name())
            if symbol.is_global() and (symbol.is_assigned() or symbol.is_imported()):
                bound.add(symbol.get_name())
        for inner in scope.get_children():
            self.note_names(inner, self.binds_when_called)

    def execute(self, names: dict[str, object]) -> None:
        exec(compile(ast.Module([self.node], []), self.filename, "exec"), names)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, DEFINITIONS)


def changed_in_place(node: ast.stmt) -> Iterator[str]:
    """The `x` of `x.y = 1` and of `x[y] = 1`."""
    for target in ast.walk(node) if isinstance(node, ast.Assign | ast.AnnAssign) else []:
        if isinstance(target, ast.Name) or not isinstance(getattr(target, "ctx", None), ast.Store):
            continue
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id


class Code:
    """All the code of one notebook."""

    def __init__(self, cells: list[str]) -> None:
        self.statements: list[Statement] = []
        self.broken: list[tuple[int, Broken]] = []
        self.reaches: dict[Statement, set[str]] = {}
        for number, source in enumerate(cells, 1):
            self.add(number, source)
        self.only_look = set(ONLY_LOOK)
        for statement in self.statements:
            if getattr(statement.node, "module", "") == "ladder.widgets":
                self.only_look |= statement.binds

    def add(self, number: int, source: str) -> None:
        filename = f"cell-{number}"
        try:
            nodes = ast.parse(source).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            pieces = statements_in(Cell("code", source, ""))
            self.broken += [(number, piece) for piece in pieces if isinstance(piece, Broken)]
            source = "\n".join(ast.unparse(p) for p in pieces if not isinstance(p, Broken))
            nodes = ast.parse(source).body
        # The checks quote a student's lines from here.
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        for node in nodes:
            self.statements.append(Statement(len(self.statements), number, filename, node))

    def source_of(self, statement: Statement) -> str:
        lines = linecache.getlines(statement.filename)
        return "".join(lines[statement.node.lineno - 1 : statement.node.end_lineno])

    def last_check(self, exercise: str) -> tuple[int, str] | None:
        """Where an exercise is last checked, and the expression that the check is given."""
        for statement in reversed(self.statements):
            for node in ast.walk(statement.node) if "check" in statement.reads else []:
                match node:
                    case ast.Call(ast.Name("check"), [ast.Constant(name), answer]) if (
                        name == exercise
                    ):
                        return statement.number, ast.unparse(answer)
        return None

    def needed_for(self, expression: str, end: int) -> list[Statement]:
        """What must run, in order, to give an expression the value that it had at a place."""
        before, after = self.statements[:end], self.statements[end:]
        bound = {name for statement in before for name in statement.binds}
        # Cells can be run in any order, so a helper may stand below the check that used it.
        usable = before + [s for s in after if not s.binds & (bound | set(vars(builtins)))]
        usable = [s for s in usable if s.number < end or s.binds]
        variables = {name for s in usable if not s.is_definition for name in s.binds}
        variables |= {name for s in usable for name in s.binds_when_called}
        variables -= {name for s in usable if s.is_definition for name in s.binds}
        names = {n.id for n in ast.walk(ast.parse(expression)) if isinstance(n, ast.Name)} | {"*"}
        changes = {statement: self.may_change(statement) & variables for statement in usable}
        for statement in usable[len(before) :]:  # What stands below cannot change what is above.
            changes[statement] -= bound
        needed: list[Statement] = []
        while True:
            values = self.with_aliases(names & variables, before)
            new = [
                s for s in usable if s not in needed and (s.binds & names or changes[s] & values)
            ]
            if not new:
                return sorted(needed, key=lambda statement: statement.number)
            needed += new
            names.update(*(statement.reads for statement in new))

    def with_aliases(self, variables: set[str], statements: list[Statement]) -> set[str]:
        """After `y = x` or `y = [x]`, what changes `y` may change `x`."""
        names, size = set(variables), 0
        while size < len(names):
            size = len(names)
            for statement in statements:
                if not statement.is_definition and self.reach_of(statement) & names:
                    names |= statement.binds
        return names

    def may_change(self, statement: Statement) -> set[str]:
        """The names whose values a statement can change without binding them afresh."""
        calls = [node.func for node in ast.walk(statement.node) if isinstance(node, ast.Call)]
        looks = all(isinstance(call, ast.Name) and call.id in self.only_look for call in calls)
        if statement.is_definition or (looks and isinstance(statement.node, ast.Expr | ast.Assign)):
            return set(changed_in_place(statement.node))
        return self.reach_of(statement)

    def reach_of(self, statement: Statement) -> set[str]:
        """The names that a statement reads, through the notebook's functions too."""
        if statement in self.reaches:
            return self.reaches[statement]
        names, size = set(statement.reads), 0
        while size < len(names):
            size = len(names)
            for other in self.statements:
                if other.is_definition and other.binds & names:
                    names |= other.reads | other.binds_when_called
        self.reaches[statement] = names
        return names


def without_reuse(statements: list[Statement]) -> list[Statement]:
    """Leave out such statements as `sum = 0`, which take the name of a function for a value."""
    functions, kept = set(vars(builtins)), []
    for statement in statements:
        if statement.is_definition:
            functions |= statement.binds
        elif statement.binds & functions:
            continue
        kept.append(statement)
    return kept
