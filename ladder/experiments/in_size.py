"""How the work grows with N, the number of words in the dictionary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ladder.experiments import plots
from ladder.experiments.fitting import NO_SLOPE, slope_of, slope_sentence
from ladder.experiments.measuring import announce, measure_puzzles, seconds_for
from ladder.experiments.own_code import MyCode
from ladder.experiments.own_runs import OwnRuns, remarks_on_own_code
from ladder.experiments.results import Report, Results
from ladder.experiments.rows import OPERATIONS, Row, at_largest, split, where, work_of
from ladder.experiments.sampling import make_plan
from ladder.experiments.tables import compare_times, table_by
from ladder.rules import Word

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SIZES = (75, 150, 300, 600)
PAIRS = 8


class Growth:
    """A growth experiment that is ready to run. The panel runs it a piece at a time."""

    def __init__(
        self,
        sizes: Sequence[int] | None,
        pairs: int,
        length: int | None,
        seed: int,
        words: list[Word] | None,
        mine: MyCode | None,
    ) -> None:
        self.plan = make_plan(sizes, SIZES, pairs, length, seed, words)
        self.own = OwnRuns(mine)
        self.own.notes += self.plan.notes
        # A search expands about half of the words.
        self.comparisons = pairs * sum(size**2 for size in self.plan.sizes) / 2
        self.seconds = seconds_for(self.plan.words, self.comparisons, self.own)
        chosen = self.plan.words
        settings = dict(pairs=pairs, length=len(chosen[0]), seed=seed, words=chosen, mine=mine)
        self.results = Results(REPORT, self.own.notes, settings)

    def batches(self) -> Iterator[list[Row]]:
        samples, alphabet = self.plan.samples(self.plan.pairs), self.plan.alphabet
        for size in self.plan.sizes:
            for trial, sample in enumerate(samples):
                words = sorted(sample[:size])
                puzzles = [self.plan.puzzle(words, trial)]
                yield from measure_puzzles(words, puzzles, alphabet, self.own, trial=trial)


def growth(
    sizes: Sequence[int] | None = None,
    pairs: int = PAIRS,
    length: int | None = None,
    seed: int = 0,
    words: list[Word] | None = None,
    mine: MyCode | None = None,
) -> Results:
    """Solve puzzles in connected samples of several sizes, and find each search's slope."""
    experiment = Growth(sizes, pairs, length, seed, words, mine)
    announce(experiment.seconds)
    return experiment.results.collect(experiment.batches())


def graph_sizes(rows: list[Row]) -> list[Row]:
    """The walk's rows with N + E in place of their counts, to find the slope that theory gives."""
    return [row | {"operations": row["N"] + row["E"]} for row in where(rows, method="walk")]


def describe(rows: list[Row]) -> list[str]:
    lines = []
    for method, own in split(rows).items():
        largest = at_largest(own)
        line = f"{method.capitalize()}: {work_of(largest)} a puzzle at N = {largest[0]['N']:,}."
        if slope_of(own):
            line += f" {slope_sentence(own)}"
        if method == "walk" and (theory := slope_of(graph_sizes(rows))):
            line += f" The slope of N + E is {theory}."
        lines.append(line)
    if slope_of(where(rows, method="scan")):
        lines.append("Slopes come from the counts. The brackets hold a 95% interval.")
    else:
        lines.append(NO_SLOPE)
    size = at_largest(where(rows, method="scan"))[0]["N"]
    lines.append(compare_times(where(rows, N=size), f"at N = {size:,}"))
    return lines + remarks_on_own_code(rows)


def draw(figure: Figure, rows: list[Row]) -> None:
    for work, time, own in plots.panels(figure, rows):
        plots.plot_against_size(work, own, plots.work_title(own))
        timed = own if own[0]["unit"] == OPERATIONS else with_our_counterparts(own, rows)
        plots.plot_times_against_size(time, timed)


def with_our_counterparts(own: list[Row], rows: list[Row]) -> list[Row]:
    """A student's rows, and ours for the same searches. Times can be compared, unlike counts."""
    methods = split(own)
    return own + [row for row in rows if f"my {row['method']}" in methods]


def draw_main(axes: Axes, rows: list[Row]) -> None:
    plots.plot_against_size(axes, where(rows, unit=OPERATIONS), "Work for one puzzle")


REPORT = Report(draw, draw_main, lambda rows: table_by(rows, "N"), describe)
