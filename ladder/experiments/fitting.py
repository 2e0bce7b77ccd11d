"""From rows to the few numbers that sum them up."""

from collections.abc import Iterable
from math import exp, log
from statistics import fmean, linear_regression
from typing import NamedTuple

from ladder.experiments.measuring import Row


class PowerLaw(NamedTuple):
    """y = factor × x ** exponent: a straight line on a log-log plot."""

    exponent: float
    factor: float

    def at(self, x: float) -> float:
        return float(self.factor * x**self.exponent)


def where(rows: Iterable[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if all(row.get(key) == value for key, value in wanted.items())]


def distinct(rows: Iterable[Row], column: str = "method") -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def grouped(rows: Iterable[Row], x: str, y: str) -> dict[int, list[float]]:
    """The values of y at each x, in order of x. Missing values are left out."""
    groups: dict[int, list[float]] = {}
    for row in rows:
        if row[y] is not None:
            groups.setdefault(row[x], []).append(row[y])
    return dict(sorted(groups.items()))


def means(rows: Iterable[Row], x: str, y: str) -> dict[int, float]:
    return {at: fmean(values) for at, values in grouped(rows, x, y).items()}


def fit(rows: Iterable[Row], y: str) -> PowerLaw | None:
    """The least-squares line through the logarithms of the mean y at each N.

    >>> round(fit([{"N": 10, "y": 300}, {"N": 20, "y": 1200}], "y").exponent, 6)
    2.0
    """
    points = {size: mean for size, mean in means(rows, "N", y).items() if mean > 0}
    if len(points) < 2:
        return None
    line = linear_regression(list(map(log, points)), list(map(log, points.values())))
    return PowerLaw(line.slope, exp(line.intercept))


def duration(seconds: float) -> str:
    """A time in a unit that suits it.

    >>> duration(0.00123), duration(2.5), duration(600)
    ('1.2 ms', '2.5 s', '10 min')
    """
    units = [(120, 60, "min"), (1, 1, "s"), (1e-3, 1e-3, "ms"), (0, 1e-6, "µs")]
    size, unit = next((size, unit) for least, size, unit in units if seconds >= least)
    return f"{float(f'{seconds / size:.2g}'):g} {unit}"
