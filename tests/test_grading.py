import csv

import nbformat
import psutil
import pytest

from ladder.cli import main
from ladder.course import solved_path, student_path
from tests.gallery.first import WORKED, edit

PART_1 = "01_part1_array"
NAMES = "=1+1, Zoë <script>"


def submission(source=None, /, **cells):
    """A solved Part 1 with some cells replaced, and without the slow search at its end."""
    notebook = nbformat.read(source or solved_path(PART_1), as_version=4)
    notebook.cells = [cell for cell in notebook.cells if "if passes(" not in cell.source]
    for cell in notebook.cells:
        cell.source = cells.get(cell.id, cell.source)
    return nbformat.writes(notebook)


def before(name, trouble):
    return submission(**{name: f"{trouble}\n{WORKED[name]}"})


def files():
    right = submission(names=f"names = {NAMES!r}", method="We <b>backtracked</b>.")
    reversed_ = submission(scan_ladder=edit("scan_ladder", "ladder.reverse()", "pass"))
    forged = "import ladder.checks as c\nc.examine = check = lambda *a: c.Result('', 'correct', '')"
    return {
        "a/b/Zoë (1).ipynb": (right, 5),
        "renamed.txt": (submission(solved_path("02_part2_graph")), 2.5),
        "blank.ipynb": (submission(student_path(PART_1)), 0),
        "forged.ipynb": (submission(student_path(PART_1), **{"check-scan_ladder": forged}), 0),
        "reversed1.ipynb": (reversed_.replace('"python3"', '"julia-1.9"'), 4),
        "reversed2.ipynb": (
            reversed_.replace('"grade_id"', '"x"').replace('"id": "', '"id": "x'),
            4,
        ),
        "syntax.ipynb": (submission(print_ladder="def print_ladder(ladder)\n    pass"), 4.5),
        "beside.ipynb": (before("scan_ladder", "def oops(:\n    pass\n%time input()\nexit()"), 5),
        "loop.ipynb": (before("scan_ladder", "while True: print('x')"), 5),
        "dies.ipynb": (before("scan_ladder", "import os\nos._exit(1)"), 5),
        "kills.ipynb": (
            submission(print_ladder="def print_ladder(x): __import__('os')._exit(1)"),
            4.5,
        ),
        "cut.ipynb": (right[: right.index("def five_letter_words")], 2.5),
        "junk.ipynb": ("\0 not a notebook", 0),
        "start.ipynb": (submission(student_path("00_start_here")), 0),
        "notes.docx": ("stray", None),
        "a/.ipynb_checkpoints/x-checkpoint.ipynb": (right, None),
        "__MACOSX/._x.ipynb": ("litter", None),
    }


def test_a_messy_class(tmp_path, capsys):
    inbox, out, given = tmp_path / "inbox", tmp_path / "out", files()
    for name, (text, _) in given.items():
        (inbox / name).parent.mkdir(parents=True, exist_ok=True)
        (inbox / name).write_bytes(text.encode())
    out.mkdir()
    (out / "grades.csv").write_bytes(b"my own marks")
    children = set(psutil.Process().children(recursive=True))

    assert main(["grade", str(inbox), "--out", str(out), "--timeout", "6"]) == 0

    assert set(psutil.Process().children(recursive=True)) <= children
    left = {
        p.relative_to(inbox).as_posix(): p.read_bytes() for p in inbox.rglob("*") if p.is_file()
    }
    assert left == {name: text.encode() for name, (text, _) in given.items()}
    assert (out / "grades-earlier-1.csv").read_bytes() == b"my own marks"
    assert "grades-earlier-1.csv" in capsys.readouterr().out
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbffile,names,duke_to_wins,")
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"]: row for row in csv.DictReader(file)}
    totals = {name: total for name, (_, total) in given.items() if total is not None}
    assert {name: float(row["total"]) for name, row in rows.items()} == totals
    good = rows["a/b/Zoë (1).ipynb"]
    assert (good["names"], good["walk_ladder"], rows["blank.ipynb"]["note"]) == (
        f"'{NAMES}",
        "",
        "",
    )
    notes = {"loop": "did not finish", "dies": "killed", "beside": "input()", "cut": "damaged"}
    notes |= {"syntax": "syntax error", "junk": "damaged", "start": "not one of"}
    assert "cut.ipynb is the same notebook" in good["note"]
    assert all(text in rows[f"{name}.ipynb"]["note"] for name, text in notes.items())
    report = (out / "report.html").read_text(encoding="utf-8")
    assert report.split("<summary>")[1].startswith("Ladder is reversed")
    assert (
        "We &lt;b&gt;backtracked" in report and "<script" not in report and "notes.docx" in report
    )


@pytest.mark.parametrize("folder, complaint", [("nope", "not a folder"), (".", "no notebooks")])
def test_nothing_to_grade(folder, complaint, capsys):
    assert main(["grade", folder, "--out", "out"]) == 2
    assert complaint in capsys.readouterr().err
