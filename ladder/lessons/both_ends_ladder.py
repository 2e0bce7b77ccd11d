"""Challenge: search from both ends, and still find a shortest ladder."""

from collections.abc import Iterator

from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import Findings, first
from ladder.checks.result import Mistake
from ladder.graph import build_graph, walk_ladder
from ladder.lessons.puzzles import graph_puzzles
from ladder.lessons.search_diagnosis import diagnose_search
from ladder.lessons.search_judge import judge_shortest
from ladder.strategies import both_ends

FIRST_TOUCH = Mistake(
    "Stops at the first meeting",
    "The two searches met, but not at the best place. If they take turns one word at a time, one "
    "side can start on its next layer while the other still has nearer words waiting. How much "
    "should a side finish before the other gets its turn?",
)
MIDDLE_TWICE = Mistake(
    "The meeting word appears twice",
    "Both halves include the word where they meet. The ladder needs it once.",
)
ONE_END = Mistake(
    "Searches from one end only",
    "The start has many neighbours here and the goal has one, yet your search never looked "
    "outward from the goal. Give the goal a frontier of its own.",
)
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


def judge(trial: Trial) -> str:
    if problem := judge_shortest(trial):
        return problem
    _, start, goal = trial.case
    lopsided = (start, goal) == ("cat", "dig")
    if lopsided and goal not in trial.tally.expanded:
        trial.kind = "one end"
        return "The ladder is right, but the search did not come from both ends."
    return ""


def diagnose(bench: Bench) -> Findings:
    failed = bench.failures
    yield MIDDLE_TWICE, first(failed, lambda t: t.kind == "repeat" and len(t.expected) > 2)
    from_both = [trial for trial in failed if trial.case[2] in trial.tally.expanded]
    yield FIRST_TOUCH, first(from_both, lambda trial: trial.kind == "too long")
    yield ONE_END, first(failed, lambda trial: trial.kind == "one end")
    yield from diagnose_search(bench)


Exercise(
    name="both_ends_ladder",
    notebook="challenges",
    points=1,
    reference=walk_ladder,
    off_limits=[both_ends],
    cases=cases,
    judge=judge,
    diagnose=diagnose,
    hints=[
        (
            "Keep two of everything: a `came_from` and a frontier for the start, and the same for"
            " the goal."
        ),
        (
            "Grow one side by a whole layer, then the other. They have met when a word that one"
            " side finds is already in the other side's `came_from`."
        ),
        (
            "Deal with start equal to goal. While both frontiers have words, replace one of them by"
            " all its new neighbours. At a meeting, trace back on both sides, turn one half round,"
            " and join them so that the meeting word is there once. After the loop, return None."
        ),
    ],
)
