"""Challenge: the word that takes the most steps to reach."""

from collections.abc import Iterator

import networkx as nx

from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import Findings, first
from ladder.checks.result import Mistake
from ladder.lessons.puzzles import graph_puzzles
from ladder.search import layers_from
from ladder.support.errors import plural

DISTANCE = Mistake("Returns a count", "That is a distance. Return the word that is at it.")
UNREACHABLE = Mistake(
    "Picks a word with no ladder",
    "A word on another island is not far away: it has no distance at all. Choose among the words "
    "that your search reaches.",
)
LONELY = Mistake(
    "A lonely start not handled",
    "This start has no neighbours, so the only word that it reaches, in 0 steps, is itself.",
)


def cases() -> Iterator[Case]:
    for graph, start, goal in graph_puzzles():
        yield graph, start if len(graph) != 6 else goal


def reference(graph: nx.Graph, start: str) -> str:
    return layers_from(graph.neighbors, start)[-1][0]


def judge(trial: Trial) -> str:
    steps = nx.single_source_shortest_path_length(*trial.case)
    if not isinstance(trial.got, str):
        return "It should return one word."
    if trial.got not in steps:
        trial.kind = "unreachable"
        return f"There is no ladder from {trial.case[1]!r} to {trial.got!r:.40}."
    if steps[trial.got] < steps[trial.expected]:
        return (
            f"The shortest ladder to {trial.got!r} takes {plural(steps[trial.got], 'step')}, "
            f"but the one to {trial.expected!r} takes {steps[trial.expected]}."
        )
    return ""


def diagnose(bench: Bench) -> Findings:
    if all(type(trial.got) is int for trial in bench.trials):
        yield DISTANCE, first(bench.failures, lambda trial: trial.got)
    yield (
        UNREACHABLE,
        first(bench.failures, lambda t: t.kind == "unreachable" and t.got in t.case[0]),
    )
    if all(trial.expected == trial.case[1] for trial in bench.failures):
        yield LONELY, bench.failures[0]


Exercise(
    name="farthest_word",
    notebook="challenges",
    points=1,
    reference=reference,
    cases=cases,
    judge=judge,
    diagnose=diagnose,
    hints=[
        "In what order does a breadth-first search take words from its queue?",
        "There is no goal, so let the search run until the queue is empty. One search is enough.",
        "Run the search with a queue and a visited set. Return the last word to leave the queue.",
    ],
)
