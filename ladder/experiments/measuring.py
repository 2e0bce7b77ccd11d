"""Take one measurement: a run that counts, then a run that is timed with no counter in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from time import perf_counter
from typing import Any

from networkx import Graph

from ladder.experiments.stopping import TimeIsUp, time_limit
from ladder.graph import build_graph, walk_neighbors
from ladder.rules import Ladder, Word, one_letter_apart
from ladder.running.counting import CountedList, Tally, counted_graph
from ladder.scan import scan_neighbors
from ladder.search import breadth_first
from ladder.solver.samples import Pair
from ladder.support.errors import LadderError
from ladder.support.inputs import require_words
from ladder.words import load_words, require_length

Row = dict[str, Any]
Search = Callable[[Any, Word, Word], Ladder | None]
PROBE = "army arms aims airs airy wiry wary wavy navy".split()


@dataclass(repr=False)
class MyCode:
    """A student's functions that have passed their checks. `ladder.checks.my_code` makes one."""

    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # Why each of the others is left out.

    def __repr__(self) -> str:
        return "\n".join(
            [*(f"Your {name} will be measured." for name in self.functions), *self.notes]
        )


def scan(words: list[Word], start: Word, goal: Word) -> Ladder | None:
    """`scan_ladder` without its check of the input, which is no part of the search."""
    return breadth_first(partial(scan_neighbors, words), start, goal)


def walk(graph: Graph, start: Word, goal: Word) -> Ladder | None:
    """`walk_ladder`, likewise."""
    return breadth_first(partial(walk_neighbors, graph), start, goal)


def words_of(words: list[Word] | None, length: int) -> list[Word]:
    """The words that an experiment draws on: the common ones, or the caller's."""
    require_length(length)
    chosen = load_words(length) if words is None else require_words(words)
    if not (chosen := sorted({word for word in chosen if len(word) == length})):
        raise LadderError(f"The list has no words of length {length}. Choose another length.")
    return chosen


def timed(job: Callable[[], object]) -> float:
    """Seconds for one call. A short call is repeated, and its best time counts."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 0.02:
        began = perf_counter()
        job()
        times.append(perf_counter() - began)
    return min(times)


def count(search: Search, data: Any, pair: Pair) -> tuple[Ladder | None, Tally]:
    tally = Tally()
    given = counted_graph(data, tally) if isinstance(data, Graph) else CountedList(data, tally)
    ladder = search(given, *pair)
    return None if ladder is None else list(ladder), tally


def is_ladder(ladder: Ladder, graph: Graph, pair: Pair) -> bool:
    steps = all(b in graph and one_letter_apart(a, b) for a, b in pairwise(ladder))
    return steps and (*ladder[:1], *ladder[-1:]) == pair


def measure(method: str, search: Search, data: Any, pair: Pair, graph: Graph) -> Row:
    """One search on one pair. M is the number of words in a shortest ladder."""
    ladder, tally = count(search, data, pair)
    shortest = walk(graph, *pair)
    if (ladder is None) != (shortest is None) or (ladder and not is_ladder(ladder, graph, pair)):
        raise LadderError(f"{method} gave a wrong answer for {pair[0]} to {pair[1]}")
    return {
        "method": method,
        "N": len(graph),
        "start": pair[0],
        "goal": pair[1],
        "M": len(shortest) if shortest else None,
        "expanded": tally.passes,
        "operations": tally.operations,
        "seconds": timed(partial(search, data, *pair)),
    }


class Field:
    """The searches that take part in an experiment: ours, and any of the student's."""

    def __init__(self, mine: MyCode | None) -> None:
        if mine is not None and not isinstance(mine, MyCode):
            raise LadderError("To add your own functions, pass mine=my_code(scan_ladder=...).")
        self.functions = dict(mine.functions) if mine else {}
        self.notes = list(mine.notes) if mine else []
        self.countable: dict[str, bool] = {}

    def rows(self, words: list[Word], pairs: list[Pair]) -> Iterator[list[Row]]:
        """For each pair, a row for each search."""
        graph = build_graph(words)
        for pair in pairs:
            rows = [
                measure("scan", scan, words, pair, graph),
                measure("walk", walk, graph, pair, graph),
            ]
            allowed = 3 + 25 * rows[0]["seconds"]
            for name, data in ("scan_ladder", list(words)), ("walk_ladder", graph):
                if row := self.attempt(
                    name, allowed, partial(self.own_row, name, data, pair, graph)
                ):
                    rows.append(row)
            yield rows

    def own_row(self, name: str, data: Any, pair: Pair, graph: Graph) -> Row:
        search = self.functions[name]
        if name not in self.countable:
            on_graph = isinstance(data, Graph)
            _, tally = count(
                search, build_graph(PROBE) if on_graph else PROBE, (PROBE[0], PROBE[-1])
            )
            self.countable[name] = tally.operations >= len(PROBE) * (1 if on_graph else 4)
            if not self.countable[name]:
                self.notes.append(
                    f"Your {name} works on its own copy of the words, where we cannot count, "
                    "so it has times only."
                )
        row = measure(f"my {name.removesuffix('_ladder')}", search, data, pair, graph)
        return row if self.countable[name] else row | {"expanded": None, "operations": None}

    def attempt(self, name: str, seconds: float, job: Callable[[], Row]) -> Row | None:
        """Measure a student's function. One that fails here takes no further part."""
        if name not in self.functions:
            return None
        try:
            with time_limit(seconds):
                return job()
        except TimeIsUp:
            reason = f"one measurement took over {seconds:.0f} s"
        except (Exception, SystemExit) as error:
            reason = f"{type(error).__name__}: {error}"[:200]
        del self.functions[name]
        self.notes.append(f"Your {name} is left out from there on ({reason}).")
        return None
