"""Word Morph: the whole program, from the input text to the exact output."""

import re

from ladder.checks.bench import Bench, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import Findings, first
from ladder.checks.result import Mistake
from ladder.lessons.morphs import Attempt, diagnose_morphs
from ladder.lessons.parse_puzzle import cases
from ladder.word_morph import format_morph, morph, parse_puzzle

FROM_ONE = Mistake(
    "Steps numbered from 1",
    "The first word after the initial one is step 0. It is at position 1 of your list, so how are "
    "a word's position and its step number related?",
)
EARLY_OUTPUT = Mistake(
    "Steps printed before a failure",
    "A failure is one line and nothing else. Printing cannot be taken back, so what must you know "
    "before you print the first line?",
)
RETURNS = Mistake("Returns instead of printing", "The judge sees only what you `print`.")


def reference(text: str) -> str:
    return format_morph(morph(*parse_puzzle(text)))


def judge(trial: Trial) -> str:
    got, expected = trial.got.rstrip("\n").split("\n"), trial.expected.split("\n")
    for number, (line, wanted) in enumerate(zip(got + [""], expected + [""]), 1):
        if line != wanted:
            wanted = repr(wanted) if wanted else "absent"
            return f"Line {number} of the output should be {wanted}, but it is {line!r:.60}."
    return "" if got == expected else "There is more output after the last line."


def printed_morph(trial: Trial) -> list[str] | None:
    words = re.findall(r"^(?:initial|step \d+ is): (\w+)", trial.got, re.MULTILINE)
    return words if "success" in trial.got else None


def diagnose(bench: Bench) -> Findings:
    failures = bench.failures
    yield RETURNS, first(failures, lambda trial: trial.outcome.value and not trial.got)
    yield (
        FROM_ONE,
        first(failures, lambda trial: "step 1" in trial.got and "step 0" not in trial.got),
    )
    early = [t for t in failures if re.search(r"(?s)(initial|step).*morph failed", t.got)]
    yield EARLY_OUTPUT, first(early, lambda trial: "step" in trial.got) or first(early, bool)
    if all(re.search("success|failed", trial.got) for trial in bench.trials):
        attempts = [Attempt(t, parse_puzzle(t.case[0]), printed_morph(t)) for t in bench.trials]
        yield from diagnose_morphs(attempts)


Exercise(
    name="morph_program",
    notebook="word_morph",
    points=1,
    prints=True,
    reference=reference,
    off_limits=[format_morph],
    cases=cases,
    judge=judge,
    diagnose=diagnose,
    hints=[
        "You have the two hard parts already: `parse_puzzle` and `morph`.",
        "Find the whole morph before you print anything. The word at position 1 is step 0.",
        "Parse the text and call morph. If the result is None, print the failure line. Otherwise "
        "print the initial line, then a line for each later word, then the success line.",
    ],
)
