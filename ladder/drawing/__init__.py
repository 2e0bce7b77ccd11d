"""Draw words and the lines between them as SVG, in the colours of JupyterLab's theme."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from statistics import fmean
from typing import Any

import networkx as nx

Point = tuple[float, float]
WIDTH = 900  # What fits beside the file browser on a projector. A wider drawing is scaled down.
ROW = 34
STYLE = Path(__file__).with_name("drawing.css").read_text(encoding="utf-8")


def attributes(**values: object) -> str:
    """HTML attributes, escaped. aria_label becomes aria-label, and None is left out."""
    names = {name.replace("_", "-"): value for name, value in values.items()}
    return "".join(f' {name}="{escape(str(v))}"' for name, v in names.items() if v is not None)


def pill_width(label: str) -> float:
    return 9.1 * len(label) + 16


@dataclass
class Drawing:
    """Nodes at fixed places. A style is a CSS class: strong, end, faint or bad."""

    places: dict[Any, Point] = field(default_factory=dict)
    edges: list[tuple[Any, Any, str]] = field(default_factory=list)
    styles: dict[Any, str] = field(default_factory=dict)
    labels: dict[Any, str] = field(default_factory=dict)  # For nodes that are not their own label.
    notes: list[tuple[Point, str]] = field(default_factory=list)

    def svg(self, description: str, action: str | None = None) -> str:
        """With an action, each node is a button that sends it."""
        labels = {node: self.labels.get(node, str(node)) for node in self.places}
        spots = [(self.places[node], label) for node, label in labels.items()] + self.notes
        left = min((x - pill_width(text) / 2 for (x, _), text in spots), default=0) - 6
        right = max((x + pill_width(text) / 2 for (x, _), text in spots), default=0) + 6
        top = min((y for (_, y), _ in spots), default=0) - 20
        height = max((y for (_, y), _ in spots), default=0) + 20 - top
        parts = []
        for a, b, style in sorted(self.edges, key=lambda edge: edge[2] in ("strong", "bad")):
            (x1, y1), (x2, y2) = self.places[a], self.places[b]
            parts.append(f'<path class="edge {style}" d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}"/>')
        for node, label in labels.items():
            clickable = attributes(role="button", tabindex=0, data_action=action, data_value=node)
            style = f"node {self.styles.get(node, '')}"
            parts.append(pill(label, self.places[node], style, clickable if action else ""))
        parts += [note(place, text) for place, text in self.notes]
        return frame(parts, (left, top, right - left, height), description, bool(action))


def pill(label: str, place: Point, style: str, extra: str = "") -> str:
    width = pill_width(label)
    return (
        f'<g class="{style}" transform="translate({place[0]:.0f} {place[1]:.0f})"{extra}>'
        f'<rect x="{-width / 2:.0f}" y="-13" width="{width:.0f}" height="26" rx="13"/>'
        f"<text>{escape(label)}</text></g>"
    )


def note(place: Point, text: str) -> str:
    return f'<text class="note" x="{place[0]:.0f}" y="{place[1]:.0f}">{escape(text)}</text>'


def frame(parts: Iterable[str], box: Sequence[float], description: str, live: bool = False) -> str:
    size = attributes(viewBox=" ".join(f"{n:.0f}" for n in box), width=round(box[2]))
    name = attributes(role="group" if live else "img", aria_label=description)
    return f"<svg{size}{name}>{''.join(parts)}</svg>"


def caption(text: str) -> str:
    return f'<div class="lw-caption">{escape(text)}</div>'


@dataclass(repr=False)
class Picture:
    """A finished drawing, with a description for screen readers and plain-text consoles."""

    html: str
    description: str

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        return f'<style>{STYLE}</style><div class="lw ladder-picture">{self.html}</div>'


def in_layers(
    layers: Sequence[Sequence[str]], edges: Iterable[tuple[str, str]]
) -> dict[Any, Point]:
    """Layers from left to right or, if there are too many for that, from top to bottom."""
    joined = nx.Graph(list(edges))
    widest = max(pill_width(word) for layer in layers for word in layer)
    across = min(150, (WIDTH - widest) / max(len(layers) - 1, 1))
    offsets: dict[str, float] = {}
    places = {}
    for depth, layer in enumerate(layers):
        # Put each word level with the words that lead to it, so that few lines cross.
        before = {w: [offsets[o] for o in joined.adj.get(w, ()) if o in offsets] for w in layer}
        for index, word in enumerate(sorted(layer, key=lambda w: fmean(before[w] or [0]))):
            offsets[word] = offset = index - (len(layer) - 1) / 2
            sideways = depth * across, offset * ROW
            places[word] = (
                sideways if across > widest + 10 else (offset * (widest + 12), depth * 42)
            )
    return places


def spread_out(graph: nx.Graph, width: float = 720) -> dict[Hashable, Point]:
    """Springs place the nodes of each island, and then labels that overlap are pushed apart."""
    places: dict[Hashable, Point] = {}
    gap = max((pill_width(str(node)) for node in graph), default=0) + 10
    x = y = shelf = 0.0
    order = {node: index for index, node in enumerate(graph)}
    for island in sorted(nx.connected_components(graph), key=len, reverse=True):
        part = nx.Graph()
        part.add_nodes_from(sorted(island, key=order.__getitem__))
        part.add_edges_from(edge for edge in graph.edges() if edge[0] in island)
        own = island_places(part, min(width, 1.75 * gap * (len(part) - 1) ** 0.62), gap)
        wide, tall = (max(place[axis] for place in own.values()) for axis in (0, 1))
        if x and x + wide > width:
            x, y, shelf = 0, y + shelf + 1.4 * ROW, 0
        places |= {node: (x + dx, y + dy) for node, (dx, dy) in own.items()}
        x, shelf = x + wide + 1.3 * gap, max(shelf, tall)
    return places


def island_places(island: nx.Graph, width: float, gap: float) -> Mapping[Hashable, Point]:
    import numpy as np  # It comes with matplotlib.

    def tidied(seed: int) -> Any:
        points = np.array(list(nx.spring_layout(island, seed=seed, iterations=150).values()))
        points -= points.mean(axis=0)
        points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]  # Lay it on its long side.
        spans = np.ptp(points, axis=0)
        tall = min(max(0.3 * width, 170), 1.5 * width * spans[1] / max(spans[0], 1e-6))
        points *= np.array([width, tall]) / np.maximum(spans, 1e-6)
        for _ in range(80):
            apart = (points[:, None] - points) / (gap, ROW)
            distance = np.maximum(np.linalg.norm(apart, axis=2, keepdims=True), 1e-6)
            points += (apart / distance * np.maximum(1.15 - distance, 0)).sum(axis=1) * (
                gap / 3,
                ROW / 3,
            )
        return points - points.min(axis=0)

    index = {node: number for number, node in enumerate(island)}
    ends = np.array([(index[a], index[b]) for a, b in island.edges], dtype=int).reshape(-1, 2)

    def clutter(points: Any) -> int:
        """How often a line runs under a label, where it would look like two edges."""
        along = np.linspace(0, 1, 15)[:, None, None]
        track = points[ends[:, 0]] * along + points[ends[:, 1]] * (1 - along)
        return int((abs(track[:, :, None] - points) < (gap / 2, 16)).all(axis=3).any(axis=0).sum())

    best = min(map(tidied, range(8 if len(island) > 3 else 1)), key=clutter)
    return {node: (float(x), float(y)) for node, (x, y) in zip(island, best)}
