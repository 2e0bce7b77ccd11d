"""`ladder grade`: run a folder of notebooks and grade them (no sandbox)."""

import argparse
from pathlib import Path

from ladder.classroom.grading import grade_folder


def add_arguments(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("dir", type=Path, metavar="DIR", help="the folder of submissions")
    sub.add_argument(
        "--out", type=Path, required=True, help="folder for grades.csv and report.html"
    )
    sub.add_argument(
        "--timeout", type=int, default=15, help="seconds for one statement (default: 15)"
    )
    sub.add_argument("--jobs", type=int, default=2, help="notebooks run at once (default: 2)")


def run(arguments: argparse.Namespace) -> int:
    grade_folder(arguments.dir, arguments.out, arguments.timeout, arguments.jobs)
    return 0
