"""The worksheet's four ladders, solved in each way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ladder.course.content import worksheet_pairs
from ladder.course.words import load_words
from ladder.experiments import plots
from ladder.experiments.measuring import announce, measure_puzzles, seconds_for
from ladder.experiments.own_code import MyCode
from ladder.experiments.own_runs import OwnRuns, remarks_on_own_code
from ladder.experiments.results import Report, Results
from ladder.experiments.rows import OPERATIONS, Row, Table, split, where
from ladder.experiments.sampling import make_plan, words_of
from ladder.experiments.tables import compare_times, table_by
from ladder.rules import Word
from ladder.scan import alphabet_of
from ladder.solver.samples import Pair, require_pairs
from ladder.support.errors import LadderError, plural
from ladder.support.inputs import require_puzzle, require_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def four_ladders(
    words: list[Word] | None = None,
    mine: MyCode | None = None,
    puzzles: Sequence[Pair] | None = None,
) -> Results:
    """Solve each puzzle in each way. With your own words, name your own puzzles too."""
    own = OwnRuns(mine)
    known = load_words() if words is None else require_words(words)
    if puzzles is None:
        puzzles = worksheet_pairs()
        if not {end for pair in puzzles for end in pair} <= set(known):
            if words is not None:
                raise LadderError(
                    "These words lack the worksheet's. Add puzzles=[(start, goal), ...]."
                )
            plan = make_plan(None, [1000], 4, None, 0, None)
            known = sorted(plan.samples(1)[0])
            puzzles = [plan.puzzle(known, trial) for trial in range(4)]
            own.notes.append(
                "This course's list lacks the worksheet's words, so these are other puzzles, "
                f"among {len(known):,} of its words."
            )
    jobs = {pair: words_of(known, len(pair[0])) for pair in require_pairs(puzzles)}
    for pair, chosen in jobs.items():
        require_puzzle(chosen, *pair)
    announce(sum(seconds_for(chosen, len(chosen) ** 2 / 4, own) for chosen in jobs.values()))

    def batches() -> Iterator[list[Row]]:
        for pair, chosen in jobs.items():
            name = "→".join(pair)
            yield from measure_puzzles(chosen, [pair], alphabet_of(chosen), own, puzzle=name)

    return Results(REPORT, own.notes).collect(batches())


def tabulate(rows: list[Row]) -> Table:
    table = table_by(rows, "puzzle")
    table[0][1:1] = ["N", "M", "expanded"]
    for line, scan in zip(table[1:], where(rows, method="scan")):
        line[1:1] = [f"{scan['N']:,}", str(scan["M"] or "none"), f"{scan['expanded']:,}"]
    return table


def describe(rows: list[Row]) -> list[str]:
    scan = max(where(rows, method="scan"), key=lambda row: row["operations"])
    same_puzzle = where(rows, puzzle=scan["puzzle"])
    work = {row["method"]: row["operations"] for row in same_puzzle}
    line = (
        f"The hardest of these is {scan['puzzle']}. Our three searches expand the same "
        f"{plural(scan['expanded'], 'word')}. For that, the scan takes "
        f"{plural(work['scan'], 'operation')}, letters {work['letters']:,} and the walk "
        f"{work['walk']:,}."
    )
    if work["walk"]:
        line += f" So the scan does {work['scan'] / work['walk']:,.0f} times the walk's work."
    return [line, compare_times(same_puzzle, "for that puzzle"), *remarks_on_own_code(rows)]


def draw(figure: Figure, rows: list[Row]) -> None:
    figure.set_figheight(3.4)
    for work, time, own in plots.panels(figure, rows):
        draw_dots(work, own, "operations", plots.work_title(own))
        draw_dots(time, own, "seconds", plots.time_title(own))


def draw_dots(axes: Axes, rows: list[Row], y: str, title: str) -> None:
    """Dots and not bars, because a bar's length means nothing on a logarithmic axis."""
    plots.dress(axes, title, "", "seconds" if y == "seconds" else rows[0]["unit"])
    labels = []
    for method, own in split(rows).items():
        color, marker = plots.STYLES[method]
        for place, row in enumerate(own):
            axes.plot(place, row[y], marker=marker, markersize=9, color=color)
            if y == "seconds":
                plots.plot_spread(axes, place, [row], color)
        labels.append(plots.Label(own[-1][y], method, color))
    puzzles = list(split(rows, "puzzle"))
    axes.set_xticks(range(len(puzzles)), puzzles, parse_math=False, rotation=15)
    axes.margins(0.1)
    plots.label_ends(axes, labels)


def draw_main(axes: Axes, rows: list[Row]) -> None:
    draw_dots(axes, where(rows, unit=OPERATIONS), "operations", "Work for one puzzle")


REPORT = Report(draw, draw_main, tabulate, describe)
