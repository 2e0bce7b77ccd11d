"""Work out whose each file is, and who is in each group."""

from dataclasses import dataclass, field
from itertools import permutations, product
from pathlib import PurePosixPath

from ladder.classroom.grading.bundles import Bundle, Splitter
from ladder.classroom.grading.gradebook import Entry, Gradebook
from ladder.classroom.grading.names import split_names, words_of
from ladder.classroom.grading.senders import Sender
from ladder.classroom.grading.submissions import Submission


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


class Roll:
    """Everyone who is in the gradebook, sent a file, or is named in one."""

    def __init__(
        self, files: list[Submission], gradebook: Gradebook | None, notebooks: list[str], title: str
    ) -> None:
        self.gradebook = gradebook
        paths = {file.file.rpartition(".")[0] for file in files}
        self.splitter = Splitter(
            tuple(notebooks), title, lambda text: bool(self.listed_as(text)), paths
        )
        entries = {entry.id: entry for entry in gradebook.entries} if gradebook else {}
        self.students = [Student(entry.id, entry.name, entry) for entry in entries.values()]
        self.unmatched: list[tuple[str, str, str]] = []  # A name, its file, and the reason.
        for file in files:
            if file.sender:
                self.add_sent(file, file.sender)
        for bundle in self.splitter.bundles([file for file in files if not file.sender]):
            self.add_plain(bundle)
        for student in list(self.students):
            for file in student.own:
                file.owner = file.owner or student.key
                file.group.add(student.key)
                self.share(file, student)
        for student in self.students:
            if gradebook and not student.entry:
                student.notes.append("Needs a look: not found in the gradebook.")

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

    def listed_as(self, text: str) -> Student | None:
        """The one student of the gradebook or the course site who is called so."""
        found = [s for s in self.students if (s.entry or s.sender) and s.is_called(text)]
        return found[0] if len(found) == 1 else None

    def add_plain(self, bundle: Bundle) -> None:
        label, files, doubt = bundle
        names = [name for file in files for name in split_names(file.names)]
        short = PurePosixPath(label).name
        names.sort(key=lambda name: not set(words_of(name)) & set(words_of(short)))
        name = names[0] if names else short
        listed = filter(None, map(self.listed_as, [short, *(file.names for file in files), *names]))
        owner = next(listed, None) or self.earlier_owner(name, files)
        if not owner:
            is_taken = any(student.id == label for student in self.students)
            self.students.append(owner := Student(files[0].file if is_taken else label, name))
        owner.own += files
        if doubt and not self.listed_as(short):
            owner.notes.append(f"Needs a look: {doubt}.")

    def earlier_owner(self, name: str, files: list[Submission]) -> Student | None:
        """Whose other attempt, or other part, these files are."""
        for student in self.students:
            has_their_name = words_of(student.name) == words_of(name)
            if (
                not student.entry
                and not student.sender
                and all(
                    self.splitter.belong_together(one, other, has_their_name)
                    for one, other in product(student.own, files)
                )
            ):
                return student
        return None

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
                file.group.add(found[0].key)
                continue
            reason = f"fits {len(found)} students" if found else "is nobody's whole name or ID"
            if not found and not self.gradebook:
                reason = "is not among those who handed in, and --gradebook was not given"
            if (name, file.file, reason) not in self.unmatched:
                self.unmatched.append((name, file.file, reason))
            owner.notes.append(f"Needs a look: the group member {name!r} {reason}.")
            for student in found:
                student.notes.append(f"Needs a look: {file.file} names them or a namesake.")


def doubt_senders(files: list[Submission], gradebook: Gradebook | None) -> None:
    """ann_2025_10_x and bo_2025_10_x are not from Canvas, where an ID has one name."""
    listed = {entry.id for entry in gradebook.entries} if gradebook else set()
    names: dict[str, set[str]] = {}
    sent = [(file, file.sender) for file in files if file.sender]
    for _, sender in sent:
        names.setdefault(sender.id, set()).add(sender.name)
    for file, sender in sent:
        if sender.site == "Canvas" and len(names[sender.id]) > 1 and sender.id not in listed:
            file.sender = None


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
