"""Record a real search by wrapping its `neighbors` function, for the player and the race."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ladder.rules import Ladder, Word
from ladder.running.counting import Tally
from ladder.search import Neighbors, breadth_first
from ladder.strategies import both_ends, depth_first, greedy

Strategy = Callable[[Neighbors, Word, Word], Ladder | None]
STRATEGIES: dict[str, Strategy] = {
    "breadth-first": breadth_first,
    "depth-first": depth_first,
    "greedy": greedy,
    "both ends": both_ends,
}


@dataclass
class Step:
    """One word expanded."""

    word: Word
    neighbors: list[Word]
    operations: int  # The tally when the step was over.
    new: list[Word] = field(default_factory=list)  # The neighbours met here for the first time.


def record(
    strategy: Strategy, neighbors: Neighbors, start: Word, goal: Word, tally: Tally | None = None
) -> tuple[list[Step], Ladder | None]:
    """Run a search, and return each step that it took along with its ladder."""
    steps: list[Step] = []

    def watched(word: Word) -> list[Word]:
        found = sorted(neighbors(word))
        steps.append(Step(word, found, tally.operations if tally else 0))
        return found

    ladder = strategy(watched, start, goal)
    side = {start: start, goal: goal}  # Which end each word was reached from.
    for step in steps:
        for other in step.neighbors:
            if other not in side:
                side[other] = side[step.word]
                step.new.append(other)
            elif side[other] != side[step.word]:  # The search ends at the first such meeting.
                break
    return steps, ladder
