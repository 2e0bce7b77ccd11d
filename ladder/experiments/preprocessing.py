"""Experiment 4: what the graph costs to build, and how many puzzles it takes to pay for it."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from networkx import Graph
from networkx.utils import edges_equal

from ladder.experiments.fitting import distinct, duration, where
from ladder.experiments.measuring import Field, MyCode, Row, timed, words_of
from ladder.experiments.plots import STYLES, dress, label_ends, log_across, plot_means
from ladder.experiments.results import Results
from ladder.experiments.settings import announce, estimate, require_settings
from ladder.graph import build_graph, graph_by_all_pairs, graph_by_buckets
from ladder.rules import Word
from ladder.running.counting import CountedList, Tally
from ladder.solver.samples import grow, pairs_by_steps, random_pairs
from ladder.support.errors import LadderError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Build = Callable[[list[Word]], Graph]
BUILDS: dict[str, Build] = {"all pairs": graph_by_all_pairs, "buckets": graph_by_buckets}
KINDS = {"easy": "2-step puzzles", "random": "Random puzzles"}


def price_of_preprocessing(
    sizes: Sequence[int] = (125, 250, 500, 1000),
    pairs: int = 5,
    length: int = 5,
    seed: int = 0,
    words: list[Word] | None = None,
    mine: MyCode | None = None,
) -> Results:
    """Time both builds at each size. At the largest, set them against scanning every puzzle."""
    sizes = require_settings(sizes, pairs, seed)
    chance, field = random.Random(seed), Field(mine)
    sample = grow(words_of(words, length), sizes[-1], chance)
    announce(estimate(sample, sizes[-1:], pairs + 2))

    def batches() -> Iterator[list[Row]]:
        for size in sizes:
            some = sorted(sample[:size])
            rows = [measure_build(name, build, some) for name, build in BUILDS.items()]
            job = partial(
                measure_build, "my build", field.functions.get("build_graph", build_graph), some
            )
            # A student's build may read words in ways that no wrapper sees, so it is only timed.
            own = field.attempt("build_graph", 3 + 25 * rows[0]["seconds"], job)
            yield rows + ([own | {"operations": None}] if own else [])
        easy = pairs_by_steps(some, 3 * pairs, chance).get(2, [])
        for kind, puzzles in ("easy", easy), ("random", random_pairs(some, pairs, chance)):
            for rows in field.rows(some, puzzles):
                yield [{"job": kind, **row} for row in rows]

    return Results(draw, describe, field.notes).collect(batches())


def measure_build(name: str, build: Build, words: list[Word]) -> Row:
    """A build's operations are the words taken from the list, and the edges added."""
    tally = Tally()
    graph = build(CountedList(words, tally))
    if not edges_equal(graph.edges, build_graph(words).edges):
        raise LadderError(f"{name} gave a wrong graph for {len(words):,} words")
    work, seconds = tally.operations + graph.number_of_edges(), timed(lambda: build(words))
    return {"job": "build", "method": name, "N": len(words), "operations": work, "seconds": seconds}


def break_even(build: float, scan: float, walk: float) -> int | None:
    """The first number of puzzles for which building and walking costs less than scanning.

    >>> break_even(build=10, scan=3, walk=1), break_even(build=10, scan=1, walk=1)
    (6, None)
    """
    return int(build // (scan - walk)) + 1 if scan > walk else None


def each_puzzle(rows: list[Row], kind: str, y: str) -> dict[str, float]:
    own = [row for row in where(rows, job=kind) if row[y] is not None]
    return {name: fmean(row[y] for row in where(own, method=name)) for name in distinct(own)}


def largest_builds(rows: list[Row]) -> list[Row]:
    return where(rows, job="build", N=max(row["N"] for row in rows))


def describe(rows: list[Row]) -> list[str]:
    lines = []
    for build in largest_builds(rows):
        measures = ["seconds"] + ["operations"] * (build["operations"] is not None)
        work = f"{build['operations']:,} operations and " if build["operations"] else ""
        line = (
            f"{build['method'].capitalize()}: {work}{duration(build['seconds'])} at N ="
            f" {build['N']:,}."
        )
        for kind in filter(lambda kind: where(rows, job=kind), KINDS):
            costs = [each_puzzle(rows, kind, y) for y in measures]
            points = [break_even(build[y], c["scan"], c["walk"]) for y, c in zip(measures, costs)]
            by_count = f" ({points[1]} by operations)" if points[1:] else ""
            verdict = f"pays from puzzle {points[0]}{by_count}" if points[0] else "never pays"
            line += f" On {KINDS[kind].lower()} it {verdict}."
        lines.append(line)
    return lines


def draw(figure: Figure, rows: list[Row]) -> None:
    figure.set_size_inches(11.5, 3.9)
    left, *others = figure.subplots(1, 3)
    dress(left, "Building the graph", "N (words)", "seconds")
    labels = plot_means(left, where(rows, job="build"), "N", "seconds")
    log_across(left, sorted({row["N"] for row in rows}))
    label_ends(left, [(y, text.replace(": ", "\n"), color) for y, text, color in labels])
    for axes, kind in zip(others, KINDS):
        dress(axes, f"{KINDS[kind]}: total", "puzzles solved", "seconds")
        if costs := each_puzzle(rows, kind, "seconds"):
            draw_totals(axes, costs, largest_builds(rows))


def draw_totals(axes: Axes, costs: dict[str, float], builds: list[Row]) -> None:
    numbers = [10 ** (step / 20) for step in range(61)]
    lines = {name: (0.0, costs[name]) for name in ("scan", "my scan") if name in costs}
    for build in builds:
        name = build["method"]
        walk = costs.get("my walk", costs["walk"]) if name == "my build" else costs["walk"]
        lines[name] = build["seconds"], walk
        if (point := break_even(build["seconds"], costs["scan"], walk)) and point <= numbers[-1]:
            spot = point, build["seconds"] + point * walk
            axes.plot(*spot, marker=STYLES[name][1], markersize=9, color=STYLES[name][0], zorder=3)
            if name in BUILDS:
                axes.annotate(f"pays from {point}", spot, (-4, 8) if point > 30 else (4, -15),
                              textcoords="offset points", ha="right" if point > 30 else "left",
                              color=STYLES[name][0], fontsize=11)  # fmt: skip
    labels = []
    for name, (once, each) in lines.items():
        totals = [once + number * each for number in numbers]
        axes.plot(numbers, totals, color=STYLES[name][0], linewidth=2)
        labels.append((totals[-1], name + "\n+ walk" * (once > 0), STYLES[name][0]))
    log_across(axes, [1, 10, 100, 1000])
    axes.margins(y=0.12)
    label_ends(axes, labels)
