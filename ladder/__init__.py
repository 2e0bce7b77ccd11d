"""Word ladders: a small solver, and the course that is built on it."""

from importlib import import_module
from typing import TYPE_CHECKING

from ladder.graph import build_graph, walk_ladder
from ladder.rules import one_letter_apart
from ladder.scan import scan_ladder
from ladder.solver import Solver
from ladder.support.errors import LadderError
from ladder.word_morph import morph
from ladder.words import load_words, word_file

if TYPE_CHECKING:
    from ladder.checks import check, hint, passes, progress, solution
    from ladder.words.reader import read_words

__all__ = [
    "LadderError",
    "Solver",
    "build_graph",
    "check",
    "hint",
    "load_words",
    "morph",
    "one_letter_apart",
    "passes",
    "progress",
    "read_words",
    "scan_ladder",
    "solution",
    "walk_ladder",
    "word_file",
]


def __getattr__(name: str) -> object:
    """Load the checker and the file reader on first use, so that the commands start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'ladder' has no attribute {name!r}")
    home = "ladder.words.reader" if name == "read_words" else "ladder.checks"
    return getattr(import_module(home), name)
