"""What an experiment returns: plain rows, which can be shown, summed up and saved."""

import base64
import io
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ladder.experiments.measuring import Row
from ladder.support.errors import LadderError
from ladder.support.files import csv_bytes, write_keeping

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False)
class Results:
    """Iterate over it, or take `.rows`, for the measurements as dicts."""

    draw: Callable[["Figure", list[Row]], None]
    describe: Callable[[list[Row]], list[str]]
    notes: list[str]
    settings: dict[str, Any] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    tabulate: Callable[[list[Row]], list[list[str]]] | None = None
    stopped: bool = False

    def collect(self, batches: Iterable[list[Row]]) -> "Results":
        """Take the measurements. An interrupt ends them and keeps those so far."""
        try:
            for batch in batches:
                self.rows += batch
        except KeyboardInterrupt:
            self.stopped = True
        return self

    def __iter__(self) -> Any:
        return iter(self.rows)

    @property
    def summary(self) -> str:
        """What the figure shows, in words."""
        lines = self.describe(self.rows) if self.rows else ["There are no measurements."]
        return "\n".join(
            ["Stopped early: these are the points so far."] * self.stopped + lines + self.notes
        )

    def figure(self) -> "Figure":
        """A new figure. Its white ground keeps it legible in a dark theme and on a slide."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(10, 3.9), layout="constrained", facecolor="white")
        if self.rows:
            self.draw(figure, self.rows)
        return figure

    def image(self, kind: str = "png", dpi: int = 140) -> bytes:
        buffer = io.BytesIO()
        self.figure().savefig(buffer, format=kind, dpi=dpi)
        return buffer.getvalue()

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Save the rows as .csv, or the figure as .png or .svg. An earlier file is kept."""
        path = Path(path)
        kind = path.suffix.lower()[1:]
        if kind not in ("csv", "png", "svg"):
            raise LadderError(f"Cannot save as {path.name!r}. End the name in .csv, .png or .svg.")
        columns = list(dict.fromkeys(column for row in self.rows for column in row))
        try:
            return write_keeping(
                path, csv_bytes(self.rows, columns) if kind == "csv" else self.image(kind, 200)
            )
        except OSError as error:
            raise LadderError(
                f"Cannot write {path} ({error.strerror}). Choose another place."
            ) from None

    def __repr__(self) -> str:
        table = self.tabulate(self.rows) if self.tabulate else []
        return "\n".join([*("".join(f"{cell:>17}" for cell in row) for row in table), self.summary])

    def _repr_html_(self) -> str:
        html = ""
        if self.rows:
            html = (
                f'<img src="data:image/png;base64,{base64.b64encode(self.image()).decode()}" '
                f'alt="{escape(self.summary)}" style="width:100%;max-width:940px">'
            )
        if self.tabulate and self.rows:
            head, *body = self.tabulate(self.rows)
            html += "<table><thead>" + table_row("th", head) + "</thead><tbody>"
            html += "".join(table_row("td", row) for row in body) + "</tbody></table>"
        return html + "".join(f"<div>{escape(line)}</div>" for line in self.summary.splitlines())


def table_row(tag: str, cells: list[str]) -> str:
    return (
        "<tr>"
        + "".join(f'<{tag} style="font-size:14px">{escape(c)}</{tag}>' for c in cells)
        + "</tr>"
    )
