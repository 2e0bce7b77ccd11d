"""Experiment 3: how the work grows with M, the number of words in the ladder."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from ladder.experiments.fitting import duration, means, where
from ladder.experiments.measuring import Field, MyCode, Row, words_of
from ladder.experiments.plots import GREY, dress, label_ends, plot_means
from ladder.experiments.results import Results
from ladder.experiments.settings import announce, estimate, require_settings
from ladder.rules import Word
from ladder.solver.samples import grow, pairs_by_steps

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def growth_in_m(
    size: int = 400,
    pairs: int = 3,
    length: int = 5,
    seed: int = 0,
    words: list[Word] | None = None,
    mine: MyCode | None = None,
) -> Results:
    """Keep N fixed, and solve a few puzzles of every length that the sample has."""
    require_settings([size], pairs, seed)
    chance, field = random.Random(seed), Field(mine)
    sample = sorted(grow(words_of(words, length), size, chance))
    puzzles = [pair for group in pairs_by_steps(sample, pairs, chance).values() for pair in group]
    announce(estimate(sample, [size], len(puzzles)))
    return Results(draw, describe, field.notes).collect(field.rows(sample, puzzles))


def draw(figure: Figure, rows: list[Row]) -> None:
    size, lengths = rows[0]["N"], sorted({row["M"] for row in rows})
    for axes, y, title in zip(figure.subplots(1, 2), ("operations", "seconds"), ("Work", "Time")):
        dress(axes, f"{title}, with N = {size:,}", "M (words in the ladder)", y)
        axes.locator_params(axis="x", integer=True)
        labels = plot_means(axes, rows, "M", y)
        if y == "operations":
            axes.plot(lengths, [size * m for m in lengths], "--", color=GREY)
            axes.axhline(size**2, linestyle=":", color=GREY)
            labels += [(size * lengths[-1], "N × M", GREY), (1.2 * size**2, "N²", GREY)]
        label_ends(axes, labels)


def describe(rows: list[Row]) -> list[str]:
    size, scans = rows[0]["N"], where(rows, method="scan")
    work, time = means(scans, "M", "operations"), means(scans, "M", "seconds")
    return [
        f"At M = {m} the scan takes {work[m]:,.0f} operations ({duration(time[m])}): "
        f"{work[m] / (size * m):.1f} times N × M, and {work[m] / size**2:.0%} of N²."
        for m in sorted({list(work)[len(work) // 4], list(work)[len(work) // 2], max(work)})
    ]
