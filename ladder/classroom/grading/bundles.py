"""Split a plain folder, which has no IDs, into what each person or group handed in."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import combinations
from pathlib import PurePosixPath
from typing import NamedTuple

from ladder.classroom.grading.names import share_a_person, words_of
from ladder.classroom.grading.senders import first_name_of
from ladder.classroom.grading.submissions import Submission

COURSE_FOLDERS = {"notebooks", "exercises", "solutions"}
# What is said of a copy or of a part, and so does not tell whose it is.
OF_A_COPY = (
    r"(copy|copie|copia|cópia|kopie|kopia) (of|de|di|von|van)|(v|p|rev)\d\d?"
    r"|(copy|copie|copia|cópia|kopie|kopia|final|draft|version|attempt|try|backup|bak|old|new"
    r"|latest|fixed|revised|updated|corrected|original|untitled|checkpoint|part)([ _]?\d\d?)?"
    r"|ladder-work|handout"
)
# Between two different notebooks, a name such as hw2 or 2 tells only which part each is.
OF_A_PART = re.compile(
    r"(?i)^\d$|(?<![a-z])(hw|homework|lab|assignment|exercise|week|day|teil|parte|partie)"
    r"[ _-]?\d\d?(?!\d)"
)
MAY_BE_SEVERAL = "{} may hold the work of more than one student"


class Bundle(NamedTuple):
    """What one person or group handed in."""

    label: str
    files: list[Submission]
    doubt: str = ""  # Why it may be more than one hand-in, or only a part of one.


class Owners(IntEnum):
    """What is known of who handed in two files."""

    SAME = 0
    UNSURE = 1
    DIFFERENT = 2


class Splitter(NamedTuple):
    notebooks: tuple[str, ...]  # The names of the course's notebooks.
    title: str  # The download's own name.
    is_listed: Callable[[str], bool]  # Is this the name or the ID of one student of the class?
    paths: set[str]  # Each file's path, without its suffix.

    def bundles(self, files: list[Submission], depth: int = 0) -> Iterator[Bundle]:
        folders: dict[str, list[Submission]] = {}
        loose: list[Submission] = []
        for file in filter(could_be_work, files):
            if len(parts := folders_of(file)) > depth:
                folders.setdefault(without_zip("/".join(parts[: depth + 1])), []).append(file)
            else:
                loose.append(file)
        folders = {name: inside for name, inside in folders.items() if any(map(is_hand_in, inside))}
        # A folder that holds everything may be a whole class.
        is_alone = len(folders) == 1 and all(file.is_stray for file in loose)
        owners = {name: self.owners_in(name, inside, is_alone) for name, inside in folders.items()}
        are_sections = all(found == Owners.DIFFERENT for found in owners.values()) and (
            is_alone or any(most_copies(inside) > 1 for inside in folders.values())
        )
        for name, inside in folders.items():
            if owners[name] == Owners.SAME:
                yield Bundle(name, inside)
            elif owners[name] == Owners.UNSURE:
                yield Bundle(name, inside, MAY_BE_SEVERAL.format(name))
            else:
                doubt = ""
                if not are_sections and not name_different_people(inside):
                    doubt = f"{name} is taken for several students, but may be one student's folder"
                for bundle in self.bundles(inside, depth + 1):
                    yield bundle._replace(doubt=bundle.doubt or doubt)
        yield from self.loose_bundles(loose)

    def loose_bundles(self, files: list[Submission]) -> Iterator[Bundle]:
        read = [file for file in files if not file.is_stray]
        labels = Counter(map(self.label_of, read))
        owners = self.owners_in("", read, True) if set(labels) == {""} else Owners.DIFFERENT
        if owners != Owners.DIFFERENT:
            name = "/".join(folders_of(read[0])) or self.title
            yield Bundle(name, files, MAY_BE_SEVERAL.format(name) if owners else "")
            return
        for file in filter(is_hand_in, files):
            label, stem = self.label_of(file), PurePosixPath(file.file).stem
            is_someone_s = label and (label != stem or label in labels or self.is_listed(label))
            if not file.is_stray or is_someone_s:
                alike = [other for other in read if labels[label] > 2 and are_copies(file, other)]
                doubt = MAY_BE_SEVERAL.format(f"the copies of {stem}") if is_crowd(alike) else ""
                yield Bundle(label or stem, [file], doubt)

    def owners_in(self, folder: str, files: list[Submission], may_be_a_class: bool) -> Owners:
        ours = [file for file in files if file.is_in_solutions and file.is_our_copy]
        theirs = [file for file in files if is_hand_in(file) and file not in ours]
        if len({label for file in theirs if self.is_listed(label := self.label_of(file))}) > 1:
            return Owners.DIFFERENT
        if self.is_listed(PurePosixPath(folder).name) and not name_different_people(theirs):
            return Owners.SAME
        found = Owners.UNSURE if may_be_a_class and is_crowd(theirs) else Owners.SAME
        for one, other in combinations(theirs, 2):
            found = max(found, self.owners_of(one, other, may_be_a_class))
            if found == Owners.DIFFERENT:
                may_be_spares = not may_be_a_class and self.has_unsigned_work(theirs)
                return Owners.UNSURE if may_be_spares else found
        return found

    def has_unsigned_work(self, files: list[Submission]) -> bool:
        """Those who share a folder sign their files. Beside a plain part1, part1_x is a spare."""
        if len({tuple(folders_of(file)) for file in files}) > 1 or name_different_people(files):
            return False
        return any(not self.label_of(file) and not self.is_left_over(file) for file in files)

    def owners_of(self, one: Submission, other: Submission, may_be_a_class: bool) -> Owners:
        """Go by the names in two files of one folder, or else by what their paths say."""
        are_named, are_rivals = bool(one.names and other.names), share_a_notebook(one, other)
        if are_named and not share_a_person(one.names, other.names):
            return Owners.DIFFERENT
        if are_copies(one, other) or (are_named and not are_rivals):
            return Owners.SAME
        *folders, name = self.trail_of(one, are_rivals)
        *other_folders, other_name = self.trail_of(other, are_rivals)
        if any(a != b for a, b in zip(folders, other_folders)):
            return Owners.DIFFERENT
        if self.is_left_over(one) or self.is_left_over(other):
            return Owners.SAME
        if (folders, name) == (other_folders, other_name) or (are_named and not may_be_a_class):
            return Owners.SAME
        is_longer_name = set(name) <= set(other_name) or set(other_name) <= set(name)
        if are_rivals:
            return Owners.UNSURE if is_longer_name and not may_be_a_class else Owners.DIFFERENT
        has_a_folder_each = PurePosixPath(one.file).parent != PurePosixPath(other.file).parent
        are_parts = folders == other_folders and (is_longer_name or has_a_folder_each)
        return Owners.SAME if are_parts else Owners.UNSURE

    def trail_of(self, file: Submission, keep_part_numbers: bool) -> list[list[str]]:
        """The words that may tell whose a file is: those of each folder, and last its own."""
        names = [*map(without_zip, folders_of(file)), self.name_of(file)]
        if not keep_part_numbers:
            names = [OF_A_PART.sub("", name) for name in names]
        *folders, own = (words_of(label_in(name, self.notebooks)) for name in names)
        repeated = [word for folder in folders for word in [*folder, "".join(folder)]]
        return [*filter(None, folders), [word for word in own if word not in repeated]]

    def label_of(self, file: Submission) -> str:
        return label_in(self.name_of(file), self.notebooks)

    def name_of(self, file: Submission) -> str:
        """A file's name without its number as a copy. The number of student-2 is no such one."""
        folder, slash, name = file.file.rpartition("/")
        first = first_name_of(name)
        if folder + slash + first in self.paths or not label_in(first, self.notebooks):
            return first
        return name.rpartition(".")[0] or name

    def is_left_over(self, file: Submission) -> bool:
        """Is it only a printout, or a copy of ours, that lies beside the student's work?"""
        is_untouched = bool(file.notebooks) and file.is_blank and not file.names
        return file.is_stray or ((is_untouched or file.is_our_copy) and not self.label_of(file))

    def belong_together(self, one: Submission, other: Submission, has_their_name: bool) -> bool:
        """Are files of two bundles one student's attempts or parts? If not, it is a namesake."""
        if one.names and other.names and not has_their_name:
            return False
        are_rivals = share_a_notebook(one, other)
        has_one_label = self.label_of(one) == self.label_of(other) != ""
        are_beside = folders_of(one) == folders_of(other)
        if has_one_label or not are_beside:
            trail = self.trail_of(one, are_rivals)
            if any(trail) and trail == self.trail_of(other, are_rivals):
                return True
        if has_their_name and not are_rivals:
            return are_beside or (has_one_label and bool(one.names))
        return are_copies(one, other)


@lru_cache(maxsize=10_000)
def label_in(name: str, notebooks: tuple[str, ...]) -> str:
    """What is left of a name without the course's words, and those that mark a copy.

    >>> label_in("Copy of ann_part1_array v2", ("01_part1_array",))
    'ann'
    """
    parts = [part for notebook in notebooks for part in notebook.split("_") if not part.isdigit()]
    ours = "|".join(map(re.escape, sorted([*notebooks, *parts], key=len, reverse=True)))
    pattern = rf"(?i)(?<![^\W\d_])({OF_A_COPY}|{ours})(?![^\W\d_])(?!(?<=\d)\d)"
    return re.sub(pattern, "", name).strip(" _-.()")


def could_be_work(file: Submission) -> bool:
    return not file.is_stray or file.is_unread_work


def is_hand_in(file: Submission) -> bool:
    """A notebook or a document stands for a student. A picture or a note alone does not."""
    return not file.is_stray or file.is_document


def name_different_people(files: list[Submission]) -> bool:
    groups = {file.names for file in files} - {""}
    return not all(share_a_person(one, other) for one, other in combinations(groups, 2))


def most_copies(files: list[Submission]) -> int:
    copies = Counter(notebook.name for file in files for notebook in file.notebooks)
    return max(copies.values(), default=0)


def is_crowd(files: list[Submission]) -> bool:
    """A browser numbers a whole class's files as it does one student's attempts."""
    return most_copies([file for file in files if not file.names and not file.is_blank]) > 2


def without_zip(name: str) -> str:
    return re.sub(r"(?i)\.zip$", "", name)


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
