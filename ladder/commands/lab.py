"""`ladder lab`: copy the course to a folder and open it in JupyterLab."""

import argparse
from pathlib import Path

from ladder.classroom.lab import copy_course, open_lab


def add_arguments(sub: argparse.ArgumentParser) -> None:
    sub.epilog = "Anything after -- goes to JupyterLab, as in: ladder lab -- --port 9000"
    sub.add_argument(
        "dir",
        nargs="?",
        type=Path,
        default=Path("ladder-course"),
        metavar="DIR",
        help="the working folder (default: ladder-course)",
    )
    sub.add_argument("--copy-only", action="store_true", help="stop after the copy")
    sub.add_argument(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="with or without the solved notebooks and solution(...); the folder remembers",
    )


def run(arguments: argparse.Namespace) -> int:
    print(copy_course(arguments.dir, arguments.solutions), flush=True)
    return 0 if arguments.copy_only else open_lab(arguments.dir, arguments.jupyter)
