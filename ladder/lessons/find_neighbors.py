"""Question 1.3b, second step: one pass over the array."""

from collections.abc import Iterator

from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import RETURNS_EARLY, Findings, first
from ladder.checks.ladders import as_ladder
from ladder.checks.result import Mistake
from ladder.lessons.puzzles import puzzles
from ladder.scan import scan_neighbors

NOTHING = Mistake(
    "Never finds a neighbour",
    "It never finds anything. Print the two words that you compare. Are they the ones that you "
    "meant? A loop variable with the same name as a parameter takes that parameter's place.",
)
ITSELF = Mistake("A word is its own neighbour", "A word is no letters away from itself, not one.")


def cases() -> Iterator[Case]:
    yield ["bat", "cat", "cot"], "cat"
    for words, start, _ in puzzles():
        yield words, start


def judge(trial: Trial) -> str:
    found = as_ladder(list(trial.got) if isinstance(trial.got, set) else trial.got)
    if found is None:
        return "It should return a list of words, which is empty if there are no neighbours."
    return "" if sorted(found) == sorted(trial.expected) else "Those are not the word's neighbours."


def diagnose(bench: Bench) -> Findings:
    if all(trial.got == [] for trial in bench.trials):
        yield NOTHING, bench.failures[0]
    if all(
        t.returned and (isinstance(t.got, str) or len(as_ladder(t.got) or []) < 2)
        for t in bench.trials
    ):
        if any(t.got and t.got in (t.expected[:1], *t.expected[:1]) for t in bench.trials):
            yield RETURNS_EARLY, first(bench.failures, lambda trial: len(trial.expected) > 1)
    if all(set(as_ladder(t.got) or []) == {t.case[1], *t.expected} for t in bench.trials):
        yield ITSELF, first(bench.failures, lambda trial: trial.expected)


Exercise(
    name="find_neighbors",
    notebook="01_part1_array",
    points=0.5,
    reference=scan_neighbors,
    cases=cases,
    judge=judge,
    diagnose=diagnose,
    hints=[
        "You already have a function that compares two words. Which pairs should it compare?",
        "This has the same shape as `five_letter_words`: go through everything, and keep some.",
        "Make an empty list. For each other word in `words`, append it if it is one letter apart "
        "from `word`. After the loop, return the list.",
    ],
)
