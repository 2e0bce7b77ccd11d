"""Verdicts, hints and summaries as text and as HTML.

Styles are inline, because JupyterLab strips style sheets from a notebook that it did not run.
"""

from __future__ import annotations

import re
from html import escape
from textwrap import indent
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ladder.checks.result import Result

GREEN, ORANGE, BLUE, GREY = "#009e73", "#d55e00", "#2b8fd0", "#8a8a8a"
LOOKS = {
    "unattempted": ("○", "Not attempted yet", GREY),
    "correct": ("✓", "Correct", GREEN),
    "wrong": ("✗", "Not right yet", ORANGE),
    "crashed": ("✗", "Crashed", ORANGE),
    "too slow": ("✗", "Stopped", ORANGE),
}
MONO = "font-family:Menlo,Consolas,monospace"
MAX_RUNGS = 14


class Note(str):
    """Text that a notebook shows as HTML."""

    html: str

    def __new__(cls, text: str, html: str = "") -> Note:
        note = super().__new__(cls, text)
        note.html = html
        return note

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self.html


def prose(text: str) -> str:
    """Escaped text, in which `backticks` mark code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)).replace("\n", "<br>")


def paragraph(text: str) -> str:
    return f'<div style="margin-top:6px">{prose(text)}</div>' if text else ""


def code_block(text: str) -> str:
    style = f"{MONO};font-size:13px;white-space:pre-wrap;word-break:break-word"
    return f'<div style="{style}">{escape(text)}</div>'


def card(title: str, body: str, color: str) -> str:
    style = f"border-left:5px solid {color};background-color:{color}1a;padding:8px 14px"
    return (
        f'<div class="ladder-card" style="{style};max-width:760px;line-height:1.5">'
        f"<div><b>{escape(title)}</b></div>{body}</div>"
    )


def grid(rows: list[list[str]], widths: list[str]) -> str:
    """Rows of ready HTML. Not a table, which JupyterLab would stripe and align to the right."""
    lines = [
        "".join(
            f'<div style="display:inline-block;vertical-align:top;width:{width}">{cell}</div>'
            for cell, width in zip(row, widths)
        )
        for row in rows
    ]
    body = "".join(f'<div style="margin-top:2px">{line}</div>' for line in lines)
    return f'<div style="margin-top:6px">{body}</div>' if rows else ""


def heading(result: Result) -> str:
    mark, words, _ = LOOKS[result.status]
    return f"{mark} {words}: {result.name}"


def next_step(result: Result) -> str:
    failed = result.status not in ("correct", "unattempted")
    return (
        f'Change your answer, run its cell, then check again. Stuck? `hint("{result.name}")`'
        * failed
    )


def visible_rungs(result: Result) -> range:
    """All of a short ladder, or the part of a long one around its bad rung."""
    first = max(0, min((result.bad_rung or 0) - 6, len(result.ladder) - MAX_RUNGS))
    return range(first, min(len(result.ladder), first + MAX_RUNGS))


def result_text(result: Result) -> str:
    lines = [heading(result), result.summary]
    for label, text in result.facts:
        lines.append(f"  {label + ':':14}" + indent(text, " " * 16).lstrip(" "))
    if result.bad_rung is not None:
        for index in visible_rungs(result):
            lines.append(
                f"    {result.ladder[index][:30]}" + "   <-- here" * (index == result.bad_rung)
            )
    return "\n".join(filter(None, [*lines, result.advice, next_step(result)]))


def ladder_html(result: Result) -> str:
    """The ladder as a row of words, with changed letters underlined and the bad rung boxed."""
    rungs = []
    shown = visible_rungs(result)
    for index in shown:
        word, above = result.ladder[index][:30], result.ladder[max(index - 1, 0)]
        letters = "".join(
            escape(x) if above[i : i + 1] == x else f"<u><b>{escape(x)}</b></u>"
            for i, x in enumerate(word)
        )
        bad = index == result.bad_rung
        border = f"3px solid {ORANGE}" if bad else f"1px solid {GREY}"
        style = f"{MONO};display:inline-block;font-size:16px;padding:1px 8px;margin:2px"
        rungs.append(f'<span style="{style};border:{border}">{"✗ " * bad}{letters}</span>')
    rungs = ["…"] * (shown.start > 0) + rungs + ["…"] * (shown.stop < len(result.ladder))
    return f'<div style="margin-top:6px">{" → ".join(rungs)}</div>' if result.ladder else ""


def result_html(result: Result, in_notebook: bool = True) -> str:
    facts = grid(
        [[escape(label), code_block(text)] for label, text in result.facts], ["17%", "82%"]
    )
    body = paragraph(result.summary) + facts + ladder_html(result) + paragraph(result.advice)
    if in_notebook and (step := next_step(result)):
        body += f'<div style="margin-top:6px;font-size:90%">{prose(step)}</div>'
    return card(heading(result), body, LOOKS[result.status][2])
