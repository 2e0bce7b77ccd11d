"""`ladder grade`: from a course site's download to its gradebook (no sandbox)."""

import argparse
from dataclasses import fields
from pathlib import Path

from ladder.classroom.grading.batch import Options, grade
from ladder.classroom.grading.marks import RULES


def add_arguments(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add("download", type=Path, metavar="DIR_OR_ZIP", help="the submissions, as downloaded")
    add("--out", type=Path, required=True, help="folder for the marks, feedback and report")
    add("--gradebook", type=Path, metavar="CSV", help="Canvas's or Moodle's export, to fill in")
    add("--column", metavar="NAME", help="the gradebook's column, if it has several assignments")
    add("--score", action="store_true", help="score written answers and change marks in a page")
    add_marking_arguments(sub)
    add("--jobs", type=int, default=2, help="notebooks run at once (default: 2)")


def add_marking_arguments(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument
    add("--course", type=Path, metavar="SOLVED", help="the folder of your own solved notebooks")
    add("--notebooks", nargs="+", metavar="NAME", help="those that count, such as 01 02")
    add(
        "--credit", choices=RULES, default="all", help="what earns points (default: all or nothing)"
    )
    add("--timeout", type=int, default=15, help="seconds for one statement or check (default: 15)")


def run(arguments: argparse.Namespace) -> int:
    grade(Options(**{each.name: getattr(arguments, each.name) for each in fields(Options)}))
    return 0
