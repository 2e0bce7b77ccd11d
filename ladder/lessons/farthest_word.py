"""Challenge: the word that takes the most steps to reach."""

from collections.abc import Iterator

import networkx as nx

from ladder.checks.trial import Case, Growth, Lookalike, Trial
from ladder.lessons.search_judge import SEARCHES, flawed, judge_walking
from ladder.lessons.puzzles import puzzle_of_size, graph_puzzle_of_size
from ladder.checks.trial import Case, Growth, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.result import Mistake
from ladder.lessons.puzzles import graph_puzzles
from ladder.search import layers_from
from ladder.support.errors import plural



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
        return f"There is no ladder from {trial.case[1]!r} to {trial.got!r:.40}."
    if steps[trial.got] < steps[trial.expected]:
        return (
            f"The shortest ladder to {trial.got!r} takes {plural(steps[trial.got], 'step')}, "
            f"but the one to {trial.expected!r} takes {steps[trial.expected]}."
        )
    return judge_walking(trial)


Exercise(
    name="farthest_word",
    reference=reference,
    off_limits=SEARCHES,
    cases=cases,
    growth=Growth(lambda size: graph_puzzle_of_size(size)[:2]),
    judge=judge,
    hints=[
        "In what order does a breadth-first search take words from its queue?",
        "There is no goal, so let the search run until the queue is empty. One search is enough.",
        "Run the search with a queue and a visited set. Return the last word to leave the queue.",
    ],
)
