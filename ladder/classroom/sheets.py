"""The printable puzzle sheet and its key. Each page fits both A4 and Letter."""

from html import escape
from pathlib import Path

from ladder.classroom.page import page
from ladder.errors import plural
from ladder.files import write_keeping
from ladder.rules import Ladder

SPARE_ROWS = 2  # A ladder need not be a shortest one.
QUESTIONS = [  # Each with its number, and the lines left for its answer.
    (
        "1.2",
        (
            "Compare methods in your group. How did you pick the next word, and what did you do"
            " when you were stuck?"
        ),
        3,
    ),
    (
        "1.3a",
        (
            "A word is an array of letters, counted from 0. Write a function that tells whether two"
            " five-letter words are one letter apart."
        ),
        4,
    ),
    (
        "1.3b",
        (
            "You have an array of five-letter words, read from a file, and two of those words."
            " Outline a program that prints a ladder between them if there is one."
        ),
        5,
    ),
    (
        "1.3c",
        (
            "Estimate the time to find a ladder of M words in a dictionary of N words. Give your"
            " reasons."
        ),
        3,
    ),
    (
        "2.1",
        (
            "In a social network, people are nodes and friendships are edges. If each five-letter"
            " word is a node, which words get an edge, and why?"
        ),
        2,
    ),
    (
        "2.2",
        (
            "A word’s node is quick to find. How would you find and print a ladder by walking the"
            " graph?"
        ),
        3,
    ),
]
STYLE = """
@page { margin: 14mm; }
body { margin: 0; }
h1 { font-size: 17pt; margin: 0; }
h1 small { float: right; font-size: 10pt; font-weight: normal; }
p { margin: 2mm 0 0; }
.page + .page { break-before: page; }
@media screen { .page { margin-bottom: 15mm; } }
.line { height: 8mm; border-bottom: 0.2mm solid #777; }
.names { padding-top: 5mm; margin-bottom: 4mm; height: auto; }
.puzzle { display: inline-block; vertical-align: top; margin: 4mm 9mm 0 0; break-inside: avoid; }
.puzzle table { border-collapse: collapse; margin-top: 1mm; }
.puzzle td { box-sizing: border-box; width: var(--box); height: var(--box); padding: 0;
  border: 0.3mm solid #444; text-align: center; font: bold calc(var(--box) * 0.55)/1 monospace; }
.question, .group { break-inside: avoid; }
.group h2 { font-size: 12pt; margin: 4mm 0 0; }
.group ol { margin: 1mm 0; }
"""


def write_sheets(groups: list[list[Ladder]], seed: int, folder: Path) -> tuple[Path, Path]:
    sheets = "".join(sheet(number, ladders, seed) for number, ladders in enumerate(groups, 1))
    return (
        write_keeping(folder / "sheet.html", page("Word ladders", STYLE, sheets).encode()),
        write_keeping(
            folder / "key.html", page("Word ladders: key", STYLE, key(groups, seed)).encode()
        ),
    )


def sheet(number: int, ladders: list[Ladder], seed: int) -> str:
    """One group's puzzles, and its questions on the next page."""
    heading = f"<h1>Word ladders <small>Group {number} · set {seed}</small></h1>"
    puzzles = "".join(boxes(index, ladder) for index, ladder in enumerate(ladders, 1))
    questions = "".join(
        f'<div class="question"><p><b>{label}</b> {text}</p>'
        + '<div class="line"></div>' * lines
        + "</div>"
        for label, text, lines in QUESTIONS
    )
    return (
        f'<div class="page">{heading}<div class="line names">Names</div>'
        "<p>Change one letter at a time, so that every row is a word. For example, oil, nil, nip, "
        "nap, gap, gas is a ladder of 6 words and 5 steps.</p>"
        "<p><b>1.1</b> Solve these, and watch how you go about it. Par is the fewest steps in our "
        f"word list. You need not fill every row.</p>{puzzles}</div>"
        f'<div class="page">{heading}{questions}</div>'
    )


def boxes(number: int, ladder: Ladder) -> str:
    length = len(ladder[0])
    rows = [ladder[0], *[" " * length] * (len(ladder) - 2 + SPARE_ROWS), ladder[-1]]
    size = min(10, 185 / len(rows), 170 / length)  # millimetres
    cells = "".join(
        "<tr>" + "".join(f"<td>{escape(x)}</td>" for x in row) + "</tr>" for row in rows
    )
    title = f"<b>{number}.</b> Par: {plural(len(ladder) - 1, 'step')}"
    return f'<div class="puzzle" style="--box:{size:.1f}mm">{title}<table>{cells}</table></div>'


def key(groups: list[list[Ladder]], seed: int) -> str:
    body = f"<h1>Word ladders: key <small>Set {seed}</small></h1>"
    body += (
        "<p>One shortest ladder for each puzzle. Others may be as good, and rarer words may beat"
        " par.</p>"
    )
    for number, ladders in enumerate(groups, 1):
        items = "".join(f"<li>{escape(' → '.join(ladder))}</li>" for ladder in ladders)
        body += f'<div class="group"><h2>Group {number}</h2><ol>{items}</ol></div>'
    return body
