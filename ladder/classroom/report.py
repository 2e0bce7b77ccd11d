"""report.html: the class's commonest mistakes, then each group's feedback and written answers."""

from collections import Counter
from html import escape

from ladder.checks import Result, display
from ladder.checks.calls import questions_of
from ladder.checks.general import HELPER
from ladder.classroom.page import page
from ladder.classroom.submissions import Submission
from ladder.course import NOTEBOOKS, written_questions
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


def report_html(submissions: list[Submission], strays: list[str]) -> str:
    body = f"<h1>The commonest mistakes of this class</h1>{mistakes_chart(submissions)}"
    body += f"<h2>How many passed each exercise</h2>{passes_chart(submissions)}"
    body += "".join(map(group_section, submissions))
    if strays:
        items = "".join(f"<li>{escape(name)}</li>" for name in strays)
        body += f"<section><h2>Files that are not notebooks</h2><ul>{items}</ul></section>"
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
        failed = [result for result in submission.results.values() if result.status in UNNAMED]
        failed = [result for result in failed if result.mistake != HELPER.title]  # Only knock-ons.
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
        example = display.result_html(examples[title][0], in_notebook=False)
        rows.append(bar(f"<details>{label}{example}</details>", count, max(counts.values())))
    more = f" {len(counts) - SHOWN} rarer ones are in the feedback below." * (len(counts) > SHOWN)
    intro = (
        f"In how many of the {plural(len(submissions), 'notebook')} each was found. Click one for"
        " an example."
    )
    return f'<p>{intro}{more}</p><table class="mistakes">{"".join(rows)}</table>'


def passes_chart(submissions: list[Submission]) -> str:
    rows = []
    for question in (question for notebook in NOTEBOOKS for question in questions_of(notebook)):
        if results := [s.results[question.name] for s in submissions if question.name in s.results]:
            passed = sum(result.passed for result in results)
            rows.append(bar(escape(question.name), passed, len(results), f" of {len(results)}"))
    return f'<table class="passed">{"".join(rows)}</table>'


def group_section(submission: Submission) -> str:
    parts = [f"<h2>{escape(submission.names or 'No names given')}</h2>"]
    possible = sum(q.points for q in submission.questions)
    score = f": {sum(submission.points.values()):g} of {possible:g} checked points" * bool(possible)
    parts.append(f'<p class="file">{escape(submission.file)}{score}</p>')
    parts += [f"<p><b>Note.</b> {escape(note)}</p>" for note in submission.notes[:20]]
    for status, label in ("correct", "✓ Correct"), ("unattempted", "○ Not attempted"):
        if names := [
            name for name, result in submission.results.items() if result.status == status
        ]:
            parts.append(f"<p><b>{label}:</b> {escape(', '.join(names))}</p>")
    failed = [result for result in submission.results.values() if result.status in UNNAMED]
    parts += [display.result_html(result, in_notebook=False) for result in failed]
    for question in (q for notebook in submission.notebooks for q in written_questions(notebook)):
        parts.append(
            f"<b>{escape(question.title)}</b> <small>yours to score, out of"
            f" {question.points:g}</small>"
        )
        answer = submission.written[question.title] or "(no answer)"
        parts.append(f"<blockquote>{escape(answer)}</blockquote>")
    return f"<section>{''.join(parts)}</section>"
