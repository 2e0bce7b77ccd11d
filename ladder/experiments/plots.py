"""The look that all the plots share. Lines are named where they end, not in a legend."""

from __future__ import annotations

from math import log10
from typing import TYPE_CHECKING

from ladder.experiments.fitting import distinct, duration, fit, grouped, means, where
from ladder.experiments.measuring import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GREY = "#666666"
# Okabe and Ito's colours, which colour-blind readers can tell apart. The markers differ too.
STYLES = {
    "scan": ("#D55E00", "o"),
    "walk": ("#0072B2", "s"),
    "my scan": ("#B2568A", "^"),
    "my walk": ("#00805E", "v"),
    "all pairs": ("#A87400", "D"),
    "buckets": ("#0072B2", "s"),
    "my build": ("#00805E", "v"),
    "connected": ("#D55E00", "o"),
    "random": ("#B2568A", "X"),
}
Label = tuple[float, str, str]  # Its height, its text and its colour.


def dress(axes: Axes, title: str, across: str, up: str) -> None:
    """Name a plot and its axes. `up` is "operations", "seconds", or the label of a plain axis."""
    axes.set_title(title, loc="left", fontsize=13, fontweight="bold")
    axes.set_xlabel(across, fontsize=12)
    names = {"operations": "operations (words looked at)", "seconds": "time"}
    axes.set_ylabel(names.get(up, up), fontsize=12)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=11)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)
    if up in names:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(lambda y, _: duration(y) if up == "seconds" else f"{y:,.0f}")
        axes.tick_params(which="minor", left=False, labelleft=False)


def log_across(axes: Axes, ticks: list[int]) -> None:
    axes.set_xscale("log")
    ticks = ticks[:: len(ticks) // 7 + 1]
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.set_xticks([], minor=True)


def label_ends(axes: Axes, labels: list[Label]) -> None:
    """Write the labels to the right of the plot, moved apart where they would overlap."""
    scale = log10 if axes.get_yscale() == "log" else float
    low, high = map(scale, axes.get_ylim())
    ceiling = 1.0
    for height, text, color in sorted(labels, reverse=True):
        half = 0.036 * (text.count("\n") + 1)
        place = min((scale(height) - low) / (high - low), ceiling - half)
        axes.text(1.01, place, text, color=color, fontsize=11, va="center", fontweight="bold",
                  transform=axes.transAxes, parse_math=False)  # fmt: skip
        ceiling = place - half


def plot_means(axes: Axes, rows: list[Row], x: str, y: str, by: str = "method") -> list[Label]:
    """A line of means for each method, with a faint dot for each measurement to show the spread."""
    labels = []
    for name in distinct(rows, by):
        own = where(rows, **{by: name})
        if middle := means(own, x, y):
            color, marker = STYLES[name]
            for at, values in grouped(own, x, y).items():
                axes.plot([at] * len(values), values, ".", color=color, alpha=0.25)
            axes.plot(list(middle), list(middle.values()), color=color, marker=marker, linewidth=2)
            law = fit(own, y) if x == "N" else None
            labels.append(
                (middle[max(middle)], name + (f": slope {law.exponent:.2f}" if law else ""), color)
            )
    return labels


def plot_against_size(axes: Axes, rows: list[Row], y: str, title: str, by: str = "method") -> None:
    """A log-log plot, with dotted slopes of 1 and 2 to hold the lines against."""
    dress(axes, title, "N (words in the dictionary)", y)
    labels = plot_means(axes, rows, "N", y, by)
    sizes = sorted({row["N"] for row in rows})
    log_across(axes, sizes)
    firsts = [means(where(rows, **{by: name}), "N", y).get(sizes[0]) for name in distinct(rows, by)]
    if len(sizes) > 1 and (heights := list(filter(None, firsts))):
        for power, height in (1, min(heights) / 2.5), (2, max(heights) * 2.5):
            end = height * (sizes[-1] / sizes[0]) ** power
            axes.plot([sizes[0], sizes[-1]], [height, end], ":", color=GREY)
            labels.append((end, "like N²: slope 2" if power == 2 else "like N: slope 1", GREY))
    label_ends(axes, labels)
