"""Experiments 2 and 5: how the work grows with N, and how a careless sample hides it."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from ladder.experiments.fitting import PowerLaw, distinct, duration, fit, means, where
from ladder.experiments.measuring import Field, MyCode, Row, words_of
from ladder.experiments.plots import STYLES, dress, label_ends, log_across, plot_against_size
from ladder.experiments.results import Results
from ladder.experiments.settings import PAIRS, SIZES, announce, estimate, require_settings
from ladder.rules import Word
from ladder.solver.samples import grow, islands_of, random_pairs
from ladder.support.errors import LadderError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Growth:
    """A growth experiment that is ready to run. The panel uses this to show its progress."""

    def __init__(
        self,
        sizes: Sequence[int],
        pairs: int,
        length: int,
        seed: int,
        words: list[Word] | None,
        mine: MyCode | None,
    ) -> None:
        self.sizes, self.pairs, self.seed = require_settings(sizes, pairs, seed), pairs, seed
        self.field = Field(mine)
        self.sample = grow(words_of(words, length), self.sizes[-1], random.Random(seed))
        scans = 1 + ("scan_ladder" in self.field.functions)
        self.seconds = estimate(self.sample, self.sizes, pairs, scans)
        settings = {"pairs": pairs, "length": length, "seed": seed, "words": words, "mine": mine}
        self.results = Results(draw_growth, describe_growth, self.field.notes, settings)

    def batches(self, sample: list[Word] | None = None) -> Iterator[list[Row]]:
        for size in self.sizes:
            words = sorted((sample or self.sample)[:size])
            chance = random.Random(f"{self.seed} {size}")
            yield from self.field.rows(words, random_pairs(words, self.pairs, chance))


def growth(
    sizes: Sequence[int] = SIZES,
    pairs: int = PAIRS,
    length: int = 5,
    seed: int = 0,
    words: list[Word] | None = None,
    mine: MyCode | None = None,
) -> Results:
    """Solve random pairs in nested connected samples, and fit work = factor × N ** exponent."""
    plan = Growth(sizes, pairs, length, seed, words, mine)
    announce(plan.seconds)
    return plan.results.collect(plan.batches())


def draw_growth(figure: Figure, rows: list[Row]) -> None:
    for axes, y, title in zip(figure.subplots(1, 2), ("operations", "seconds"), ("Work", "Time")):
        plot_against_size(axes, rows, y, f"{title} for one puzzle")


def describe_growth(rows: list[Row]) -> list[str]:
    lines = []
    for method in distinct(rows):
        own = where(rows, method=method)
        size = max(row["N"] for row in own)
        work, time = fit(own, "operations"), fit(own, "seconds")
        line = f"{method.capitalize()}: at N = {size:,}, {cost(where(own, N=size))} a puzzle."
        if work:
            line += (
                f" Doubling N multiplies its work by {2**work.exponent:.1f} (slope"
                f" {work.exponent:.2f})."
            )
        lines.append(line if time else line + " A slope needs two sizes.")
    return lines


def cost(rows: list[Row]) -> str:
    counted = rows[0]["operations"] is not None
    work = f"{fmean(row['operations'] for row in rows):,.0f} operations and " if counted else ""
    return work + duration(fmean(row["seconds"] for row in rows))


def laws_of(results: Results) -> tuple[int, dict[tuple[str, str], PowerLaw]]:
    """Twice the largest size, and the fit for each method's operations and seconds."""
    rows = results.rows if isinstance(results, Results) and results.settings else []
    keys = [(method, y) for method in distinct(rows) for y in ("operations", "seconds")]
    laws = {key: law for key in keys if (law := fit(where(rows, method=key[0]), key[1]))}
    if not laws:
        raise LadderError("A forecast needs the results of growth(), with at least two sizes.")
    return 2 * max(row["N"] for row in rows), laws


def forecast_lines(size: int, laws: dict[tuple[str, str], PowerLaw]) -> dict[str, str]:
    lines: dict[str, str] = {}
    for method, y in laws:
        value = laws[method, y].at(size)
        part = (
            duration(value) if y == "seconds" else f"{float(f'{value:.2g}'):,.0f} operations and "
        )
        lines[method] = lines.get(method, "") + part
    return lines


def forecast(results: Results) -> None:
    """Print what the fitted lines predict for one puzzle at twice the largest size."""
    size, laws = laws_of(results)
    for method, line in forecast_lines(size, laws).items():
        print(f"At N = {size:,}, expect {method} to take about {line}.")


def run_forecast(results: Results) -> Results:
    """Measure at twice the largest size, and set that beside the forecast."""
    size, laws = laws_of(results)
    doubled = growth([size], **results.settings)
    doubled.rows[:0] = results.rows
    doubled.draw = partial(draw_forecast, size, laws)
    doubled.describe = lambda rows: [
        f"{method.capitalize()} at N = {size:,}: forecast {line}; measured {cost(measured)}."
        for method, line in forecast_lines(size, laws).items()
        if (measured := where(rows, method=method, N=size))
    ]
    return doubled


def draw_forecast(
    size: int, laws: dict[tuple[str, str], PowerLaw], figure: Figure, rows: list[Row]
) -> None:
    draw_growth(figure, rows)
    for (method, y), law in laws.items():
        axes = figure.axes[y == "seconds"]
        axes.plot(size, law.at(size), "o", markersize=16, fillstyle="none", color=STYLES[method][0])
        axes.set_title("Rings mark the forecasts", loc="left", fontsize=13, fontweight="bold")


def sampling_trap(
    sizes: Sequence[int] = (50, 100, 200, 400),
    pairs: int = PAIRS,
    length: int = 5,
    seed: int = 0,
    words: list[Word] | None = None,
) -> Results:
    """Measure the scan on random samples of the dictionary, beside connected ones."""
    plan = Growth(sizes, pairs, length, seed, words, None)
    announce(plan.seconds)
    chance = random.Random(seed)
    scattered = chance.sample(words_of(words, length), plan.sizes[-1])

    def batches() -> Iterator[list[Row]]:
        for name, sample in ("random", scattered), ("connected", plan.sample):
            largest = {size: len(islands_of(sample[:size])[0]) for size in plan.sizes}
            for scan, _ in plan.batches(sample):
                yield [{"sample": name, **scan, "largest island": largest[scan["N"]]}]

    return Results(draw_trap, describe_trap, []).collect(batches())


def draw_trap(figure: Figure, rows: list[Row]) -> None:
    left, right = figure.subplots(1, 2)
    dress(left, "Words on the largest island", "N (words in the sample)", "per cent of the sample")
    labels = []
    for name in distinct(rows, "sample"):
        largest = means(where(rows, sample=name), "N", "largest island")
        shares = [100 * island / size for size, island in largest.items()]
        left.plot(list(largest), shares, color=STYLES[name][0], marker=STYLES[name][1], linewidth=2)
        labels.append((shares[-1], name, STYLES[name][0]))
    log_across(left, sorted({row["N"] for row in rows}))
    left.set_ylim(0, 105)
    label_ends(left, labels)
    plot_against_size(right, rows, "operations", "The same scan on both", by="sample")


def describe_trap(rows: list[Row]) -> list[str]:
    lines = []
    for name in distinct(rows, "sample"):
        own = where(rows, sample=name)
        solvable, law = sum(row["M"] is not None for row in own), fit(own, "operations")
        lines.append(
            f"{name.capitalize()} samples: {solvable} of {len(own)} pairs have a ladder. At N = "
            f"{own[-1]['N']:,} the scan takes {cost(where(own, N=own[-1]['N']))}"
            + (f", and its slope is {law.exponent:.2f}." if law else ".")
        )
    return lines
