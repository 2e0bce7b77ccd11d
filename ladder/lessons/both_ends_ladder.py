"""Challenge: search from both ends, and still find a shortest ladder."""

from collections.abc import Iterator
from itertools import product

from ladder.checks.trial import Case, Growth, Lookalike, Trial
from ladder.lessons.search_judge import SEARCHES, flawed, judge_walking
from ladder.lessons.puzzles import puzzle_of_size, graph_puzzle_of_size
from ladder.checks.trial import Case, Growth, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.result import Mistake
from ladder.graph import build_graph, walk_ladder
from ladder.lessons.puzzles import graph_puzzles
from ladder.lessons.search_judge import judge_shortest
from ladder.strategies import both_ends

# Two routes that differ by one step. Taking turns word by word can meet on the longer one first.
TWO_ROUTES = [
    ("hid hit lit wig wit lid", "lid", "wig"),
    ("bat bay rat ray say sad", "sad", "rat"),
    ("win put gin pub gun nut net wit pun wet", "gun", "wet"),
    ("pat pet bet bat yet", "bat", "yet"),
]


def cases() -> Iterator[Case]:
    yield from graph_puzzles()
    for words, start, goal in TWO_ROUTES:
        for order in words.split(), words.split()[::-1], sorted(words.split()):
            yield from ((build_graph(order), start, goal), (build_graph(order), goal, start))
    yield build_graph("cat bat hat mat cot dot dog dig".split()), "cat", "dig"
    yield two_bushes()


def two_bushes() -> Case:
    """A ladder of 6 steps, each end of which has a bush of side roads that fork 5 times."""
    ladder = ["b" * done + "a" * (6 - done) for done in range(7)]
    words = list(ladder)
    for end, letters in (ladder[0], "cd"), (ladder[-1], "ef"):
        forks = ("".join(fork) for depth in range(1, 6) for fork in product(letters, repeat=depth))
        words += [fork + end[len(fork) :] for fork in forks]
    return build_graph(words), ladder[0], ladder[-1]


def judge(trial: Trial) -> str:
    if problem := judge_shortest(trial):
        return problem
    graph, start, goal = trial.case
    expanded = set(trial.tally.expanded)
    # Both ends have work to do here, whichever side a search likes to grow first.
    if (start, goal) == ("cat", "dig") or len(graph) > 100:
        for end in [goal] if len(graph) < 100 else [start, goal]:
            if end not in expanded:
                problem = f"The ladder is right, but no search went outward from {end!r}."
                return flawed(trial, "Searches from one end only", problem)
    if len(expanded) > 50 and len(graph) > 100 and len(trial.expected or []) == 7:
        problem = (
            f"The ladder is right, but it expanded {len(expanded)} words. Two searches that take "
            "turns, and stop when they meet halfway, expand fewer than 50 here."
        )
        return flawed(trial, "The two searches do not meet halfway", problem)
    return ""


Exercise(
    name="both_ends_ladder",
    reference=walk_ladder,
    off_limits=SEARCHES,
    cases=cases,
    judge=judge,
    hints=[
        "Keep two of everything: a `came_from` and a frontier for the start, and the same for"
        " the goal.",
        "Grow one side by a whole layer, then the other. They have met when a word that one"
        " side finds is already in the other side's `came_from`.",
        "Deal with start equal to goal. While both frontiers have words, replace one of them by"
        " all its new neighbours. At a meeting, trace back on both sides, turn one half round,"
        " and join them so that the meeting word is there once. After the loop, return None.",
    ],
)
