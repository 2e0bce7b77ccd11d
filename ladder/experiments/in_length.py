"""How the work grows with M, the number of words in the ladder."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from ladder.experiments import plots
from ladder.experiments.measuring import announce, measure_puzzles, seconds_for
from ladder.experiments.own_code import MyCode
from ladder.experiments.own_runs import OwnRuns, remarks_on_own_code
from ladder.experiments.plots import GREY, Label
from ladder.experiments.results import Report, Results
from ladder.experiments.rows import OPERATIONS, Row, means, split, where
from ladder.experiments.sampling import make_plan
from ladder.experiments.tables import table_by
from ladder.rules import Word
from ladder.solver.samples import pairs_by_steps

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SIZE = 400
ACROSS = "M (words in the ladder)"


def growth_in_m(
    size: int | None = None,
    pairs: int = 3,
    length: int | None = None,
    seed: int = 0,
    words: list[Word] | None = None,
    mine: MyCode | None = None,
) -> Results:
    """Keep N fixed, and solve a few puzzles of every length that the sample has."""
    plan = make_plan(None if size is None else [size], [SIZE], pairs, length, seed, words)
    own = OwnRuns(mine)
    own.notes += plan.notes
    sample = sorted(plan.samples(1)[0])
    groups = pairs_by_steps(sample, pairs, random.Random(seed)).values()
    puzzles = [pair for group in groups for pair in group]
    announce(seconds_for(sample, len(puzzles) * len(sample) ** 2 / 2, own))
    return Results(REPORT, own.notes).collect(measure_puzzles(sample, puzzles, plan.alphabet, own))


def describe(rows: list[Row]) -> list[str]:
    size, work = rows[0]["N"], means(where(rows, method="scan"), "M")
    lengths = list(work)
    return [
        f"At M = {m} the scan takes {work[m]:,.0f} operations. That is "
        f"{work[m] / (size * m):.1f} times N × M, and {work[m] / size**2:.0%} of N²."
        for m in sorted({lengths[len(lengths) // 4], lengths[len(lengths) // 2], lengths[-1]})
    ] + remarks_on_own_code(rows)


def draw(figure: Figure, rows: list[Row]) -> None:
    for work, time, own in plots.panels(figure, rows):
        draw_work(work, own)
        plots.dress(time, plots.time_title(own), ACROSS, "seconds")
        time.locator_params(axis="x", integer=True)
        plots.label_ends(time, plots.plot_means(time, own, "M", "seconds"))


def draw_work(axes: Axes, rows: list[Row]) -> None:
    size, lengths = rows[0]["N"], sorted(split(rows, "M"))
    plots.dress(axes, plots.work_title(rows, f"N = {size:,}"), ACROSS, rows[0]["unit"])
    axes.locator_params(axis="x", integer=True)
    labels = plots.plot_means(axes, rows, "M", "operations")
    if rows[0]["unit"] == OPERATIONS:
        axes.plot(lengths, [size * m for m in lengths], "--", color=GREY)
        axes.axhline(size**2, linestyle=":", color=GREY)
        labels += [Label(size * lengths[-1], "N × M", GREY), Label(1.2 * size**2, "N²", GREY)]
    plots.label_ends(axes, labels)


def draw_main(axes: Axes, rows: list[Row]) -> None:
    draw_work(axes, where(rows, unit=OPERATIONS))


REPORT = Report(draw, draw_main, lambda rows: table_by(rows, "M"), describe)
