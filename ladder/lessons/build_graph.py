"""Part 2: the graph, from all pairs and then from buckets. Both must give the same graph."""

from collections.abc import Iterator

import networkx as nx

from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import RETURNS_EARLY, Findings, first
from ladder.checks.result import Mistake
from ladder.graph import build_graph, graph_by_all_pairs, graph_by_buckets
from ladder.lessons.puzzles import puzzles
from ladder.rules import changed_positions

DIRECTED = Mistake(
    "Directed graph",
    "In a `DiGraph` an edge is a one-way street. If you can step from one word to another, can you "
    "always step back? Which kind of graph says so?",
)
SELF_LOOPS = Mistake(
    "Self-loops",
    "A word is joined to itself, but it is no letters away from itself. When you go through pairs "
    "of words, can both be the same word?",
)
LONELY = Mistake(
    "Lonely words dropped",
    "Only the words that have a neighbour are in your graph. `add_edge` makes nodes for its own "
    "two words. What puts in a word that has no edge at all?",
)
BUCKET_NODES = Mistake(
    "Buckets left in as nodes",
    "A pattern has become a node. The buckets are only scaffolding, to find out which words belong "
    "together. In the finished graph, what should be at both ends of every edge?",
)
LETTERS = Mistake(
    "Loops over a dict's keys instead of its values",
    "These nodes are the letters of a pattern. A `for` loop over a dict gives its keys, which here "
    "are the patterns. How do you get at the list of words that each key stands for?",
)
POSITION = Mistake(
    "Buckets ignore the position",
    "These words share letters, but not in the same places. Write out the bucket names that your "
    "code makes for both. Does a name show where the missing letter was?",
)
CONSECUTIVE = Mistake(
    "Only consecutive words of a bucket joined",
    "Words that share a bucket are linked in a chain, or to just one of them, but every two of "
    "them are one letter apart. How many edges should a bucket of three words give? Of four?",
)
REPLACE = Mistake(
    "A repeated letter blanks two positions",
    "It goes wrong only for words with the same letter twice. `.replace` and `.index` look for a "
    "letter, not a position. Write out your patterns for these words. Could slices do it?",
)
CHOSEN = """cat cot, cat emu, cat cot emu, bat cat hat, cat act, ate eat, art cat car, tea sea set,
    cat bat hat mat, cat cot cut bat, see sew, sew see, noon noun, noon moon, deed seed dyed,
    book beak, stop tops, slap laps flap, stone store shore emery"""


def cases() -> Iterator[Case]:
    yield from ((words.split(),) for words in CHOSEN.split(","))
    yield from ((words,) for words, _, _ in puzzles() if len(words) > 1)


def edges_of(graph: nx.Graph) -> set[frozenset[str]]:
    return {frozenset(edge[:2]) for edge in graph.edges}


def extra(trial: Trial) -> list[list[str]]:
    return sorted(sorted(edge) for edge in edges_of(trial.got) - edges_of(trial.expected))


def lacking(trial: Trial) -> list[list[str]]:
    return sorted(sorted(edge) for edge in edges_of(trial.expected) - edges_of(trial.got))


def judge(trial: Trial) -> str:
    graph, words = trial.got, trial.case[0]
    if not isinstance(graph, nx.Graph):
        return "It should return an `nx.Graph`."
    if graph.is_directed() or graph.is_multigraph():
        return f"It should return an `nx.Graph`, not a `{type(graph).__name__}`."
    if strangers := [node for node in graph if node not in words]:
        return f"{strangers[0]!r:.40} is a node, but it is not one of the words."
    if edges := extra(trial):
        return f"{edges[0][0]!r} and {edges[0][-1]!r} have an edge, but are not one letter apart."
    if edges := lacking(trial):
        return f"{edges[0][0]!r} and {edges[0][1]!r} are one letter apart, but have no edge."
    absent = [word for word in words if word not in graph]
    return f"{absent[0]!r} is in the list, but it is not a node." if absent else ""


def share_letters(a: str, b: str) -> bool:
    """Are they the same letters once each has lost one, wherever that was?"""
    return sum(min(a.count(letter), b.count(letter)) for letter in set(a)) >= len(a) - 1


def repeats(words: list[str]) -> bool:
    return any(len(set(word)) < len(word) for word in words)


def chained(trial: Trial, a: str, b: str) -> bool:
    """Are the two still connected through other words of their bucket?"""
    position = changed_positions(a, b)
    bucket = [word for word in trial.case[0] if changed_positions(a, word) in ([], position)]
    part = trial.got.subgraph(bucket)
    return a in part and b in part and bool(nx.has_path(part, a, b))


def diagnose(bench: Bench) -> Findings:
    graphs = [trial for trial in bench.failures if isinstance(trial.got, nx.Graph)]
    yield DIRECTED, first(graphs, lambda trial: trial.got.is_directed())
    yield BUCKET_NODES, first(graphs, lambda t: any(is_pattern(node, t.case[0]) for node in t.got))
    yield LETTERS, first(graphs, lambda trial: "_" in trial.got)
    graphs = [trial for trial in graphs if set(trial.got) <= set(trial.case[0])]
    yield (
        SELF_LOOPS,
        first(graphs, lambda t: nx.number_of_selfloops(t.got) and not repeats(t.case[0])),
    )
    added = [edge for trial in graphs for edge in extra(trial)]
    lost = [(trial, edge) for trial in graphs for edge in lacking(trial)]
    if all(map(repeats, added + [edge for _, edge in lost])):
        yield REPLACE, first(graphs, lambda trial: extra(trial) or lacking(trial))
    if all(share_letters(edge[0], edge[-1]) for edge in added):
        yield POSITION, first(graphs, extra)
    if lost and not added and all(is_one_piece(trial.got) for trial in bench.trials):
        yield RETURNS_EARLY, first(graphs, lambda trial: lacking(trial) and trial.got.size())
    if not added and all(chained(trial, *edge) for trial, edge in lost):
        yield CONSECUTIVE, first(graphs, lacking)
    if not added and not lost:
        yield LONELY, first(graphs, lambda trial: 0 < len(trial.got) < len(trial.expected))


def is_one_piece(graph: nx.Graph) -> bool:
    """Are the edges only those of one word, or of one bucket?"""
    joined = [word for word in graph if graph.degree(word)]
    whole_bucket = graph.size() == len(joined) * (len(joined) - 1) // 2
    return whole_bucket or any(graph.degree(word) == graph.size() for word in joined)


def is_pattern(node: object, words: list[str]) -> bool:
    """Is this a word with a letter blanked or cut out, or a pair of the pieces around one?"""
    if isinstance(node, str):
        return node not in words and len(node) > 1 and any(share_letters(w, node) for w in words)
    return isinstance(node, tuple) and not set(node) <= set(words)


HINTS = {
    "all_pairs_graph": [
        "The friendship network above was made with `nx.Graph()`, `add_node` and `add_edge`.",
        "Add every word as a node first. Then one loop inside another gives you every pair.",
        "Make an empty graph. Add a node for each word. For each word a, and for each word b, add "
        "an edge if they are one letter apart. Return the graph.",
    ],
    "build_graph": [
        "The cell above fills the buckets. What is true of any two words in the same bucket?",
        "There are two stages. First fill a dict of buckets from `words`. Then go through "
        "`buckets.values()` and make the edges.",
        "Make an empty graph and an empty dict. Add each word as a node, and to the bucket of each "
        "of its patterns. Then, in each bucket, join every two different words. Return the graph.",
    ],
}
for name, points in ("all_pairs_graph", 0.5), ("build_graph", 1):
    Exercise(
        name=name,
        notebook="02_part2_graph",
        points=points,
        reference=build_graph,
        off_limits=[graph_by_all_pairs, graph_by_buckets],
        cases=cases,
        judge=judge,
        diagnose=diagnose,
        hints=HINTS[name],
    )
