"""grades.csv has a row for each file, and students.csv has one for each student."""

from ladder.classroom.grading.marks import Assignment, Record, earned
from ladder.classroom.grading.submissions import Submission, graded_notebooks
from ladder.course.folder import Course
from ladder.support.files import csv_bytes

# Programs read grades.csv by position, so these keep their places. Others come after `note`.
FIRST_COLUMNS = """
    duke_to_wins army_to_navy blue_to_pink one_letter_apart five_letter_words find_neighbors
    scan_ladder print_ladder all_pairs_graph build_graph walk_ladder morph parse_puzzle
    morph_program both_ends_ladder count_ladders farthest_word
""".split()


def figure(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def grades_csv(submissions: list[Submission], course: Course, credit: str) -> bytes:
    tasks = [task.name for each in graded_notebooks(course) for task in each.tasks if task.points]
    marked = {name for submission in submissions for name in submission.verdicts}
    first = [name for name in FIRST_COLUMNS if name in tasks]
    later = [name for name in dict.fromkeys(tasks) if name in marked and name not in first]
    rows = (file_row(submission, credit) for submission in submissions if not submission.is_stray)
    return csv_bytes(rows, ["file", "names", *first, "total", "note", *later])


def file_row(submission: Submission, credit: str) -> dict[str, object]:
    tasks = [task for notebook in submission.notebooks for task in notebook.tasks if task.points]
    points = {t.name: earned(submission.verdicts[t.name], t.points, credit) for t in tasks}
    is_unread = submission.problem and not submission.notebooks
    return {
        **{name: figure(value) for name, value in points.items()},
        "file": submission.file,
        "names": submission.names,
        "total": "" if is_unread else figure(sum(value or 0 for value in points.values())),
        "note": " ".join(submission.notes)[:1000],
    }


def students_csv(records: list[Record], assignment: Assignment) -> bytes:
    items = [item.column for item in assignment.items]
    columns = ["id", "student", "late", *items, "total", "unscored", "files", "note"]
    return csv_bytes(map(student_row, records), columns)


def student_row(record: Record) -> dict[str, object]:
    notes = ["You set this total.", *record.notes] if record.given is not None else record.notes
    return {
        "id": record.student.id,
        "student": record.student.name,
        "late": "yes" if record.late else "",
        **{mark.item.column: figure(mark.points) for mark in record.marks},
        "total": figure(record.total),
        "unscored": record.unscored,
        "files": " | ".join(dict.fromkeys(file.file for file in record.files.values())),
        "note": " ".join(dict.fromkeys(notes))[:2000],
    }
