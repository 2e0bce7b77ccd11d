"""`ladder autograder`: write a Gradescope autograder that marks as `ladder grade` does."""

import argparse
from pathlib import Path

from ladder.classroom.grading.gradescope import write_autograder
from ladder.commands.grade import add_marking_arguments


def add_arguments(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("zip", type=Path, metavar="ZIP", help="the file to write")
    add_marking_arguments(sub)


def run(arguments: argparse.Namespace) -> int:
    marking = {name: getattr(arguments, name) for name in ("notebooks", "credit", "timeout")}
    write_autograder(arguments.zip, arguments.course, marking)
    return 0
