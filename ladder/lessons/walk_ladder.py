"""Question 2.2: the search on a graph. It must follow the edges, and find a shortest ladder."""

from collections.abc import Iterator

from ladder.checks.trial import Case, Growth, Lookalike, Trial
from ladder.lessons.search_judge import SEARCHES, flawed, judge_walking
from ladder.lessons.puzzles import puzzle_of_size, graph_puzzle_of_size
from ladder.checks.trial import Case, Growth, Trial
from ladder.checks.exercise import Exercise
from ladder.graph import build_graph, walk_ladder
from ladder.lessons.puzzles import graph_puzzles
from ladder.lessons.search_judge import judge_shortest
from ladder.scan import scan_ladder
from ladder.search import breadth_first
from ladder.solver import Solver


def cases() -> Iterator[Case]:
    yield from graph_puzzles()
    # With an edge taken out, a search that compares words goes where the graph does not.
    graph = build_graph(["bat", "cat", "hat"])
    graph.remove_edge("bat", "hat")
    yield graph, "bat", "hat"
    # Among many lonely words, a search that reads every node shows up in the count.
    chain = "blue glue glut gout pout port part pant pint pink".split()
    lonely = "ahoy ebbs echo envy evil hymn iota kiwi ugly void yeti zinc".split()
    yield build_graph(chain + lonely), "blue", "pink"


Exercise(
    name="walk_ladder",
    reference=walk_ladder,
    off_limits=SEARCHES,
    growth=Growth(graph_puzzle_of_size),
    cases=cases,
    judge=judge_shortest,
    hints=[
        "It is the same search as `scan_ladder`. Which one line of that used the array?",
        "`graph.neighbors(word)` gives the words that are joined to `word`. Take the oldest word "
        "from the queue each time, so that near words go before far ones.",
        "Put the start in the queue, and in `came_from` with None. While the queue is not empty, "
        "take its oldest word. If that is the goal, trace back and return the ladder. Otherwise, "
        "record and queue each of its graph neighbours that is new. After the loop, return None.",
    ],
)
