"""The options that name a word list."""

import argparse
import sys
from pathlib import Path

from ladder.course.settings import settings_for
from ladder.support.errors import LadderError


def add_word_options(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--words", type=Path, metavar="FILE", help="use your own word list")
    sub.add_argument("--column", help="the list's word column: a heading, a number, or all")
    sub.add_argument("--drop-names", action="store_true", help="leave out its capitalised entries")


def own_words(arguments: argparse.Namespace, length: int) -> list[str] | None:
    """The list named by --words, or else by this folder's course. None means the bundled ones."""
    if arguments.words is None:
        if arguments.column or arguments.drop_names:
            raise LadderError("--column and --drop-names describe a file. Add --words FILE.")
        settings = settings_for()
        if settings.words is None:
            return None
        arguments.words, arguments.column = settings.words, settings.column
        arguments.drop_names = settings.drop_names
        print(f"Using the words that {settings.path} names.", file=sys.stderr)
    from ladder.words.reader import read_words

    return read_words(
        arguments.words, length, column=arguments.column, drop_names=arguments.drop_names
    )
