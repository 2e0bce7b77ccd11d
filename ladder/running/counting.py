"""Count a search's work by wrapping what it is given, so that no algorithm holds a counter.

One operation is one word looked at: taken from the list, or reached along an edge.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from networkx import Graph

from ladder.rules import Word


@dataclass
class Tally:
    operations: int = 0
    passes: int = 0  # Loops begun over the list, or over one word's edges.
    node_reads: int = 0  # The operations on a graph that did not follow an edge.
    expanded: list[Word] = field(default_factory=list)  # Whose edges were followed, in order.


class CountedList(list[Word]):
    """A list of words that counts each word taken from it."""

    def __init__(self, words: Iterable[Word], tally: Tally) -> None:
        super().__init__(words)
        self.tally = tally

    def __iter__(self) -> Iterator[Word]:
        tally = self.tally
        tally.passes += 1
        for word in super().__iter__():
            tally.operations += 1
            yield word

    def __getitem__(self, index: Any) -> Any:
        taken = super().__getitem__(index)
        self.tally.operations += len(taken) if isinstance(index, slice) else 1
        return taken

    def __contains__(self, word: Any) -> bool:
        found = super().__contains__(word)
        self.tally.operations += self.index(word) + 1 if found else len(self)
        return found


class CountedDict(dict[Word, Any]):
    """One of a graph's dicts: a word's edges or, with no owner, all the nodes."""

    def __init__(self, content: dict[Word, Any], tally: Tally, graph: Graph, owner: Word | None):
        super().__init__(content)
        self.tally, self.graph, self.owner = tally, graph, owner

    def __iter__(self) -> Iterator[Word]:
        if self.owner is not None:
            self.tally.passes += 1
            self.tally.expanded.append(self.owner)
        for word in super().__iter__():
            self.tally.operations += 1
            self.tally.node_reads += self.owner is None
            yield word

    def items(self) -> Any:
        return [(word, self[word]) for word in self]

    def __contains__(self, word: object) -> bool:
        if self.owner is not None and word in self.graph:  # Asking "is there an edge to this?"
            self.tally.operations += 1
            self.tally.node_reads += 1
        return super().__contains__(word)


def counted_graph(graph: Graph, tally: Tally) -> Graph:
    """A copy that is a real Graph, and counts however its nodes and edges are read."""
    copy = graph.copy()
    edges = {word: CountedDict(others, tally, graph, word) for word, others in copy._adj.items()}
    copy._adj = CountedDict(edges, tally, graph, None)
    copy._node = CountedDict(copy._node, tally, graph, None)
    return copy
