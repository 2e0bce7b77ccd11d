"""Counts and times side by side, as a table and as a sentence."""

from ladder.experiments.rows import Row, Table, finished, mean, split, where, work_of
from ladder.experiments.timing import TOO_NOISY, is_steady, rounded, time_of
from ladder.support.errors import listed


def table_by(rows: list[Row], column: str, by: str = "method") -> Table:
    """A line for each value of a column, with each method's mean count and time."""
    methods = split(rows, by)
    table = [[column, *methods]]
    for value in split(rows, column):
        table.append([f"{value:,}" if isinstance(value, int) else value])
        for own in methods.values():
            some = where(finished(own) if column == "N" else own, **{column: value})
            table[-1].append(f"{work_of(some)}\n{time_of(some)}" if some else "–")
    return table


def cost_of(rows: list[Row]) -> str:
    """One method's mean count, and its time if that is steady."""
    return f"{work_of(rows)} ({time_of(rows)})" if is_steady(rows) else work_of(rows)


def compare_times(rows: list[Row], occasion: str) -> str:
    """How much longer than our walk the other searches took, if their times can show it."""
    others = split(rows)
    walk = others.pop("walk")
    ratios = [
        f"{method} × {rounded(mean(own, 'seconds') / mean(walk, 'seconds'))}"
        for method, own in others.items()
        if len(own) == len(walk) and is_steady(own, walk)
    ]
    if not ratios:
        return TOO_NOISY
    text = f"Compared with our walk, the times {occasion} on this computer were: {listed(ratios)}."
    return text if len(ratios) == len(others) else f"{text} The others are too unsure to compare."
