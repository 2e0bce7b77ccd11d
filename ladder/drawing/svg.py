"""The parts of a drawing: labelled nodes, lines and notes, in a frame that grows with the text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any
from unicodedata import east_asian_width

Point = tuple[float, float]
EM = 15  # The size of a drawing's text, in its own units.
WIDTH = 840  # What fits beside the file browser on a projector. A wider drawing is scaled down.
ROW = 34


def attributes(**values: object) -> str:
    """HTML attributes, escaped. aria_label becomes aria-label, and None is left out."""
    names = {name.replace("_", "-"): value for name, value in values.items()}
    return "".join(f' {name}="{escape(str(v))}"' for name, v in names.items() if v is not None)


def pill_width(label: str) -> float:
    columns = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in label)
    return 9.1 * columns + 16


@dataclass
class Drawing:
    """Nodes at fixed places. A style is a CSS class: strong, end, faint or bad."""

    places: dict[Any, Point] = field(default_factory=dict)
    edges: list[tuple[Any, Any, str]] = field(default_factory=list)
    styles: dict[Any, str] = field(default_factory=dict)
    labels: dict[Any, str] = field(default_factory=dict)  # For nodes that are not their own label.
    notes: list[tuple[Point, str]] = field(default_factory=list)

    def label(self, node: Any) -> str:
        return self.labels.get(node, str(node))

    def box(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of a rectangle that holds everything."""
        spots = [(place, self.label(node)) for node, place in self.places.items()] + self.notes
        left = min((x - pill_width(text) / 2 for (x, _), text in spots), default=0) - 6
        right = max((x + pill_width(text) / 2 for (x, _), text in spots), default=0) + 6
        top = min((y for (_, y), _ in spots), default=0) - 20
        bottom = max((y for (_, y), _ in spots), default=0) + 20
        if any(a == b for a, b, _ in self.edges):
            top -= 12  # A loop stands above its node.
        return left, top, right - left, bottom - top

    def svg(self, description: str, action: str | None = None) -> str:
        """With an action, each node is a button that sends it."""
        edges = sorted(self.edges, key=lambda edge: edge[2] in ("strong", "bad"))
        lines = "".join(line(self.places[a], self.places[b], style) for a, b, style in edges)
        parts = [f"<g>{lines}</g>"]  # In one group, a new line does not displace the focused node.
        for node, place in self.places.items():
            clickable = ""
            if action:
                clickable = attributes(
                    role="button", tabindex=0, data_action=action, data_value=node
                )
            style = f"node {self.styles.get(node, '')}"
            parts.append(pill(self.label(node), place, style, clickable))
        parts += [note(place, text) for place, text in self.notes]
        return frame(parts, self.box(), description, live=bool(action))


def line(start: Point, end: Point, style: str) -> str:
    """A straight line, or a loop if it ends where it starts."""
    course = "c-34 -38 34 -38 0 0" if start == end else f"L{end[0]:.0f} {end[1]:.0f}"
    return f'<path class="edge {style}" d="M{start[0]:.0f} {start[1]:.0f}{course}"/>'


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
    """An <svg> whose width is in em, so that its text is as large as the text around it."""
    opening = attributes(
        viewBox=" ".join(str(round(number)) for number in box),
        aria_label=description,
        role="group" if live else "img",
        style=f"width:{round(box[2]) / EM:.2f}em",
    )
    return f"<svg{opening}>{''.join(parts)}</svg>"
