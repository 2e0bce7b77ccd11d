"""report.html: the class's commonest mistakes, then each group's feedback and written answers."""

from collections import Counter
from html import escape

from ladder.checks import Result
from ladder.classroom.grading.marks import Assignment, Record
from ladder.classroom.grading.submissions import Submission
from ladder.classroom.grading.tables import file_row
from ladder.classroom.page import page
from ladder.support.errors import plural

STYLE = """
table { border-collapse: collapse; width: 100%; table-layout: fixed; }
td { padding: 3px 10px 3px 0; vertical-align: top; }
td:first-child { width: 52%; }
.bar { display: inline-block; height: 1.1em; background: #d55e00; vertical-align: middle; }
.passed .bar { background: #0072b2; }
.mistakes { font-size: 13pt; }
.mistakes .ladder-card { width: 730px; font-size: 11pt; }
small, .file { color: #555; }
summary { cursor: pointer; }
section { border-top: 1px solid #bbb; margin-top: 2em; overflow-wrap: anywhere; }
blockquote { white-space: pre-wrap; margin: 0.3em 0 1em; padding: 0.5em 1em; background: #f3f3f3; }
.ladder-card { margin: 8px 0; }
"""
UNNAMED = {
    "wrong": "Other wrong answer",
    "crashed": "Other crash",
    "too slow": "Other endless loop",
}
SHOWN = 12


def report_html(
    submissions: list[Submission], records: list[Record], assignment: Assignment
) -> str:
    counted = list(dict.fromkeys(file for record in records for file in record.files.values()))
    body = f"<h1>The commonest mistakes of this class</h1>{mistakes_chart(counted)}"
    body += f"<h2>How many passed each exercise</h2>{passes_chart(counted, assignment)}"
    looks = [
        f"{record.student.name}: {note.removeprefix('Needs a look: ')}"
        for record in records
        for note in dict.fromkeys(record.notes)
        if record.needs_a_look and note.startswith("Needs a look")
    ]
    body += listing("Needs a look", looks)
    for file in submissions:
        if not file.is_stray and not (file.notebooks and file.is_blank and file not in counted):
            body += file_section(file, file in counted, assignment)
    strays = [file.file for file in submissions if file.is_stray]
    body += listing("Files that are not notebooks, or Python files with no answer", strays)
    return page("Word ladders: class report", STYLE, body)


def bar(label: str, count: int, most: int, after: str = "") -> str:
    """One row of a chart. The label is HTML."""
    drawn = f'<span class="bar" style="width:{75 * count / most:.0f}%"></span>'
    return f"<tr><td>{label}</td><td>{drawn} {count}{after}</td></tr>"


def mistakes_chart(submissions: list[Submission]) -> str:
    """Each mistake counts once for a notebook, however many of its exercises show it."""
    counts: Counter[str] = Counter()
    examples: dict[str, list[Result]] = {}
    for submission in submissions:
        failed = [result for result in results_of(submission) if result.status in UNNAMED]
        titles = [
            result.mistake or f"{UNNAMED[result.status]} in {result.name}" for result in failed
        ]
        counts.update(dict.fromkeys(titles, 1))
        for title, result in zip(titles, failed):
            examples.setdefault(title, []).append(result)
    if not counts:
        return "<p>None: no answer that was attempted failed its check.</p>"
    rows = []
    for title, count in counts.most_common(SHOWN):
        places = ", ".join(dict.fromkeys(result.name for result in examples[title]))
        label = f"<summary>{escape(title)} <small>{escape(places)}</small></summary>"
        example = examples[title][0].html(in_notebook=False)
        rows.append(bar(f"<details>{label}{example}</details>", count, max(counts.values())))
    more = " The rarer ones are in the feedback below." if len(counts) > SHOWN else ""
    intro = (
        f"In how many of the {plural(len(submissions), 'notebook')} each was found. Click one for"
        " an example."
    )
    return f'<p>{intro}{more}</p><table class="mistakes">{"".join(rows)}</table>'


def passes_chart(submissions: list[Submission], assignment: Assignment) -> str:
    rows = []
    for item in assignment.items:
        name = item.question.name
        if verdicts := [each.verdicts[name] for each in submissions if name in each.verdicts]:
            passed = sum(bool(verdict.result) for verdict in verdicts)
            rows.append(bar(escape(name), passed, len(verdicts), f" of {len(verdicts)}"))
    return f'<table class="passed">{"".join(rows)}</table>'


def results_of(submission: Submission) -> list[Result]:
    return [each.result for each in submission.verdicts.values() if each.result is not None]


def listing(title: str, lines: list[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<section><h2>{title}</h2><ul>{items}</ul></section>" if lines else ""


def file_section(submission: Submission, counts: bool, assignment: Assignment) -> str:
    parts = [f"<h2>{escape(submission.names or 'No names given')}</h2>"]
    score = ""
    if submission.answers:
        possible = sum(task.points for each in submission.notebooks for task in each.tasks)
        total = file_row(submission, assignment.credit)["total"]
        score = f": {total} of {possible:g} checked points"
    if not counts:
        score += " (it counts for nobody)"
    parts.append(f'<p class="file">{escape(submission.file)}{score}</p>')
    parts += [f"<p><b>Note.</b> {escape(note)}</p>" for note in submission.notes[:20]]
    results = results_of(submission)
    for status, label in ("correct", "✓ Correct"), ("unattempted", "○ Not attempted"):
        if names := [result.name for result in results if result.status == status]:
            parts.append(f"<p><b>{label}:</b> {escape(', '.join(names))}</p>")
    failed = [result for result in results if result.status not in ("correct", "unattempted")]
    parts += [result.html(in_notebook=False) for result in failed]
    for notebook in submission.notebooks:
        for question in notebook.written:
            answer = submission.written.get((notebook.name, question.name)) or "(no answer)"
            parts.append(
                f"<b>{escape(question.title)}</b><blockquote>{escape(answer)}</blockquote>"
            )
    return f"<section>{''.join(parts)}</section>"
