"""Keep a very large word list from hanging the computer."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import TypeVar

from ladder.support.errors import LadderError
from ladder.support.inputs import require_words

Built = TypeVar("Built")

# The most that one graph may hold. The large list has 111,000 words and 78,000 edges.
MAX_WORDS = 1_000_000
MAX_EDGES = 2_000_000


def build_safely(build: Callable[[list[str]], Built], words: Iterable[str]) -> Built:
    """Build a graph of the distinct words, unless it would pass the limits."""
    distinct = list(dict.fromkeys(require_words(words)))
    require_room(len(distinct), 0)
    if most_edges(distinct) > MAX_EDGES:
        require_few_edges(distinct)
    with collector_paused():
        return build(distinct)


def most_edges(words: list[str]) -> int:
    """A quick bound. Two neighbours agree in all their even positions, or in all their odd ones."""
    halves = (Counter(map(itemgetter(slice(first, None, 2)), words)) for first in (0, 1))
    return sum(size * (size - 1) // 2 for half in halves for size in half.values())


def require_few_edges(words: list[str]) -> None:
    """Count the edges without making them, and stop as soon as there are too many."""
    by_length: dict[int, list[str]] = {}
    for word in words:
        by_length.setdefault(len(word), []).append(word)
    edges = 0
    for length, alike in by_length.items():
        text = "".join(alike)
        columns = [text[position::length] for position in range(length)]
        for position in range(length):
            rows = zip(*columns[:position], "_" * len(alike), *columns[position + 1 :])
            sizes = Counter(Counter(map("".join, rows)).values())
            edges += sum(buckets * size * (size - 1) // 2 for size, buckets in sizes.items())
            require_room(len(words), edges)


def require_room(words: int, edges: int) -> None:
    """Refuse a graph of more words or edges than the limits."""
    for count, limit, things in (words, MAX_WORDS, "words"), (edges, MAX_EDGES, "edges"):
        if count > limit:
            raise LadderError(
                f"This list makes a graph of more than {limit:,} {things}, which is the limit. "
                "Use a shorter list, such as its commonest words."
            )


@contextmanager
def collector_paused() -> Iterator[None]:
    """Python's garbage collector would go through a growing graph again and again, in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
