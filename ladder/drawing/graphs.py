"""Draw a small graph, whatever its nodes are."""

from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from ladder.drawing.picture import Picture
from ladder.drawing.springs import spread_out
from ladder.drawing.svg import Drawing
from ladder.support.errors import plural

if TYPE_CHECKING:
    import networkx as nx


def graph_drawing(
    graph: "nx.Graph",
    strong: Iterable[Hashable] = (),
    ends: Iterable[Hashable] = (),
    width: float = 720,
) -> Picture:
    """The `strong` nodes are picked out, and so is an edge from one of them to the next."""
    strong = list(strong)
    steps = {frozenset(step) for step in pairwise(strong)}
    edges = [(a, b, "strong" if frozenset((a, b)) in steps else "") for a, b in graph.edges()]
    styles = dict.fromkeys(strong, "strong") | dict.fromkeys(ends, "end")
    parts = [f"{a}–{b}" for a, b, _ in edges]
    parts += [f"{node} alone" for node, degree in graph.degree() if degree == 0]
    text = f"A graph of {plural(len(graph), 'node')} and {plural(len(edges), 'edge')}"
    if parts:
        text += f": {', '.join(parts)}"
    return Picture(Drawing(spread_out(graph, width), edges, styles).svg(text), text)


def graph_picture(
    graph: "nx.Graph", strong: Iterable[Hashable] = (), ends: Iterable[Hashable] = ()
) -> str:
    """The drawing as HTML, which shows in both themes and in a notebook that is not trusted."""
    return graph_drawing(graph, strong, ends)._repr_html_()
