"""Question 1.3b, first step: read the words of a file into a list."""

import atexit
import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ladder.checks.bench import Bench, Case
from ladder.checks.exercise import Exercise
from ladder.checks.general import RETURNS_EARLY, Findings, first
from ladder.checks.ladders import as_ladder
from ladder.checks.result import Mistake
from ladder.words import load_words

LINE_ENDS = Mistake(
    "The end of the line is kept",
    "Each line of a file ends in an invisible character, written `\\n`. It counts towards the "
    "length, and it stays in the string. Do you take it off before you measure and keep the word?",
)
FIXED_FILE = Mistake(
    "Reads a fixed file instead of its argument",
    "Those words are not in the file that the call named. Does your `open` use the parameter?",
)


LAST_LINE = Mistake(
    "Counts on a line end that may be missing",
    "The last line of this file has no `\\n` after it, as is true of many files. Can you measure "
    "the word itself, whether or not it has one?",
)


def cases() -> Iterator[Case]:
    folder = Path(tempfile.mkdtemp(prefix="ladder-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    files = [["black", "blue", "cat", "white"], ["oil", "yellow"], ["stone", "money"]]
    chance = random.Random(1878)
    files += [chance.sample(load_words(4) + load_words(5) + load_words(6), 12)]
    for number, words in enumerate(files):  # The third file ends with no line end.
        path = folder / f"words{number}.txt"
        path.write_text("\n".join(words) + "\n" * (number != 2), encoding="utf-8")
        yield (path,)


def reference(path: Path) -> list[str]:
    return [word for word in path.read_text(encoding="utf-8").split() if len(word) == 5]


def diagnose(bench: Bench) -> Findings:
    lists = [trial for trial in bench.failures if as_ladder(trial.got)]
    yield FIXED_FILE, first(lists, lambda trial: len(trial.got) > 100)
    yield LINE_ENDS, first(lists, lambda t: "\n" in t.got[0] or {len(w) for w in t.got} == {4})
    if all(trial.got == trial.expected[:1] for trial in bench.trials):
        yield RETURNS_EARLY, first(bench.failures, bool)
    if len(bench.failures) == 1:
        yield LAST_LINE, first(bench.failures, lambda trial: trial.expected == ["stone", "money"])


Exercise(
    name="five_letter_words",
    notebook="01_part1_array",
    points=0.5,
    reference=reference,
    cases=cases,
    diagnose=diagnose,
    hints=[
        "The cell above the exercise already loops over the lines. Start from that.",
        "`line.strip()` is the line without its invisible ending. Measure that with `len`.",
        (
            "Make an empty list. Open the file at `path`. For each line, strip it, and append it if"
            " its length is 5. After the loop, return the list."
        ),
    ],
)
