"""Add up building and searching, and show from which puzzle on a graph has paid for itself."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ladder.experiments import plots
from ladder.experiments.fitting import slope_of
from ladder.experiments.own_runs import remarks_on_own_code
from ladder.experiments.results import Report
from ladder.experiments.rows import (
    OPERATIONS,
    STEPS,
    Row,
    Table,
    at_largest,
    mean,
    split,
    where,
    work_of,
)
from ladder.experiments.timing import TOO_NOISY, is_steady, time_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

JOBS = {"easy": "2-step puzzles", "random": "random puzzles"}
# Each way to solve many puzzles: what it builds first, and the search that it then uses.
APPROACHES = {
    "scan": (None, "scan"),
    "letters": ("set", "letters"),
    "all pairs": ("all pairs", "walk"),
    "buckets": ("buckets", "walk"),
    "my scan": (None, "my scan"),
    "my build": ("my build", "my walk"),
}
# Each graph, its name in a sentence, and the approaches that it is set against.
GRAPHS = {
    "buckets": ("The graph from buckets", ["scan", "letters"]),
    "all pairs": ("The graph from all pairs", ["scan"]),
    "my build": ("My graph", ["my scan"]),
}
MOST_PUZZLES = 1000


class Cost(NamedTuple):
    once: float
    each: float

    def total(self, puzzles: float) -> float:
        return self.once + puzzles * self.each


def break_even(graph: Cost, other: Cost) -> int | None:
    """The first number of puzzles from which the graph is always cheaper in total.

    >>> break_even(Cost(10, 1), Cost(0, 3)), break_even(Cost(10, 1), Cost(0, 1))
    (6, None)
    """
    if other.each <= graph.each:
        return None
    return max(1, int((graph.once - other.once) // (other.each - graph.each)) + 1)


def costs(rows: list[Row], job: str, y: str = "operations") -> dict[str, Cost]:
    """The cost of each approach that was measured. In seconds, only the steady ones."""
    found = {}
    for name, (build, search) in APPROACHES.items():
        puzzles = where(rows, job=job, method=search)
        if not puzzles:
            continue
        builds = where(rows, job="build", method=build, N=puzzles[0]["N"])
        parts = [puzzles, builds] if build else [puzzles]
        if all(parts) and (y == "operations" or is_steady(*parts)):
            found[name] = Cost(mean(builds, y) if build else 0, mean(puzzles, y))
    return found


def describe(rows: list[Row]) -> list[str]:
    lines = []
    for method, builds in split(where(rows, job="build")).items():
        largest = at_largest(builds)
        line = f"{method.capitalize()}: {work_of(largest)} to build at N = {largest[0]['N']:,}."
        lines.append(f"{line} Its slope is {slope}." if (slope := slope_of(builds)) else line)
    for job in JOBS:
        lines += describe_job(rows, job)
    if not is_steady(*split(rows).values()):
        lines.append(f"A break-even point by time is given only where it is steady. {TOO_NOISY}")
    return lines + remarks_on_own_code(rows)


def describe_job(rows: list[Row], job: str) -> list[str]:
    if not where(rows, job=job):
        return []
    ours = costs(where(rows, unit=OPERATIONS), job)
    cheapest = min(ours, key=lambda name: ours[name].total(1))
    line = f"On {JOBS[job]}: for just one puzzle, the least work is with {label_of(cheapest)}."
    counts, times = costs(rows, job), costs(rows, job, "seconds")
    for graph, (name, rivals) in GRAPHS.items():
        wins = []
        for rival in rivals:
            if graph in counts and rival in counts:
                wins.append(f"{rival} {from_when(counts[graph], counts[rival])}")
            if graph in times and rival in times:
                wins[-1] += f" (by time, {from_when(times[graph], times[rival])})"
        if wins:
            line += f" {name} beats {', and '.join(wins)}."
    return [line]


def label_of(approach: str) -> str:
    return f"{approach} + walk" if APPROACHES[approach][1] == "walk" else approach


def from_when(graph: Cost, other: Cost) -> str:
    point = break_even(graph, other)
    return f"from puzzle {point:,}" if point else "at no number of puzzles"


def tabulate(rows: list[Row]) -> Table:
    table = [["job", "method", "N", "count", "time"]]
    for job, of_job in split(rows, "job").items():
        for method, own in split(of_job).items():
            for size, some in split(own, "N").items():
                name = "build" if job == "build" else f"one of the {JOBS[job]}"
                table.append([name, method, f"{size:,}", work_of(some), time_of(some)])
    return table


def draw(figure: Figure, rows: list[Row]) -> None:
    """The totals for each kind of puzzle that was reached, and then the builds."""
    jobs = [job for job in JOBS if where(rows, job=job)]
    builds = where(rows, job="build")
    units = split(builds, "unit")
    count = len(jobs) + len(units) + 1
    figure.set_figheight(3.7 * ((count + 1) // 2))
    grid = [figure.add_subplot((count + 1) // 2, 2, place + 1) for place in range(count)]
    for axes, job in zip(grid, jobs):
        draw_totals(axes, rows, job)
    for axes, (unit, own) in zip(grid[len(jobs) :], units.items()):
        plots.plot_against_size(axes, own, "Your build" if unit == STEPS else "Work in advance")
    plots.plot_times_against_size(grid[-1], builds)


def draw_totals(axes: Axes, rows: list[Row], job: str) -> None:
    across = f"puzzles solved, with N = {where(rows, job=job)[0]['N']:,}"
    plots.dress(axes, f"Total work on {JOBS[job]}", across, OPERATIONS)
    counts = costs(where(rows, unit=OPERATIONS), job)
    numbers = [MOST_PUZZLES ** (step / 60) for step in range(61)]
    labels = []
    for name, cost in counts.items():
        color = plots.STYLES[name][0]
        axes.plot(numbers, [cost.total(number) for number in numbers], color=color, linewidth=2)
        labels.append(plots.Label(cost.total(MOST_PUZZLES), label_of(name), color))
        for rival in GRAPHS[name][1] if name in GRAPHS else []:
            point = break_even(cost, counts[rival])
            if point and 1 < point <= MOST_PUZZLES:
                mark_point(axes, point, cost.total(point), color)
    plots.log_across(axes, [1, 10, 100, MOST_PUZZLES])
    axes.margins(y=0.1)
    plots.label_ends(axes, labels)


def mark_point(axes: Axes, puzzles: int, total: float, color: str) -> None:
    disc = {"boxstyle": "circle,pad=0.2", "facecolor": "white", "edgecolor": color}
    axes.text(puzzles, total, str(puzzles), color=color, fontsize=plots.TEXT, fontweight="bold",
              ha="center", va="center", bbox=disc)  # fmt: skip


def draw_main(axes: Axes, rows: list[Row]) -> None:
    if jobs := [job for job in JOBS if where(rows, job=job)]:
        draw_totals(axes, rows, jobs[0])
    else:
        plots.plot_against_size(axes, where(rows, unit=OPERATIONS), "Work in advance")


REPORT = Report(draw, draw_main, tabulate, describe)
