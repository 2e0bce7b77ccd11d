"""The look that all the plots share. Lines are named where they end, not in a legend.

matplotlib is imported only when a figure is made. In a browser it may not be there at all.
"""

from __future__ import annotations

from importlib import import_module
from math import log10
from typing import TYPE_CHECKING, NamedTuple

from ladder.experiments.fitting import slope_of
from ladder.experiments.rows import OPERATIONS, STEPS, Row, finished, mean, means, split, where
from ladder.experiments.timing import duration, is_steady
from ladder.support.errors import LadderError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GREY = "#666666"
TEXT = 11  # points. Nothing is written smaller.
# After Okabe and Ito's colours, which colour-blind readers can tell apart. The markers differ too.
STYLES = {
    "scan": ("#C45500", "o"),
    "walk": ("#0072B2", "s"),
    "letters": ("#00805E", "D"),
    "my scan": ("#A8487F", "^"),
    "my walk": ("#222222", "v"),
    "all pairs": ("#946600", "P"),
    "buckets": ("#0072B2", "s"),
    "set": ("#00805E", "D"),
    "my build": ("#222222", "v"),
    "connected": ("#C45500", "o"),
    "random": ("#A8487F", "X"),
}
AXIS_NAMES = {OPERATIONS: "operations (words looked at)", STEPS: "steps (all the work)"}


class Label(NamedTuple):
    height: float
    text: str
    color: str


def plotting_problem() -> str:
    """Why there can be no plots here, or "" if there can."""
    try:
        import_module("matplotlib.figure")
    except ImportError as error:
        return f"There is no plot, because matplotlib could not be loaded. {error}"
    return ""


def can_plot() -> bool:
    """Is matplotlib here? If not, say why: this guards a cell that makes its own plot."""
    if problem := plotting_problem():
        print(problem)
    return not problem


def new_figure(width: float, height: float) -> Figure:
    """An empty figure. Its white ground keeps it legible in a dark theme and on a slide."""
    if problem := plotting_problem():
        raise LadderError(f"{problem} You can still save the rows as .csv.")
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained", facecolor="white")


def dress(axes: Axes, title: str, across: str, up: str) -> None:
    """Name a plot and its axes. A unit of work, or "seconds", gives a logarithmic axis."""
    axes.set_title(title, loc="left", fontsize=TEXT + 2, fontweight="bold")
    axes.set_xlabel(across, fontsize=TEXT)
    axes.set_ylabel("time" if up == "seconds" else AXIS_NAMES.get(up, up), fontsize=TEXT)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=TEXT)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)
    if up == "seconds" or up in AXIS_NAMES:
        from matplotlib.ticker import LogLocator

        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(numticks=30))  # Never skip a power of ten.
        axes.yaxis.set_major_formatter(lambda y, _: duration(y) if up == "seconds" else f"{y:,.0f}")
        axes.tick_params(which="minor", left=False, labelleft=False)


def log_across(axes: Axes, ticks: list[int]) -> None:
    axes.set_xscale("log")
    ticks = ticks[:: len(ticks) // 7 + 1]
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.set_xticks([], minor=True)


def label_ends(axes: Axes, labels: list[Label]) -> None:
    """Write the labels to the right of the plot, moved apart where they would overlap."""
    low, high = axes.get_ylim()
    if axes.get_yscale() == "log" and high < 20 * low:  # Keep two numbers on the axis.
        low, high = axes.set_ylim(low / 4, high * 5)
    scale = log10 if axes.get_yscale() == "log" else float
    ceiling = 1.0
    for height, text, color in sorted(labels, reverse=True):
        half = 0.038 * (text.count("\n") + 1)
        share = (scale(max(height, low)) - scale(low)) / (scale(high) - scale(low))
        place = min(share, ceiling - half)
        axes.text(1.01, place, text, color=color, fontsize=TEXT, va="center", fontweight="bold",
                  transform=axes.transAxes, parse_math=False)  # fmt: skip
        ceiling = place - half


def plot_spread(axes: Axes, x: float, rows: list[Row], color: str) -> None:
    """A bar through a mean time. On a logarithmic axis it reaches equally far up and down."""
    seconds = mean(rows, "seconds")
    factor = 1 + mean(rows, "spread") / seconds
    axes.plot([x, x], [seconds / factor, seconds * factor], color=color)


def plot_means(axes: Axes, rows: list[Row], x: str, y: str, by: str = "method") -> list[Label]:
    """A line of means for each method, with a faint dot for each measurement."""
    labels = []
    for name, own in split(rows, by).items():
        color, marker = STYLES[name]
        axes.plot([row[x] for row in own], [row[y] for row in own], ".", color=color, alpha=0.25)
        own = finished(own) if x == "N" else own
        middle = means(own, x, y)
        axes.plot(list(middle), list(middle.values()), color=color, marker=marker)
        if y == "seconds":
            for at, same_x in split(own, x).items():
                plot_spread(axes, at, same_x, color)
        if x == "N" and y == "operations" and (slope := slope_of(own)):
            name += f": slope {slope.value:.2f}\n({slope.low:.2f} to {slope.high:.2f})"
        labels.append(Label(middle[max(middle)], name, color))
    return labels


def plot_against_size(axes: Axes, rows: list[Row], title: str, by: str = "method") -> None:
    """Counts of one unit on a log-log plot, with dotted slopes of 1 and 2 to hold them against."""
    dress(axes, title, "N (words in the dictionary)", rows[0]["unit"])
    labels = plot_means(axes, rows, "N", "operations", by)
    sizes = sorted(split(rows, "N"))
    log_across(axes, sizes)
    if len(sizes) > 1:
        firsts = [means(own, "N")[own[0]["N"]] for own in split(rows, by).values()]
        guides = (1, min(firsts) / 3, "N: slope 1"), (2, max(firsts) * 3, "N²: slope 2")
        for power, height, text in guides:
            end = height * (sizes[-1] / sizes[0]) ** power
            axes.plot([sizes[0], sizes[-1]], [height, end], ":", color=GREY)
            labels.append(Label(end, text, GREY))
    label_ends(axes, labels)


def plot_times_against_size(axes: Axes, rows: list[Row]) -> None:
    """Times get no slope: on a busy computer it could be anything."""
    dress(axes, time_title(rows), "N (words in the dictionary)", "seconds")
    labels = plot_means(axes, rows, "N", "seconds")
    log_across(axes, sorted(split(rows, "N")))
    label_ends(axes, labels)


def time_title(rows: list[Row]) -> str:
    return "Time on this computer" if is_steady(*split(rows).values()) else "Time (noisy)"


def panels(figure: Figure, rows: list[Row]) -> list[tuple[Axes, Axes, list[Row]]]:
    """A plot for counts and one for times, for each unit: two units never share an axis."""
    units = split(rows, "unit")
    figure.set_figheight(figure.get_figheight() * len(units))
    grid = figure.subplots(len(units), 2, squeeze=False)
    return [(work, time, own) for (work, time), own in zip(grid, units.values())]


def work_title(rows: list[Row], job: str = "one puzzle") -> str:
    return f"Your code's work for {job}" if where(rows, unit=STEPS) else f"Work for {job}"
