"""From verdicts and scores to each student's marks and total."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ladder.classroom.grading.attempts import (
    copies_of,
    is_script,
    lateness,
    replaces,
    seems_later,
    sent_as,
    standing,
)
from ladder.classroom.grading.scores import Scores, Slot
from ladder.classroom.grading.students import Student
from ladder.classroom.grading.submissions import Submission, Verdict, questions_in
from ladder.course.folder import bundled_course
from ladder.course.notebook import Notebook, Task, Written
from ladder.support.errors import listed
from ladder.support.files import inert

# Each rule of --credit, as students are told it.
RULES = {
    "all": "An exercise earns its points when it passes its check.",
    "partial": "An exercise earns its points when it passes its check. Otherwise a function earns "
    "half its points times the share of the test calls that it gets right.",
    "attempt": "An exercise earns its points for an honest attempt, right or not: a function of "
    "your own that Python can read and that uses its parameters, or any other answer filled in.",
}
HELPERS = "Each is checked with right helpers in place of any faulty ones, so a slip costs once."
OWN_COLUMNS = ("id", "student", "late", "total", "unscored", "files", "note")


def earned(verdict: Verdict, points: float, credit: str) -> float | None:
    """The points that an exercise earns, or None if it needs a look."""
    result = verdict.result
    if result or (credit == "attempt" and verdict.honest):
        return points
    if verdict.doubt:
        return None
    if credit == "partial" and verdict.honest and result is not None and result.calls:
        return round(points / 2 * result.calls_passed / result.calls, 2)
    return 0


class Item(NamedTuple):
    """An exercise or a written question that has points."""

    column: str
    notebook: Notebook
    question: Task | Written

    @property
    def title(self) -> str:
        return self.question.title if isinstance(self.question, Written) else self.question.name


def items_of(notebooks: list[Notebook]) -> list[Item]:
    asked = [(notebook, question) for notebook in notebooks for question in questions_in(notebook)]
    labels = [label_of(question) for _, question in asked]
    uses = Counter([*OWN_COLUMNS, *labels])
    return [
        Item(label if uses[label] == 1 else f"{notebook.name}/{label}", notebook, question)
        for label, (notebook, question) in zip(labels, asked)
    ]


def label_of(question: Task | Written) -> str:
    """Our written questions have short names. An added one's name is only its cell's id."""
    ours = [each.name for book in bundled_course().notebooks.values() for each in book.written]
    if isinstance(question, Written) and question.name not in ours:
        return str(inert(question.title))
    return question.name


@dataclass
class Mark:
    item: Item
    file: Submission
    slot: Slot
    automatic: float | None
    verdict: Verdict | None = None  # A written answer has none.
    given: float | None = None
    comment: str = ""
    outdated: str = ""  # What was given for an earlier answer.

    @property
    def points(self) -> float | None:
        return self.automatic if self.given is None else self.given

    @property
    def most(self) -> float:
        """What the answer may earn, once it has been looked at."""
        if self.automatic is not None:
            return self.automatic
        return self.item.question.points if self.verdict or self.slot.answer else 0


@dataclass
class Record:
    """All of one student's marks."""

    student: Student
    files: dict[str, Submission] = field(default_factory=dict)  # Those that count, by notebook.
    marks: list[Mark] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # Why there can be no total without a look.
    unread: list[Submission] = field(default_factory=list)  # What may hold a missing notebook.
    notes: list[str] = field(default_factory=list)
    given: float | None = None
    comment: str = ""

    @property
    def slot(self) -> Slot:
        """Where the instructor's own total is kept. It holds only for the work that they saw."""
        files = [*self.student.own, *self.student.shared]
        keys = [f"{self.student.key}: total"]
        keys += [f"{file.file} {self.student.name}: total" for file in files[:1]]
        seen = {file.digest for file in [*self.student.own, *self.files.values()]}
        return Slot(keys, " ".join(sorted(seen)))

    @property
    def subtotal(self) -> float:
        return round(sum(mark.points or 0 for mark in self.marks), 4)

    @property
    def is_held(self) -> bool:
        """Would the sum count as 0 something that could not be marked?"""
        is_undecided = any(mark.verdict and mark.points is None for mark in self.marks)
        return bool(self.doubts) or is_undecided or not self.marks

    @property
    def total(self) -> float | None:
        return self.subtotal if self.given is None and not self.is_held else self.given

    @property
    def unscored(self) -> int:
        return sum(mark.points is None for mark in self.marks if not mark.verdict)

    @property
    def late(self) -> bool:
        files = self.files.values() or self.student.own
        is_late_in_gradebook = self.student.entry is not None and self.student.entry.late
        return is_late_in_gradebook or any(file.sender and file.sender.late for file in files)

    @property
    def needs_a_look(self) -> bool:
        return self.given is None and any("Needs a look" in note for note in self.notes)


class Assignment(NamedTuple):
    """What counts, and by which rule."""

    notebooks: list[Notebook]
    items: list[Item]
    credit: str
    scores: Scores

    @property
    def possible(self) -> float:
        return sum(item.question.points for item in self.items)

    def record_of(self, student: Student) -> Record:
        record = Record(student, notes=list(student.notes))
        for notebook in self.notebooks:
            self.choose_file(record, notebook)
        for item in self.items:
            if file := record.files.get(item.notebook.name):
                record.marks.append(self.mark_of(item, file))
        note_files(record, self.notebooks)
        for mark in record.marks:
            if mark.verdict and mark.points is None:
                record.notes.append(f"Needs a look: {mark.item.title} {mark.verdict.doubt}.")
            if mark.outdated:
                record.notes.append(f"Needs a look: {mark.item.title}: {mark.outdated}")
        score = self.scores.get(record.slot)
        if score.answer == record.slot.digest:
            record.given, record.comment = score.points, score.comment
        elif score.points is not None:
            record.doubts.append(f"the work has changed since you set the total {score.points:g}")
        record.notes[:0] = [f"Needs a look: {doubt}." for doubt in record.doubts]
        return record

    def mark_of(self, item: Item, file: Submission) -> Mark:
        question = item.question
        holders = [" ".join(file.sender[:3]) if file.sender else file.file, file.owner]
        keys = [f"{holder}: {item.notebook.name}/{question.name}" for holder in holders]
        if isinstance(question, Written):
            answer = file.written.get((item.notebook.name, question.name))
            mark = Mark(item, file, Slot(keys, answer or ""), 0 if answer == "" else None)
        else:
            verdict = file.verdicts[question.name]
            points = earned(verdict, question.points, self.credit)
            mark = Mark(item, file, Slot(keys, verdict.source), points, verdict)
        score = self.scores.get(mark.slot)
        if score.answer == mark.slot.digest:
            mark.given, mark.comment = score.points, score.comment
        elif score.points is not None:
            mark.outdated = f"the answer has changed since you gave it {score.points:g}."
        return mark

    def choose_file(self, record: Record, notebook: Notebook) -> None:
        """The latest of a student's own work counts, or else that of a group which names them."""
        own = copies_of(notebook, record.student.own)
        shared = copies_of(notebook, record.student.shared)
        if not own and not shared:
            return
        # When their own copy names the same group, what any member hands in is theirs too.
        from_partners = [file for file in shared if own and file.group == own[0].group]
        theirs = copies_of(notebook, own + from_partners) if from_partners else own
        chosen = max(theirs[:1] + shared[:1], key=lambda file: standing(file)[:2])
        if chosen not in theirs and any(file.group != chosen.group for file in shared):
            record.doubts.append(f"more than one group names them in {notebook.name}")
        record.files[notebook.name] = chosen
        for file in own + shared:
            if file is chosen or (file.is_blank and not chosen.is_blank):
                continue
            kind = "our solved copy" if file.is_our_copy else "another copy"
            note = f"{file.file} is {kind}, and does not count."
            if file.is_our_copy:
                if file in own and lateness(file) > lateness(chosen):
                    note = f"Needs a look: {note} It is newer than the file that does."
            elif self.is_in_dispute(chosen, file, notebook):
                note = f"Needs a look: {note} It may be the one that was meant, and marks differ."
            record.notes.append(note)

    def is_in_dispute(self, chosen: Submission, other: Submission, notebook: Notebook) -> bool:
        """Would the other copy get other marks, with nothing to show that it was given up?"""
        if replaces(chosen, other):
            return False
        items = [item for item in self.items if item.notebook.name == notebook.name]
        pairs = [(self.mark_of(item, chosen), self.mark_of(item, other)) for item in items]
        if any(mark.most < rival.most for mark, rival in pairs):
            return True
        if is_script(other) or (chosen.group == other.group and seems_later(chosen, other)):
            return False
        return any(
            mark.most != rival.most or (not mark.verdict and mark.slot.digest != rival.slot.digest)
            for mark, rival in pairs
        )


def note_files(record: Record, notebooks: list[Notebook]) -> None:
    """Say what is missing, and what could not be read."""
    own, counted = record.student.own, list(dict.fromkeys(record.files.values()))
    for file in dict.fromkeys(own + counted):
        replaced = any(
            sent_as(other) == sent_as(file) and lateness(other) > lateness(file)
            for other in counted
        )
        if file.problem and not replaced:
            record.doubts.append(f"{file.file} {file.problem}")
        elif file.is_stray and not counted:
            record.notes.append(f"{file.file} is not a notebook.")
    for file in counted:
        record.notes += [note for note in file.notes if not note.startswith("Needs a look")]
        record.notes += [f"Needs a look: {file.file} {flag}." for flag in file.flags]
    if counted:
        missing = [notebook.name for notebook in notebooks if notebook.name not in record.files]
        record.notes += [f"No {name} was found." for name in missing]
        if lacking := missing + [name for name, file in record.files.items() if file.is_blank]:
            record.unread = unread_among(own)
            record.doubts += [
                f"{file.file} is not a notebook, and may be their {listed(lacking, 'or')}"
                for file in record.unread[:5]
            ]
    elif not own:
        record.notes.append("Nothing was handed in.")
    elif not record.doubts:
        record.unread = unread_among(own)
        record.doubts.append("none of their files is one of this assignment's notebooks")


def unread_among(files: list[Submission]) -> list[Submission]:
    """What may be work in a form that cannot be marked. A worked notebook's printout is not."""
    worked = [sent_as(file) for file in files if not file.is_blank]
    return [file for file in files if file.is_unread_work and sent_as(file) not in worked]
