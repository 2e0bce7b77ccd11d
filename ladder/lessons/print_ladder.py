"""Question 1.3b, last step: print the ladder."""

import re
from collections.abc import Iterator

from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import Findings, first
from ladder.checks.result import Mistake
from ladder.lessons.puzzles import puzzles
from ladder.scan import scan_ladder

WORDS_FOR_STEPS = Mistake(
    "Counts words instead of steps",
    "That is the number of words. Steps are the gaps between them. How many gaps do M words have?",
)
NO_LADDER = Mistake(
    "No ladder not handled",
    "`None` is not a list, so you cannot loop over it or measure it. What should you ask first?",
)
RETURNS = Mistake("Returns instead of printing", "This one is for a person to read: use `print`.")


def cases() -> Iterator[Case]:
    for puzzle in puzzles()[::3]:
        if (ladder := scan_ladder(*puzzle)) is None or len(ladder) > 2:
            yield (ladder,)


def reference(ladder: list[str] | None) -> str:
    return "no ladder" if ladder is None else "\n".join([*ladder, f"{len(ladder) - 1} steps"])


def judge(trial: Trial) -> str:
    got, expected = (
        [re.findall(r"\w+", line) for line in text.lower().splitlines() if line.strip()]
        for text in (trial.got, trial.expected)
    )
    return "" if got == expected else "That is not the output that the exercise asks for."


def diagnose(bench: Bench) -> Findings:
    ladders = [trial for trial in bench.failures if trial.case[0]]
    yield RETURNS, first(ladders, lambda trial: trial.outcome.value and not trial.got)
    yield WORDS_FOR_STEPS, first(ladders, lambda t: f"{len(t.case[0])} steps" in t.got)
    if not ladders:
        yield NO_LADDER, first(bench.failures, lambda trial: not trial.returned)


Exercise(
    name="print_ladder",
    notebook="01_part1_array",
    points=0.5,
    prints=True,
    reference=reference,
    cases=cases,
    judge=judge,
    diagnose=diagnose,
    hints=[
        "There are two cases: a list of words, and `None`.",
        "`if ladder is None:` tells them apart. A ladder has one step fewer than it has words.",
        (
            "If there is no ladder, print that. Otherwise print each word in a loop, and after the"
            " loop print the number of steps followed by the word steps."
        ),
    ],
)
