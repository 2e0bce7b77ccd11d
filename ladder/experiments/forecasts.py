"""Extend the lines of a growth experiment to twice its largest size, and test that forecast."""

from __future__ import annotations

from functools import partial
from math import exp, log
from typing import TYPE_CHECKING

from ladder.experiments import in_size
from ladder.experiments.fitting import line_through
from ladder.experiments.own_runs import remarks_on_own_code
from ladder.experiments.plots import STYLES
from ladder.experiments.results import Results
from ladder.experiments.rows import Row, at_largest, finished, mean, split, where
from ladder.experiments.sampling import words_and_island
from ladder.experiments.tables import cost_of
from ladder.experiments.timing import duration, is_steady, rounded
from ladder.support.errors import LadderError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def lines_of(results: Results) -> tuple[int, dict[str, list[Row]]]:
    """Twice the largest size, and the rows of each method that has a line to extend."""
    rows = results.rows if isinstance(results, Results) and results.settings else []
    methods = {method: finished(own) for method, own in split(rows).items()}
    methods = {method: own for method, own in methods.items() if len(split(own, "N")) > 1}
    if not methods:
        raise LadderError("A forecast needs the results of growth(), with at least two sizes.")
    return 2 * max(row["N"] for row in rows), methods


def expected_count(rows: list[Row], size: int) -> float:
    slope, intercept = line_through(rows)
    return exp(intercept + slope * log(size))


def expectation(rows: list[Row], size: int) -> str:
    """The count to expect. The time follows from the count, if the last time was steady."""
    count, largest = expected_count(rows, size), at_largest(rows)
    text = f"about {rounded(count)} {rows[0]['unit']}"
    if is_steady(largest):
        text += f" and {duration(mean(largest, 'seconds') * count / mean(largest))}"
    return text


def forecast(results: Results) -> None:
    """Print what the fitted lines predict for one puzzle at twice the largest size."""
    size, methods = lines_of(results)
    for method, rows in methods.items():
        print(f"At N = {size:,}, expect {method} to take {expectation(rows, size)}.")


def run_forecast(results: Results) -> Results:
    """Measure at twice the largest size, and set that beside the forecast."""
    size, methods = lines_of(results)
    settings = results.settings
    if size > len(words_and_island(settings["words"], settings["length"], size)[1]):
        note = f"No {size:,} of these words are connected, so the forecast cannot be tested."
        return Results(results.report, [*results.notes, note], settings, list(results.rows))
    doubled = in_size.growth([size], **settings)
    doubled.rows[:0] = results.rows
    doubled.report = in_size.REPORT._replace(
        draw=partial(draw, size, methods), describe=partial(describe, size, methods)
    )
    return doubled


def describe(size: int, methods: dict[str, list[Row]], rows: list[Row]) -> list[str]:
    return [
        f"{method.capitalize()} at N = {size:,}: the forecast was {expectation(earlier, size)}. "
        f"It took {cost_of(measured)}."
        for method, earlier in methods.items()
        if (measured := where(finished(where(rows, method=method)), N=size))
    ] + remarks_on_own_code(rows)


def draw(size: int, methods: dict[str, list[Row]], figure: Figure, rows: list[Row]) -> None:
    in_size.draw(figure, rows)
    work_plots = dict(zip(split(rows, "unit"), figure.axes[::2]))
    for method, earlier in methods.items():
        axes, color = work_plots[earlier[0]["unit"]], STYLES[method][0]
        axes.plot(size, expected_count(earlier, size), "o", ms=16, fillstyle="none", color=color)
        axes.set_title("Rings mark the forecasts", loc="left", fontsize=13, fontweight="bold")
