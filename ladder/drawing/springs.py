"""Place the nodes of a small graph so that it can be read.

Every two nodes of an island are joined by a spring as long as the path between them. While the
springs settle, a point is a complex number, which makes the geometry short.
"""

import cmath
import random
from collections.abc import Hashable
from itertools import combinations
from typing import TYPE_CHECKING

from ladder.drawing.svg import ROW, Point, pill_width

if TYPE_CHECKING:
    import networkx as nx

Edge = tuple[int, int]
Spring = tuple[int, int, int]  # Two nodes, by number, and the steps between them.
TRIES = 8


def spread_out(graph: "nx.Graph", width: float = 720) -> dict[Hashable, Point]:
    """A place for each node. The islands stand side by side in rows, the largest first."""
    import networkx as nx

    nodes = list(graph)
    numbered = nx.convert_node_labels_to_integers(nx.Graph(graph))
    gap = max((pill_width(str(node)) for node in nodes), default=0) + 10
    places: dict[Hashable, Point] = {}
    x = y = row_height = 0.0
    for members in sorted(nx.connected_components(numbered), key=len, reverse=True):
        island = nx.convert_node_labels_to_integers(numbered.subgraph(members), ordering="sorted")
        steps = dict(nx.all_pairs_shortest_path_length(island))
        springs = [(a, b, steps[a][b]) for a, b in combinations(range(len(island)), 2)]
        points = island_points(len(island), springs, width, gap)
        size = extent(points)
        if x and x + size.real > width:
            x, y, row_height = 0, y + row_height + 1.4 * ROW, 0
        for number, point in zip(sorted(members), points):
            places[nodes[number]] = x + point.real, y + point.imag
        x, row_height = x + size.real + 1.3 * gap, max(row_height, size.imag)
    return places


def island_points(count: int, springs: list[Spring], width: float, gap: float) -> list[complex]:
    """The clearest of a few tries, each from its own seed."""
    if count == 1:
        return [0j]
    edges = [(a, b) for a, b, steps in springs if steps == 1]
    width = min(width, 1.75 * gap * (count - 1) ** 0.62)
    tries = []
    for seed in range(TRIES):
        points = fitted(settled(count, springs, random.Random(seed)), width)
        points = from_corner(pushed_apart(points, edges, gap))
        tries.append((clutter(points, edges, gap), points))
        if tries[-1][0] == 0:
            break
    return min(tries, key=lambda attempt: attempt[0])[1]


def settled(count: int, springs: list[Spring], chance: random.Random) -> list[complex]:
    """Let each spring pull in turn, more gently in every round."""
    points = [complex(chance.random(), chance.random()) for _ in range(count)]
    strength = float(max(steps for _, _, steps in springs) ** 2)
    while strength > 0.05:
        for a, b, steps in chance.sample(springs, len(springs)):
            apart = points[a] - points[b] or 1e-6
            pull = min(strength / steps**2, 1) * (apart - steps * apart / abs(apart)) / 2
            points[a] -= pull
            points[b] += pull
        strength *= 0.7
    return points


def fitted(points: list[complex], width: float) -> list[complex]:
    """Lay the island on its long side, and stretch it to the width."""
    middle = sum(points) / len(points)
    tilt = cmath.phase(sum((point - middle) ** 2 for point in points)) / 2
    points = [point * cmath.rect(1, -tilt) for point in points]
    size = extent(points)
    across = width / size.real
    down = min(max(0.35 * width, 170) / max(size.imag, 1e-6), 1.5 * across)
    return [complex(point.real * across, point.imag * down) for point in points]


def pushed_apart(points: list[complex], edges: list[Edge], gap: float) -> list[complex]:
    """Move labels off the lines of other nodes, and then off each other."""
    points = in_label_units(points, gap)
    for turn in range(60):
        moved = False
        if turn < 12:
            for node, away in covered(points, edges):
                points[node] += (0.62 - abs(away)) * away / abs(away)
                moved = True
        for a, b in combinations(range(len(points)), 2):
            apart = points[a] - points[b] or 1e-6j
            if abs(apart) < 1.15:
                push = (1.2 - abs(apart)) * apart / abs(apart) / 2
                points[a] += push
                points[b] -= push
                moved = True
        if not moved:
            break
    return [complex(point.real * gap, point.imag * ROW) for point in points]


def clutter(points: list[complex], edges: list[Edge], gap: float) -> int:
    """How often a line runs under a label, where it would look like two edges."""
    return len(covered(in_label_units(points, gap), edges))


def covered(points: list[complex], edges: list[Edge]) -> list[tuple[int, complex]]:
    """Each node that lies on another's line, and the way from the line to it."""
    found = []
    for a, b in edges:
        course = points[b] - points[a] or 1e-6
        for node, point in enumerate(points):
            seen = (point - points[a]) / course  # The line now runs from 0 to 1.
            if 0 < seen.real < 1 and abs(seen.imag * course) < 0.5 and node not in (a, b):
                found.append((node, 1j * (seen.imag or 1e-6) * course))
    return found


def in_label_units(points: list[complex], gap: float) -> list[complex]:
    """In these units a label is about as wide as it is tall."""
    return [complex(point.real / gap, point.imag / ROW) for point in points]


def from_corner(points: list[complex]) -> list[complex]:
    corner = complex(min(point.real for point in points), min(point.imag for point in points))
    return [point - corner for point in points]


def extent(points: list[complex]) -> complex:
    """The width and the height of the points."""
    points = from_corner(points)
    return complex(max(point.real for point in points), max(point.imag for point in points))
