"""What an experiment returns: plain rows, which can be shown, summed up and saved."""

from __future__ import annotations

import base64
import io
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ladder.experiments.plots import new_figure, plotting_problem
from ladder.experiments.rows import Row, Table
from ladder.support.errors import LadderError
from ladder.support.files import csv_bytes, write_keeping

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SLIDE_INCHES = (6.6, 3.3)  # So small that 11-point text is 24 pixels high at a width of 1,050.
SHORT_TABLE = 8  # A table with more rows than this is folded away under its figure.


class Report(NamedTuple):
    """The ways in which one experiment's rows are shown."""

    draw: Callable[[Figure, list[Row]], None]
    draw_main: Callable[[Axes, list[Row]], None]  # The one plot that makes the point.
    tabulate: Callable[[list[Row]], Table]
    describe: Callable[[list[Row]], list[str]]


@dataclass(repr=False)
class Results:
    """Iterate over it, or take `.rows`, for the measurements as dicts."""

    report: Report
    notes: list[str]
    settings: dict[str, Any] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    stopped: bool = False

    def collect(self, batches: Iterable[list[Row]]) -> Results:
        """Take the measurements. An interrupt ends them and keeps those so far."""
        try:
            for batch in batches:
                self.rows += batch
        except KeyboardInterrupt:
            self.stopped = True
        return self

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    @property
    def summary(self) -> str:
        """What the figure shows, in words."""
        if not self.rows:
            reason = "Stopped early, before" if self.stopped else "The run ended before"
            lines = [f"{reason} the first measurement, so there is nothing to show."]
        elif self.stopped:
            lines = ["Stopped early: these are the points so far."]
            lines += self.report.describe(self.rows)
        else:
            lines = self.report.describe(self.rows)
        return "\n".join(lines + self.notes)

    def figure(self) -> Figure:
        """A new matplotlib figure."""
        if not self.rows:
            raise LadderError("There are no measurements to draw. Run the experiment again.")
        figure = new_figure(10.5, 3.9)
        self.report.draw(figure, self.rows)
        return figure

    def image(self, kind: str = "png", dpi: int = 140) -> bytes:
        return picture_of(self.figure(), kind, dpi)

    def slide(self) -> Slide:
        """The main plot alone, with labels that can be read from the back of a room."""
        return Slide(self)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Save the rows as .csv, or the figure as .png or .svg. An earlier file is kept."""
        path = Path(path)
        kind = path.suffix.lower()[1:]
        if kind not in ("csv", "png", "svg"):
            raise LadderError(f"Cannot save as {path.name!r}. End the name in .csv, .png or .svg.")
        columns = list(dict.fromkeys(column for row in self.rows for column in row))
        content = csv_bytes(self.rows, columns) if kind == "csv" else self.image(kind, 200)
        try:
            return write_keeping(path, content)
        except OSError as error:
            raise LadderError(
                f"Cannot write {path} ({error.strerror}). Choose another place."
            ) from None

    def __repr__(self) -> str:
        if not self.rows:
            return self.summary
        return f"{table_text(self.report.tabulate(self.rows))}\n{self.summary}"

    def _repr_html_(self) -> str:
        if not self.rows:
            return paragraphs(self.summary)
        table = self.report.tabulate(self.rows)
        if problem := plotting_problem():
            return paragraphs(problem) + table_html(table) + paragraphs(self.summary)
        numbers = table_html(table)
        if len(table) > SHORT_TABLE:
            numbers = f"<details><summary>The numbers</summary>{numbers}</details>"
        description = "A plot of the measurements. The table and the text below it say the same."
        picture = image_html(self.image(), description, "max-width:980px")
        return picture + numbers + paragraphs(self.summary)


@dataclass(repr=False)
class Slide:
    results: Results

    def figure(self) -> Figure:
        figure = new_figure(*SLIDE_INCHES)
        self.results.report.draw_main(figure.subplots(), self.results.rows)
        return figure

    def __repr__(self) -> str:
        return self.results.summary

    def _repr_html_(self) -> str:
        if not self.results.rows or plotting_problem():
            return self.results._repr_html_()
        picture = picture_of(self.figure(), "png", 240)
        return image_html(picture, self.results.summary, "max-height:70vh;object-fit:contain")


def picture_of(figure: Figure, kind: str, dpi: int) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()


def image_html(png: bytes, description: str, style: str) -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="width:100%;{style}">'


def paragraphs(text: str) -> str:
    return "".join(f'<p style="margin:0.4em 0">{escape(line)}</p>' for line in text.splitlines())


def table_text(table: Table) -> str:
    table = [[cell.replace("\n", ", ") for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*table)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)


def table_html(table: Table) -> str:
    def line(tag: str, cells: list[str]) -> str:
        style = "padding:0.2em 0.6em;text-align:right;white-space:pre"
        inside = "".join(f'<{tag} style="{style}">{escape(cell)}</{tag}>' for cell in cells)
        return f"<tr>{inside}</tr>"

    head, body = line("th", table[0]), "".join(line("td", cells) for cells in table[1:])
    style = "font-size:0.95em;margin:0.5em 0;table-layout:auto"
    html = f'<table style="{style}"><thead>{head}</thead><tbody>{body}</tbody></table>'
    return f'<div style="overflow-x:auto">{html}</div>'
