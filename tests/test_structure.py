"""Rules for the package as a whole, which no one module's tests could see."""

import ast
from pathlib import Path

import networkx as nx
import pytest

PACKAGE = Path(__file__).parent.parent / "ladder"
LESSON = ["rules", "search", "scan", "graph", "strategies", "word_morph"]
# A module may import from its own layer and from those before it.
LAYERS = """support words lesson solver course running drawing replay checks experiments widgets
    classroom commands cli __main__ lessons""".split()
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(path.read_bytes())
    )
    for path in PACKAGE.rglob("*.py")
}


def imports_in(node):
    """Every module of ours that is imported, inside functions too, and for types alone."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names if alias.name in MODULES)
    elif isinstance(node, ast.ImportFrom) and node.module in MODULES:
        for alias in node.names:
            inner = f"{node.module}.{alias.name}"
            yield inner if inner in MODULES else node.module
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child)


IMPORTS = [(name, other) for name, tree in MODULES.items() for other in imports_in(tree)]


def layer(module):
    part = "checks" if module == "ladder" else module.split(".")[1]  # `ladder` offers `check`.
    return LAYERS.index("lesson" if part in LESSON else part)


def test_imports_point_one_way():
    assert ("ladder.scan", "ladder.search") in IMPORTS
    assert [(name, other) for name, other in IMPORTS if layer(other) > layer(name)] == []


def test_there_are_no_cycles():
    assert list(nx.simple_cycles(nx.DiGraph(IMPORTS))) == []


def test_the_top_of_the_package_is_the_lesson():
    others = {"__init__", "__main__", "cli"}
    assert {path.stem for path in PACKAGE.glob("*.py")} == {*LESSON, *others}
    for name in LESSON:
        tree = MODULES[f"ladder.{name}"]
        imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        assert all(node in tree.body for node in imports)


def test_nothing_is_multiplied_by_a_boolean():
    """Only the types can tell `"x" * flag` from `"x" * 3`, so this asks mypy for them."""
    pytest.importorskip("mypy", reason="it is in the dev group")
    from mypy import build, main, nodes
    from mypy.server.subexpr import get_subexpressions

    Path("planted.py").write_text('n = 3\n"x" * n\n"y" * (n > 1)', encoding="utf-8")
    sources, options = main.process_options([str(PACKAGE), "planted.py", "--no-site-packages"])
    options.export_types = options.preserve_asts = True
    options.incremental = False
    checked = build.build(sources, options)
    found = [
        (source.module, node.line)
        for source in sources
        for node in get_subexpressions(checked.files[source.module])
        if isinstance(node, nodes.OpExpr) and node.op == "*"
        for side in (node.left, node.right)
        if str(checked.types.get(side)) in ("bool", "builtins.bool")
    ]
    assert found == [("planted", 3)]
