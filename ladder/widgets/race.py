"""The race: the scan and the walk on one pair, on one clock of operations."""

from functools import partial
from typing import Any

from ladder.graph import build_graph, walk_neighbors
from ladder.rules import Word
from ladder.running.counting import CountedList, Tally, counted_graph
from ladder.scan import scan_neighbors
from ladder.search import breadth_first
from ladder.support.errors import LadderError
from ladder.widgets.expansions import record
from ladder.widgets.pair_view import PairView, local_button
from ladder.widgets.view import menu, static

MOST_OPERATIONS = 25_000_000  # The scan really runs, and this many take it several seconds.
SPEEDS = ["start slowly, end in 18 s", "steady, end in 15 s", "steady, end in 5 s", "slow motion"]


class Race(PairView):
    kind = "race"
    _esm = static("view.js", "race.js")

    def __init__(
        self, start: Word | None = None, goal: Word | None = None, words: list[Word] | None = None
    ) -> None:
        super().__init__(start, goal, words, usual=("army", "navy"))

    def recording(self, start: Word, goal: Word) -> dict[str, Any]:
        if start == goal:
            raise LadderError(
                "The start is the goal, so there is nothing to race. Choose two words."
            )
        words = self.lexicon.words_for(start, goal)
        tally = Tally()
        graph = counted_graph(build_graph(words), tally)
        walked, ladder = record(breadth_first, partial(walk_neighbors, graph), start, goal, tally)
        if len(walked) * len(words) > MOST_OPERATIONS:
            raise LadderError(
                f"The scan would need {len(walked) * len(words):,} operations, too many to wait "
                "for. Choose a closer pair or a shorter list."
            )
        tally = Tally()
        scanned, _ = record(
            breadth_first, partial(scan_neighbors, CountedList(words, tally)), start, goal, tally
        )
        index = {word: number for number, word in enumerate(words)}
        return {
            "words": words,
            "rungs": len(ladder or []),
            "lanes": [
                [
                    [index[s.word], s.operations, [index[word] for word in s.neighbors]]
                    for s in steps
                ]
                for steps in (scanned, walked)
            ],
        }

    def describe(self) -> str:
        scan, walk = (lane[-1][1] for lane in self.data["lanes"])
        return (
            f"A race from {self.start} to {self.goal}: the scan takes {scan:,} operations, and the"
            f" walk {walk:,}."
        )

    def render(self) -> str:
        lanes = "".join(
            f'<div style="--lane:var(--{color})"><div class="lw-lane-name">{name}</div>'
            '<div class="lw-count"><span>0</span> <small>operations</small></div>'
            '<div class="lw-lane-state"></div>'
            f'<canvas width="900" height="400" role="img" aria-label="{name}"></canvas></div>'
            for name, color in (("Scan the array", "red"), ("Walk the graph", "blue"))
        )
        controls = (
            local_button("Start", "play")
            + local_button("Reset", "reset")
            + local_button("End", "end")
        )
        controls += menu("Speed", "speed", SPEEDS, SPEEDS[0], None)
        return (
            f'{self.chooser()}<div class="lw-bar">{controls}<span class="lw-caption'
            f' lw-rate"></span></div><div class="lw-lanes">{lanes}</div><div class="lw-lane-state'
            ' lw-outcome" role="status"></div>'
        )
