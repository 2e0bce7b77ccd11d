"""Part 2: the dictionary is a graph, so a word's neighbours are already written down."""

from __future__ import annotations

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import combinations
from typing import TYPE_CHECKING

from ladder.rules import Ladder, Word, one_letter_apart
from ladder.search import breadth_first
from ladder.support.errors import LadderError
from ladder.support.inputs import require_puzzle, require_room, require_words

if TYPE_CHECKING:
    from networkx import Graph


def walk_neighbors(graph: Graph, word: Word) -> list[Word]:
    """Follow the word's edges."""
    neighbors = []
    for other in graph.neighbors(word):
        neighbors.append(other)
    return neighbors


def walk_ladder(graph: Graph, start: Word, goal: Word) -> Ladder | None:
    """A shortest ladder, or None when there is none.

    >>> walk_ladder(build_graph(["cat", "cog", "cot", "dog"]), "cat", "dog")
    ['cat', 'cot', 'cog', 'dog']
    """
    require_graph(graph)
    require_puzzle(graph, start, goal)
    return breadth_first(lambda word: walk_neighbors(graph, word), start, goal)


def build_graph(words: Iterable[Word]) -> Graph:
    """A graph with a node for every word, and an edge wherever two are one letter apart.

    >>> list(build_graph(["cat", "cot", "emu"]).edges)
    [('cat', 'cot')]
    """
    with collector_paused():
        return graph_by_buckets(list(dict.fromkeys(require_words(words))))


def graph_by_buckets(words: list[Word]) -> Graph:
    """Join the words that are the same once one position is blanked out: _ine, w_ne, ..."""
    require_room(len(words), 0)
    graph = edgeless_graph(words)
    edges = 0
    for position in range(max(map(len, graph), default=0)):
        buckets = defaultdict(list)
        for word in words:
            if position < len(word):
                buckets[word[:position] + "_" + word[position + 1 :]].append(word)
        shared = [bucket for bucket in buckets.values() if len(bucket) > 1]
        edges += sum(len(bucket) * (len(bucket) - 1) // 2 for bucket in shared)
        require_room(len(words), edges)
        for bucket in shared:
            graph.add_edges_from(combinations(bucket, 2))
    return graph


def graph_by_all_pairs(words: list[Word]) -> Graph:
    """The same graph the slow way: compare every word with every later one."""
    graph = edgeless_graph(words)
    for index, word in enumerate(words):
        for other in words[index + 1 :]:
            if one_letter_apart(word, other):
                graph.add_edge(word, other)
    return graph


def edgeless_graph(words: Iterable[Word]) -> Graph:
    """A node for each word, and no edges yet."""
    import networkx  # Slow to load, and the commands never need it.

    graph = networkx.Graph()
    graph.add_nodes_from(words)
    return graph


def require_graph(graph: object) -> None:
    """Refuse a list of words, or anything else, in place of a graph."""
    if not hasattr(graph, "neighbors"):
        raise LadderError(
            f"Expected a graph, but got a value of type {type(graph).__name__}. "
            "Make one with build_graph(words)."
        )


@contextmanager
def collector_paused() -> Iterator[None]:
    """Python's garbage collector would go through the growing graph again and again, in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
