"""Word Morph: the input."""

from collections.abc import Iterator

from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import Findings, first
from ladder.checks.result import Mistake
from ladder.lessons.morphs import morph_puzzles
from ladder.word_morph import parse_puzzle

LINE_ENDS = Mistake(
    "The end of the line is kept",
    "A word still has its `\\n`, the invisible end of its line, so it will never equal the target.",
)
UNSPLIT = Mistake(
    "One string instead of a list",
    "The dictionary is still one string. What separates its words, and how do you cut there?",
)


def cases() -> Iterator[Case]:
    for initial, target, words in morph_puzzles():
        yield (f"{initial}\n{target}\n{','.join(words)}\n",)


def judge(trial: Trial) -> str:
    if not isinstance(trial.got, tuple | list) or len(trial.got) != 3:
        return "It should return three things: the initial word, the target and a list of words."
    initial, target, words = trial.got
    found = initial, target, list(words) if isinstance(words, tuple) else words
    return "" if found == trial.expected else "Those are not the three parts of this puzzle."


def diagnose(bench: Bench) -> Findings:
    yield LINE_ENDS, first(bench.failures, lambda trial: "\\n" in repr(trial.got))
    yield (
        UNSPLIT,
        first(
            bench.failures, lambda t: repr(t.case[0].split()[2]) in repr(t.got) and "," in t.case[0]
        ),
    )


Exercise(
    name="parse_puzzle",
    notebook="word_morph",
    points=1,
    reference=parse_puzzle,
    cases=cases,
    judge=judge,
    diagnose=diagnose,
    hints=[
        "You need to cut the text twice: first into lines, then one line into words.",
        '`text.splitlines()` gives a list of the lines, and `line.split(",")` cuts at the commas.',
        "Split the text into lines. Return line 0, line 1, and line 2 split at its commas.",
    ],
)
