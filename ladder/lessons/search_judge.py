"""Judge one call of a ladder search, on a list or on a graph."""

from itertools import pairwise

from networkx import Graph

from ladder.checks.bench import Trial
from ladder.checks.ladders import as_ladder, flaw_in
from ladder.support.errors import plural


def judge_any_ladder(trial: Trial) -> str:
    """Any ladder will do, or None when there is none."""
    words, start, goal = trial.case
    ladder = as_ladder(trial.got)
    if trial.expected is None and trial.got is None:
        return ""
    if ladder and (flaw := flaw_in(ladder, start, goal, words)):
        trial.kind, trial.bad_rung = flaw.kind, flaw.rung
        return flaw.text
    if ladder and isinstance(words, Graph):
        for rung, (above, word) in enumerate(pairwise(ladder), 1):
            if not words.has_edge(above, word):
                trial.kind, trial.bad_rung = "off the edges", rung
                return f"This graph has no edge between {above!r} and {word!r}."
    if trial.expected is None:
        return "There is no ladder here, so it should return `None`."
    if trial.got is None:
        return "It found no ladder, but there is one."
    if ladder == []:
        return "That list is empty, but a ladder includes its start."
    return "" if ladder else "It should return the ladder as a list of words."


def judge_shortest(trial: Trial) -> str:
    if problem := judge_any_ladder(trial):
        return problem
    if trial.expected and len(trial.got) > len(trial.expected):
        trial.kind = "too long"
        steps, fewest = plural(len(trial.got) - 1, "step"), len(trial.expected) - 1
        return f"That is a ladder, but it takes {steps} and the shortest takes {fewest}."
    if reads_every_node(trial):
        trial.kind = "off the edges"
        reads, size = trial.tally.node_reads, len(trial.case[0])
        return (
            f"The ladder is right, but it looked through the {size} nodes about {reads // size}"
            " times."
        )
    return ""


def reads_every_node(trial: Trial) -> bool:
    """Several passes over a graph that is mostly lonely words. One or two, to set up, are fine."""
    graph = trial.case[0]
    return bool(len(graph) > 2 * graph.size() > 10 and trial.tally.node_reads > 6 * len(graph))
