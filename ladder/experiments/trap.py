"""How a careless sample hides the growth of the scan."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ladder.experiments import plots
from ladder.experiments.fitting import slope_sentence
from ladder.experiments.in_size import PAIRS
from ladder.experiments.measuring import announce, measure_search, seconds_for
from ladder.experiments.own_runs import OwnRuns
from ladder.experiments.results import Report, Results
from ladder.experiments.rows import Row, at_largest, finished, means, split, work_of
from ladder.experiments.sampling import Plan, make_plan
from ladder.experiments.tables import table_by
from ladder.rules import Word
from ladder.scan import scan_neighbors
from ladder.solver.samples import Pair, islands_of, random_pairs

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SIZES = (50, 100, 200, 400)


def sampling_trap(
    sizes: Sequence[int] | None = None,
    pairs: int = PAIRS,
    length: int | None = None,
    seed: int = 0,
    words: list[Word] | None = None,
) -> Results:
    """Measure the scan on random samples of the dictionary, beside connected ones."""
    plan = make_plan(sizes, SIZES, pairs, length, seed, words)
    announce(seconds_for(plan.words, pairs * sum(n * n for n in plan.sizes) / 2, OwnRuns(None)))
    return Results(REPORT, plan.notes).collect(batches(plan))


def batches(plan: Plan) -> Iterator[list[Row]]:
    chance = random.Random(plan.seed)
    connected = plan.samples(plan.pairs)
    scattered = [chance.sample(plan.words, plan.sizes[-1]) for _ in connected]
    for size in plan.sizes:
        for trial in range(plan.pairs):
            loose, joined = sorted(scattered[trial][:size]), sorted(connected[trial][:size])
            # A search on a random sample costs almost nothing, so each can have several puzzles.
            rows = measure("random", trial, loose, random_pairs(loose, 10, chance))
            yield rows + measure("connected", trial, joined, [plan.puzzle(joined, trial)])


def measure(sample: str, trial: int, words: list[Word], pairs: list[Pair]) -> list[Row]:
    labels = {"sample": sample, "trial": trial, "largest island": len(islands_of(words)[0])}
    return [labels | measure_search("scan", scan_neighbors, words, pair) for pair in pairs]


def describe(rows: list[Row]) -> list[str]:
    lines = []
    for name, own in split(rows, "sample").items():
        solvable, largest = [row for row in own if row["M"]], at_largest(own)
        lines.append(
            f"{name.capitalize()} samples: {len(solvable)} of {len(own)} pairs have a ladder. At "
            f"N = {largest[0]['N']:,} the scan takes {work_of(largest)}. {slope_sentence(own)}"
        )
    return lines


def draw(figure: Figure, rows: list[Row]) -> None:
    left, right = figure.subplots(1, 2)
    plots.dress(left, "Words on the largest island", "N (words in the sample)", "% of the sample")
    labels = []
    for name, own in split(rows, "sample").items():
        largest = means(finished(own), "N", "largest island")
        shares = [100 * island / size for size, island in largest.items()]
        color, marker = plots.STYLES[name]
        left.plot(list(largest), shares, color=color, marker=marker)
        labels.append(plots.Label(shares[-1], name, color))
    plots.log_across(left, sorted(split(rows, "N")))
    left.set_ylim(0, 105)
    plots.label_ends(left, labels)
    draw_main(right, rows)


def draw_main(axes: Axes, rows: list[Row]) -> None:
    plots.plot_against_size(axes, rows, "The same scan on both", by="sample")


REPORT = Report(draw, draw_main, lambda rows: table_by(rows, "N", by="sample"), describe)
