"""What a file's name says about who sent it, and when."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from ladder.classroom.grading.downloads import MAX_NESTING

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?")
ATTACHMENT = r"_(?:(?P<attachment>[1-9]\d*)_|(?=(?:text|link)\.html$))"
ANONYMOUS = re.compile(rf"(?:LATE_)?(?P<name>anon)_(?:LATE_)?(?P<id>\w+?)(?:_LATE)?{ATTACHMENT}")
CANVAS = re.compile(rf"(?P<name>.*?)_(?:(?:LATE|late)_)?(?P<id>[1-9]\d*){ATTACHMENT}")
# What course sites, browsers and Jupyter add to the name of a second copy.
COPY = re.compile(r"(?:-earlier-\d+|-Copy\d+|-(?P<dash>\d{1,2})| ?\((?P<brackets>\d+)\))$")


class Sender(NamedTuple):
    site: str  # "Canvas" or "Moodle".
    id: str
    name: str
    late: bool
    attachment: int  # Canvas numbers its uploads in order of time.
    prefix: str  # How the name of a file must begin for the site to give it back to this student.
    rest: str  # The student's own name for the file.


def sender_of(path: str) -> Sender | None:
    """Who sent a file, if Canvas or Moodle named it, its folder or its archive."""
    parts = path.split("/")
    for index, part in enumerate(parts):
        after = "/".join(parts[index:])
        if found := MOODLE.match(part):
            prefix = moodle_prefix(found["name"], found["id"])
            rest = after[found.end() :].lstrip("/")
            return Sender("Moodle", found["id"], found["name"], False, 0, prefix, rest)
        # Canvas makes no folders, so a folder's name that looks like one of its own is chance.
        is_file = index == len(parts) - 1 or part.lower().endswith(".zip")
        if is_file and (found := ANONYMOUS.match(part) or CANVAS.match(part)):
            late = bool(re.search("(^|_)(LATE|late)_", found[0]))
            attachment = int(found["attachment"] or 0)
            prefix, rest = found[0] if attachment else "", after[found.end() :]
            return Sender("Canvas", found["id"], found["name"], late, attachment, prefix, rest)
    return None


def moodle_prefix(name: str, participant: str) -> str:
    """Moodle splits a name at its underscores to find the participant, so it may have no more."""
    return f"{name.replace('_', ' ')}_{participant}_assignsubmission_file_"


@lru_cache(maxsize=10_000)
def first_name_of(path: str) -> str:
    """A file's name before it was numbered as a copy.

    >>> first_name_of("ann/part1 (2).ipynb"), first_name_of("part1-1.ipynb")
    ('part1', 'part1')
    """
    return COPY.sub("", PurePosixPath(path).stem)


def copy_numbers(path: str) -> list[int]:
    """Which copy a file is, and the archives around it. A later one has larger numbers."""
    numbers = []
    for part in path.split("/"):
        found = COPY.search(PurePosixPath(part).stem)
        if found and found[0].startswith("-earlier"):
            numbers.append(-1)
        elif part.lower().endswith(".zip") or path.endswith(part):
            numbers.append(int(found["dash"] or found["brackets"] or 0) if found else 0)
    return numbers + [0] * (MAX_NESTING + 1 - len(numbers))  # Being in a zip makes no file later.
