"""Experiment 1: the worksheet's four ladders."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ladder.course import WORKSHEET
from ladder.experiments.fitting import distinct, duration, where
from ladder.experiments.measuring import Field, MyCode, Row, words_of
from ladder.experiments.plots import STYLES, dress
from ladder.experiments.results import Results
from ladder.rules import Word
from ladder.solver.samples import Pair, require_pairs
from ladder.support.errors import LadderError
from ladder.support.inputs import require_puzzle, require_words

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def four_ladders(
    words: list[Word] | None = None, mine: MyCode | None = None, puzzles: Sequence[Pair] = WORKSHEET
) -> Results:
    """Solve each puzzle both ways. With your own words, name your own puzzles too."""
    field = Field(mine)
    if words is not None and puzzles is WORKSHEET:
        if not {end for pair in WORKSHEET for end in pair} <= set(require_words(words)):
            raise LadderError("These words lack the worksheet's. Add puzzles=[(start, goal), ...].")
    jobs = [(words_of(words, len(pair[0])), pair) for pair in require_pairs(puzzles)]
    for chosen, pair in jobs:
        require_puzzle(chosen, *pair)

    def batches() -> Iterator[list[Row]]:
        for chosen, pair in jobs:
            yield from field.rows(chosen, [pair])

    return Results(draw, describe, field.notes, tabulate=tabulate).collect(batches())


def puzzles_in(rows: list[Row]) -> dict[str, list[Row]]:
    """The rows of each puzzle: the scan's, the walk's, then any of the student's."""
    return {
        f"{r['start']}→{r['goal']}": where(rows, start=r["start"], goal=r["goal"]) for r in rows
    }


def tabulate(rows: list[Row]) -> list[list[str]]:
    table = [
        "puzzle,N,M,expanded,scan operations,walk operations,ratio,scan time,walk time,ratio".split(
            ","
        )
    ]
    for name, (scan, walk, *_) in puzzles_in(rows).items():
        counts = scan["N"], scan["M"], scan["expanded"], scan["operations"], walk["operations"]
        table.append([name, *("none" if n is None else f"{n:,}" for n in counts)])
        table[-1] += [ratio(scan, walk, "operations"), duration(scan["seconds"])]
        table[-1] += [duration(walk["seconds"]), ratio(scan, walk, "seconds")]
    return table


def ratio(scan: Row, walk: Row, column: str) -> str:
    return f"{scan[column] / walk[column]:,.0f}×" if walk[column] else "–"


def describe(rows: list[Row]) -> list[str]:
    name, (scan, walk, *_) = max(
        puzzles_in(rows).items(), key=lambda item: item[1][0]["operations"]
    )
    return [
        f"The most work is {name}. Both searches expand the same {scan['expanded']:,} words, but"
        f" the scan takes {scan['operations']:,} operations and the walk {walk['operations']:,}."
    ]


def draw(figure: Figure, rows: list[Row]) -> None:
    figure.set_figheight(3.2)
    puzzles, methods = puzzles_in(rows), distinct(rows)
    for axes, y, title in zip(figure.subplots(1, 2), ("operations", "seconds"), ("Work", "Time")):
        dress(axes, f"{title} (each line up is ten times more)", "", y)
        width = 0.8 / len(methods)
        for place, own in enumerate(puzzles.values()):
            for row in filter(lambda row: row[y], own):
                x = place + width * (methods.index(row["method"]) + 0.5) - 0.4
                color = STYLES[row["method"]][0]
                axes.plot([x], [row[y] / 3], alpha=0)  # Leave room under the shortest bar.
                axes.bar(x, row[y], width * 0.92, color=color)
                axes.annotate(row["method"], (x, row[y]), (0, 2), textcoords="offset points",
                              ha="center", va="bottom", color=color, fontsize=10,
                              rotation=90 * (len(methods) > 2))  # fmt: skip
        axes.margins(y=0.1 * len(methods) - 0.1)
        axes.grid(False, axis="x")
        axes.set_xticks(range(len(puzzles)), list(puzzles), parse_math=False)
