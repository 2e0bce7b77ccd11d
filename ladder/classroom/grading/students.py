"""Work out whose each file is, who is in each group, and which attempt counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, permutations, product
from pathlib import PurePosixPath
from unicodedata import normalize

from ladder.classroom.grading.gradebook import Entry, Gradebook
from ladder.classroom.grading.senders import Sender, copy_numbers, first_name_of
from ladder.classroom.grading.submissions import Submission
from ladder.course.notebook import Notebook

COURSE_FOLDERS = {"notebooks", "exercises", "solutions"}
Bundle = tuple[str, list[Submission]]  # What one person or group handed in, with a label.


@dataclass(eq=False)
class Student:
    id: str
    name: str
    entry: Entry | None = None
    sender: Sender | None = None
    own: list[Submission] = field(default_factory=list)
    shared: list[Submission] = field(default_factory=list)  # Others' files that name them.
    notes: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.id or self.name

    def is_called(self, text: str) -> bool:
        """Is this their whole name, in any order, or their ID or login?"""
        logins = self.entry.logins if self.entry else []
        if text.casefold() in (login.casefold() for login in [self.id, *logins] if login):
            return True
        typed, known = words_of(text), words_of(self.name)
        if len(known) == 1 and self.sender:  # Canvas runs the parts of a name together.
            return len(typed) <= 5 and known[0] in map("".join, permutations(typed))
        return bool(typed) and sorted(typed) == sorted(known)


def words_of(name: str) -> list[str]:
    """A name's parts, with no capitals, accents or apostrophes."""
    return re.findall(
        r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", normalize("NFKD", name).casefold())
    )


def split_names(text: str) -> list[str]:
    """The people of a group.

    >>> split_names("Ann Lee, Bo Ray and Cy Wu"), split_names("Lee, Ann; Ray, Bo")
    (['Ann Lee', 'Bo Ray', 'Cy Wu'], ['Lee, Ann', 'Ray, Bo'])
    """
    comma = "" if ";" in text else "|[,，、]"
    parts = re.split(rf"[;&\n]| and | \+ | / {comma}", text)
    return [part.strip(" ,") for part in parts if words_of(part)]


def people_in(submission: Submission) -> set[frozenset[str]]:
    return {frozenset(words_of(name)) for name in split_names(submission.names)}


class Roll:
    """Everyone who is in the gradebook, sent a file, or is named in one."""

    def __init__(
        self, files: list[Submission], gradebook: Gradebook | None, notebooks: list[str], title: str
    ) -> None:
        self.gradebook, self.notebooks, self.title = gradebook, notebooks, title
        entries = {entry.id: entry for entry in gradebook.entries} if gradebook else {}
        self.students = [Student(entry.id, entry.name, entry) for entry in entries.values()]
        self.unmatched: list[tuple[str, str, str]] = []  # A name, its file, and the reason.
        self.doubt_senders(files, entries)
        for file in files:
            if file.sender:
                self.add_sent(file, file.sender)
        plain = [file for file in files if not file.sender and not file.is_stray]
        for label, bundle in self.bundles(plain):
            self.add_plain(label, bundle)
        for student in list(self.students):
            for file in student.own:
                file.owner = file.owner or student.key
                self.share(file, student)
        for student in self.students:
            if gradebook and not student.entry:
                student.notes.append("Needs a look: not found in the gradebook.")

    def doubt_senders(self, files: list[Submission], entries: dict[str, Entry]) -> None:
        """ann_2025_10_x and bo_2025_10_x are not from Canvas, where an ID has one name."""
        names: dict[str, set[str]] = {}
        sent = [(file, file.sender) for file in files if file.sender]
        for _, sender in sent:
            names.setdefault(sender.id, set()).add(sender.name)
        for file, sender in sent:
            if sender.site == "Canvas" and len(names[sender.id]) > 1 and sender.id not in entries:
                file.sender = None

    def add_sent(self, file: Submission, sender: Sender) -> None:
        # Moodle names a team's folder after the team, with a number that is no participant's.
        owners = [s for s in self.students if s.entry and s.entry.group == sender.name != ""]
        if not owners and (not self.gradebook or self.gradebook.site == sender.site):
            owners = [s for s in self.students if is_sender(s, sender)]
        owners = owners or [s for s in self.students if s.sender and s.sender[:3] == sender[:3]]
        if not owners:
            self.students += (owners := [Student(sender.id, sender.name)])
        for owner in owners:
            owner.own.append(file)
            if not owner.sender or sender.attachment > owner.sender.attachment:
                owner.sender = sender

    def bundles(self, files: list[Submission], depth: int = 0) -> Iterator[Bundle]:
        """Split a plain folder into what each person or group handed in."""
        folders: dict[str, list[Submission]] = {}
        loose: list[Submission] = []
        for file in files:
            if len(parts := folders_of(file)) > depth:
                folders.setdefault("/".join(parts[: depth + 1]), []).append(file)
            else:
                loose.append(file)
        for label, inside in folders.items():
            # A folder that holds everything may be a whole class.
            if self.is_one_party(inside, may_be_a_class=len(inside) == len(files)):
                yield re.sub(r"(?i)\.zip$", "", label), inside
            else:
                yield from self.bundles(inside, depth + 1)
        if loose and not any(map(self.label_of, loose)) and self.is_one_party(loose, True):
            yield "/".join(folders_of(loose[0])) or self.title, loose
            return
        stems = {PurePosixPath(file.file).stem for file in loose}
        for file in loose:
            label = self.label_of(file) if first_name_of(file.file) in stems else ""
            yield label or PurePosixPath(file.file).stem, [file]

    def label_of(self, file: Submission) -> str:
        """What is left of a file's name without the name of the notebook."""
        label = first_name_of(file.file)
        for name in self.notebooks:
            label = label.replace(name, "").replace(name.lstrip("0123456789_") or name, "")
        return label.strip(" _-.")

    def is_one_party(self, files: list[Submission], may_be_a_class: bool) -> bool:
        """No two files are by different people, or are unrelated copies of one notebook."""
        worked = [file for file in files if not self.is_left_over(file)]
        for one, other in combinations(worked, 2):
            pairs = list(product(people_in(one), people_in(other)))
            if pairs and not any(a <= b or b <= a for a, b in pairs):
                return False
            if share_a_notebook(one, other) and not are_copies(one, other):
                are_together = all(a == b for a, b in zip(folders_of(one), folders_of(other)))
                if may_be_a_class or not pairs or not are_together:
                    return False
        return True

    def is_left_over(self, file: Submission) -> bool:
        """Is it only a copy of ours, blank or solved, that lies beside the student's work?"""
        if file.is_in_solutions:
            return file.is_our_copy
        is_untouched = bool(file.notebooks) and file.is_blank and not file.names
        return (is_untouched or file.is_our_copy) and not self.label_of(file)

    def add_plain(self, label: str, files: list[Submission]) -> None:
        names = [name for file in files for name in split_names(file.names)]
        short = PurePosixPath(label).name
        names.sort(key=lambda name: not set(words_of(name)) & set(words_of(short)))
        listed = [student for student in self.students if student.entry or student.sender]
        for text in [short, *(file.names for file in files), *names]:
            if len(found := [student for student in listed if student.is_called(text)]) == 1:
                found[0].own += files
                return
        name = names[0] if names else short
        for student in self.students:
            if student not in listed and self.is_more_from(student, name, files):
                student.own += files
                return
        if any(student.id == label for student in self.students):
            label = files[0].file
        self.students.append(Student(label, name, own=files))

    def is_more_from(self, student: Student, name: str, files: list[Submission]) -> bool:
        """Are these another attempt of theirs, or the other part? If not, it is a namesake."""
        has_their_name = words_of(student.name) == words_of(name)
        for one, other in product(student.own, files):
            if one.names and other.names and not has_their_name:
                return False
            is_other_part = not share_a_notebook(one, other) and (
                self.label_of(one) == self.label_of(other) != ""
                or (has_their_name and folders_of(one) == folders_of(other))
            )
            if not is_other_part and not are_copies(one, other):
                return False
        return True

    def share(self, file: Submission, owner: Student) -> None:
        """Give a group's file to each other member who can be matched for certain."""
        if owner.is_called(file.names):
            return
        for name in split_names(file.names):
            found = [student for student in self.students if student.is_called(name)]
            if any(file in student.own for student in found) or is_short_for(name, owner, found):
                continue
            if not found and not self.gradebook and not file.sender:
                # In a plain folder, the names in the notebooks are the only class list.
                self.students += (found := [Student("", name)])
            if len(found) == 1:
                found[0].shared.append(file)
                continue
            reason = f"fits {len(found)} students" if found else "is nobody's whole name or ID"
            if not found and not self.gradebook:
                reason = "is not among those who handed in, and --gradebook was not given"
            if (name, file.file, reason) not in self.unmatched:
                self.unmatched.append((name, file.file, reason))
            owner.notes.append(f"Needs a look: the group member {name!r} {reason}.")
            for student in found:
                student.notes.append(f"Needs a look: {file.file} names them or a namesake.")


def is_sender(student: Student, sender: Sender) -> bool:
    """In Moodle a team's number can be a participant's too, so the names must not disagree."""
    if sender.site == "Canvas" or not student.name or sender.name.startswith("Participant"):
        return student.id == sender.id
    # A spreadsheet or a zip may have garbled the accents of either.
    agree = set(words_of(student.name)) & set(words_of(sender.name)) or not sender.name.isascii()
    return student.id == sender.id and bool(agree)


def is_short_for(name: str, owner: Student, others: list[Student]) -> bool:
    """Is this only the sender's own first name? That needs no matching."""
    return not others and all(word in "".join(words_of(owner.name)) for word in words_of(name))


def folders_of(file: Submission) -> list[str]:
    return [part for part in file.file.split("/")[:-1] if part not in COURSE_FOLDERS]


def share_a_notebook(one: Submission, other: Submission) -> bool:
    if not one.notebooks or not other.notebooks:
        return bool(one.problem or other.problem) and one.sender is None and not folders_of(one)
    return bool({each.name for each in one.notebooks} & {each.name for each in other.notebooks})


def are_copies(one: Submission, other: Submission) -> bool:
    """Is one named as a later copy of the other? student-1 and student-2 are not."""
    first = first_name_of(one.file)
    if folders_of(one) != folders_of(other) or first != first_name_of(other.file):
        return False
    has_original = first in (PurePosixPath(file.file).stem for file in (one, other))
    is_course_name = any(first.endswith(notebook.name) for notebook in one.notebooks)
    return has_original or is_course_name or bool(one.names)


def copies_of(notebook: Notebook, files: list[Submission]) -> list[Submission]:
    """The copies of a notebook among one student's files. The first is the one that counts."""
    own = [file for file in files if not (file.is_our_copy and file.is_in_solutions)]
    candidates = own if any(file.notebooks for file in own) else files
    found = [file for file in candidates if notebook.name in (n.name for n in file.notebooks)]
    copies = sorted(dict.fromkeys(found), key=standing, reverse=True)
    later = [file for file in copies if file.is_our_copy and is_resubmission(file, copies[0])]
    return list(dict.fromkeys(later + copies))


def is_resubmission(file: Submission, earlier: Submission) -> bool:
    """Does its upload number or its name say so? Its time may only be when it was copied."""
    is_called_solved = re.search("(?i)solved|solution", PurePosixPath(file.file).name)
    return lateness(file)[:2] > lateness(earlier)[:2] and not is_called_solved


def standing(file: Submission) -> tuple[object, ...]:
    """The student's own work stands highest, and then the latest."""
    is_notebook = not file.file.lower().endswith(".py")
    return not file.is_our_copy, not file.is_blank, is_notebook, *lateness(file), file.file


def lateness(file: Submission) -> tuple[int, list[int], float]:
    return file.sender.attachment if file.sender else 0, copy_numbers(file.file), file.time
