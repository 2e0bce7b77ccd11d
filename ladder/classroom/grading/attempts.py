"""Which of several copies of a notebook counts, and how sure that choice is."""

import re
from pathlib import PurePosixPath

from ladder.classroom.grading.senders import copy_numbers, first_name_of
from ladder.classroom.grading.submissions import Submission
from ladder.course.notebook import Notebook

SAME_TIME = 60  # seconds. Files that are copied or unpacked together get times this close.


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
    """The student's own work stands highest, then the latest, and then the best."""
    passed = sum(bool(verdict.result) for verdict in file.verdicts.values())
    kind = not file.is_our_copy, not file.is_blank, not is_script(file)
    return *kind, *lateness(file), passed, file.file


def is_script(file: Submission) -> bool:
    return file.file.lower().endswith(".py")


def lateness(file: Submission) -> tuple[int, list[int], float]:
    return upload_of(file), copy_numbers(file.file), file.time


def upload_of(file: Submission) -> int:
    return file.sender.attachment if file.sender else 0


def replaces(file: Submission, other: Submission) -> bool:
    """Did one sender hand it in after the other, by its upload number or a number in its name?"""
    if file.owner != other.owner or lateness(file)[:2] <= lateness(other)[:2]:
        return False
    return upload_of(file) > upload_of(other) or sent_as(file) == sent_as(other)


def seems_later(file: Submission, other: Submission) -> bool:
    if upload_of(file) != upload_of(other):
        return upload_of(file) > upload_of(other)
    return file.time > other.time + SAME_TIME


def sent_as(file: Submission) -> str:
    """The student's own name for a file, without the number of the copy."""
    return first_name_of(file.sender.rest if file.sender else file.file)
