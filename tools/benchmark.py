"""Run Solver beside networkx, igraph and rustworkx, which are in the `benchmark` group."""

import platform
import random
import shutil
import string
import subprocess
import sys
import sysconfig
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import igraph
import networkx
import rustworkx

from ladder import Solver, build_graph, load_words, read_words

Job = Callable[[], object]


def compare(title: str, target: float, ours: Job, peers: dict[str, Job], rounds: int) -> None:
    """Time the jobs in turn, keep each one's best round, and insist on the same answers."""
    jobs = {"Solver": ours, **peers}
    seconds, answers = best_times(jobs, rounds)
    for name in peers:
        if answers[name] != answers["Solver"]:
            raise SystemExit(f"{title}: {name} and Solver disagree")
    ratio = min(seconds[name] for name in peers) / seconds["Solver"]
    print(
        f"\n{title}: {ratio:.1f}x as fast as the fastest peer ({verdict(ratio >= target, target)})"
    )
    for name in jobs:
        print(f"  {name:10} {seconds[name] * 1000:9.1f} ms")


def best_times(jobs: dict[str, Job], rounds: int) -> tuple[dict[str, float], dict[str, object]]:
    seconds, answers = dict.fromkeys(jobs, float("inf")), {}
    for _ in range(rounds):
        for name, job in jobs.items():
            began = time.perf_counter()
            answers[name] = job()
            seconds[name] = min(seconds[name], time.perf_counter() - began)
    return seconds, answers


def verdict(met: bool, target: float) -> str:
    return f"target {target}: {'met' if met else 'MISSED'}"


def peak_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def graph_by_alphabet(words: list[str]) -> networkx.Graph:
    """The usual recipe for networkx: try a to z at each position."""
    graph, known = networkx.Graph(), set(words)
    graph.add_nodes_from(words)
    for word in words:
        for position in range(len(word)):
            left, right = word[:position], word[position + 1 :]
            for letter in string.ascii_lowercase:
                other = left + letter + right
                if other in known and other > word:
                    graph.add_edge(word, other)
    return graph


def against_peers(words: list[str]) -> None:
    compare(
        "From a list of words to the first ladder",
        8,
        lambda: len(Solver(words).ladder("black", "white") or []),
        {
            "networkx": lambda: len(
                networkx.shortest_path(graph_by_alphabet(words), "black", "white")
            )
        },
        rounds=15,
    )
    solver, graph = Solver(words), graph_by_alphabet(words)
    number = {word: index for index, word in enumerate(words)}
    edges = [(number[a], number[b]) for a, b in graph.edges]
    in_igraph, in_rust = igraph.Graph(len(words), edges), rustworkx.PyGraph()
    in_rust.add_nodes_from(words)
    in_rust.add_edges_from_no_data(edges)
    islands = sorted(map(sorted, networkx.connected_components(graph)), key=len)
    chance = random.Random(0)
    weights = [len(island) * (len(island) - 1) for island in islands]
    pairs = [chance.sample(island, 2) for island in chance.choices(islands, weights, k=1000)]
    numbered = [(number[a], number[b]) for a, b in pairs]
    compare(
        "1,000 further ladders",
        1.2,
        lambda: [len(solver.ladder(a, b) or []) for a, b in pairs],
        {
            "networkx": lambda: [len(networkx.shortest_path(graph, a, b)) for a, b in pairs],
            "igraph": lambda: [len(in_igraph.get_shortest_path(a, b)) for a, b in numbered],
            "rustworkx": lambda: [
                len(rustworkx.dijkstra_shortest_paths(in_rust, a, b)[b]) for a, b in numbered
            ],
        },
        rounds=5,
    )
    parts = [graph.subgraph(island).copy() for island in islands if len(island) > 1]
    compare(
        "The hardest pair",
        3,
        lambda: len(solver.hardest()) - 1,
        {
            "networkx": lambda: max(networkx.diameter(part, usebounds=True) for part in parts),
            "igraph": lambda: in_igraph.diameter(directed=False, unconn=True),
            "rustworkx": lambda: int(rustworkx.distance_matrix(in_rust).max()),
        },
        rounds=3,
    )
    print(f"  Solver's extra memory: {peak_megabytes(solver.hardest):.1f} MB")


def whole_process() -> None:
    command = [str(shutil.which("ladder", path=sysconfig.get_path("scripts"))), "solve"]
    run = partial(subprocess.run, check=True, capture_output=True, text=True)
    jobs: dict[str, Job] = {
        "python": partial(run, [sys.executable, "-c", "pass"]),
        "ladder": partial(run, [*command, "black", "white"]),
    }
    seconds, _ = best_times(jobs, rounds=25)
    ratio = seconds["ladder"] / seconds["python"]
    print(f"\nladder solve black white: {ratio:.1f}x python -c pass ({verdict(ratio <= 6, 6)})")
    print(f"  {seconds['ladder'] * 1000:.0f} ms against {seconds['python'] * 1000:.0f} ms")
    if sys.platform == "linux":
        code = "from ladder.cli import main; main(['solve', 'black', 'white']); "
        status = run(
            [sys.executable, "-c", code + "print(open('/proc/self/status').read())"]
        ).stdout
        peak = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
        print(f"  peak memory {peak:.0f} MB ({verdict(peak < 60, 60)})")


def at_ten_times(words: list[str]) -> None:
    """Ten copies of the list, each in its own alphabet, have ten times the words and edges."""
    print("\nTen times the words and edges")
    with tempfile.TemporaryDirectory() as folder:
        jobs: dict[str, dict[str, Job]] = {}
        for copies in 1, 10:
            shifts = [0x4E00 + 200 * copy for copy in range(copies)]
            many = [
                "".join(chr(ord(c) + shift) for c in word) for shift in shifts for word in words
            ]
            path = Path(folder, f"{copies}.txt")
            path.write_text("\n".join(many), encoding="utf-8")
            sized: dict[str, Job] = {
                "read_words": partial(read_words, path),
                "build_graph": partial(build_graph, many),
                "Solver.ladder": partial(lambda w: Solver(w).ladder(w[1], w[-1]), many),
                "Solver.hardest": partial(lambda w: Solver(w).hardest(), many),
            }
            for name, job in sized.items():
                jobs.setdefault(name, {})[str(copies)] = job
        for name, both in jobs.items():
            seconds, _ = best_times(both, rounds=3)
            memory = peak_megabytes(both["10"]) / peak_megabytes(both["1"])
            print(f"  {name:15} time x{seconds['10'] / seconds['1']:.1f}, memory x{memory:.1f}")


def main() -> None:
    words = load_words(5, "large")
    peers = ", ".join(f"{name} {version(name)}" for name in ("networkx", "igraph", "rustworkx"))
    print(
        f"{len(words):,} words; Python {platform.python_version()}, {platform.machine()}; {peers}"
    )
    against_peers(words)
    whole_process()
    at_ten_times(words)


if __name__ == "__main__":
    main()
