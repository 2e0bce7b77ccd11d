"""Place words in layers, by their distance from a start."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ladder.drawing.svg import ROW, WIDTH, Point, pill_width


def in_layers(
    layers: Sequence[Sequence[str]], edges: Iterable[tuple[str, str]]
) -> dict[Any, Point]:
    """Layers from left to right or, if there are too many for that, from top to bottom."""
    joined = defaultdict(list)
    for a, b in edges:
        joined[a].append(b)
        joined[b].append(a)
    widest = max(pill_width(word) for layer in layers for word in layer)
    across = min(150, (WIDTH - widest - 12) / max(len(layers) - 1, 1))
    offsets: dict[str, float] = {}

    def level(word: str) -> float:
        """The middle of the words that lead to this one. In that order, few lines cross."""
        before = [offsets[other] for other in joined[word] if other in offsets]
        return sum(before) / len(before) if before else 0

    places = {}
    for depth, layer in enumerate(layers):
        for index, word in enumerate(sorted(layer, key=level)):
            offsets[word] = offset = index - (len(layer) - 1) / 2
            if across > widest + 10:
                places[word] = depth * across, offset * ROW
            else:
                places[word] = offset * (widest + 12), depth * 42
    return places
