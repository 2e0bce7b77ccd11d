"""Measure a right answer on a small input and a larger one, and say what will be slow."""

from collections import Counter
from copy import deepcopy
from math import log
from types import CodeType, FrameType
from typing import Any

from ladder.checks.cause import Cause
from ladder.checks.examination import Examination, Function
from ladder.checks.trial import Growth, Trial
from ladder.checks.values import items_in
from ladder.running.source import Place, place_in
from ladder.running.tracer import Outcome, run
from ladder.support.errors import plural

BUDGET = 2_000_000  # Most of it is for hidden work, which takes almost no time.


def measure(examination: Examination, function: Function) -> list[Trial]:
    return [examination.call(function, each, BUDGET) for each in examination.exercise.growing]


def power_of(growth: Growth, small: int, large: int) -> float:
    """The slope between the two measurements, on a log-log plot."""
    return log(max(large, 1) / max(small, 1)) / log(growth.sizes[1] / growth.sizes[0])


def is_steep(growth: Growth, trials: list[Trial]) -> bool:
    small, large = (trial.outcome for trial in trials)
    return bool(large.stopped) or power_of(growth, small.steps, large.steps) > growth.power + 0.6


def too_steep(examination: Examination, function: Function) -> bool:
    growth = examination.exercise.growth
    return bool(growth and growth.refusal and is_steep(growth, measure(examination, function)))


def figures(growth: Growth, small: int, large: int, things: str) -> str:
    times = growth.sizes[1] / growth.sizes[0]
    return (
        f"{small:,} {things} for {growth.sizes[0]} words, and {large:,} for {growth.sizes[1]}. So "
        f"{times:g} times the words took {large / max(small, 1):.0f} times the work."
    )


def steps_taken(growth: Growth, trials: list[Trial]) -> str:
    small, large = (trial.outcome for trial in trials)
    if large.stopped:
        return f"On {growth.sizes[1]} words it was stopped, after {large.steps:,} steps."
    return "It took " + figures(growth, small.steps, large.steps, "steps")


def refusal(examination: Examination, trials: list[Trial]) -> Cause | None:
    """The cause of failing, if the exercise demands slow growth and does not get it."""
    growth = examination.exercise.growth
    if not (growth and growth.refusal and is_steep(growth, trials)):
        return None
    trials[-1].problem = f"Its answers are right, but its work grows too fast. {steps_taken(growth, trials)}"
    blamed = [
        (place, f"This line ran {times:,} times, for only {growth.sizes[0]} words.")
        for place, times in busiest_line(examination, trials[0])
    ]
    return Cause(growth.refusal.title, trials[-1], blamed, growth.refusal.advice)


def busiest_line(examination: Examination, trial: Trial) -> list[tuple[Place, int]]:
    """The line that runs most, in the outermost function that has a very busy one."""
    counts: dict[CodeType, Counter[int]] = {}

    def watch(frame: FrameType, event: str, argument: Any, outcome: Outcome) -> None:
        if event == "line":
            counts.setdefault(frame.f_code, Counter())[frame.f_lineno] += 1

    run(examination.program.build(), deepcopy(trial.case), BUDGET, watch)
    for code, lines in counts.items():
        number, times = lines.most_common(1)[0]
        if times * 4 > items_in(trial.case) ** 2:
            return [(place_in(code, number), times)]
    return []


def remarks(examination: Examination, trials: list[Trial]) -> list[tuple[Place | None, str]]:
    """What is worth knowing about an answer that passes, each with its line if it has one."""
    found = []
    if growth := examination.exercise.growth:
        found += slow_lines(growth, trials)
        if not found and is_steep(growth, trials):
            text = f"It will be slow on the real dictionary. {steps_taken(growth, trials)}"
            found.append((None, f"{text} Is some of that work done again and again?"))
    if not examination.exercise.prints:
        found += printing(trials or examination.trials)
    return found


def slow_lines(growth: Growth, trials: list[Trial]) -> list[tuple[Place | None, str]]:
    small, large = (trial.outcome for trial in trials)
    for line, work in sorted(large.hidden_at.items(), key=lambda item: -item[1])[:1]:
        before = small.hidden_at.get(line, 0)
        share = 0.03 if growth.power > 1 else 0.5
        if work > share * large.steps and power_of(growth, before, work) > 1.5:
            text = (
                "This line looks short, but it goes through a whole list or set each time, and "
                "that will be slow on the real dictionary. It looked at "
                + figures(growth, before, work, "items")
            )
            if " in " in (place := place_in(*line)).text:
                text += " With a set or a dict, `in` needs only one look."
            return [(place, text)]
    return []


def printing(trials: list[Trial]) -> list[tuple[Place | None, str]]:
    loud = sorted(trials, key=lambda trial: trial.outcome.printed_lines)
    small, large = trials[0], loud[-1]
    if not large.outcome.printed_lines:
        return []
    text = f"This prints. One test call printed {plural(large.outcome.printed_lines, 'line')}"
    if items_in(large.case) > items_in(small.case) > 0:
        text = (
            f"This prints. It printed {plural(small.outcome.printed_lines, 'line')} for "
            f"{plural(items_in(small.case), 'word')}, and {large.outcome.printed_lines:,} for "
            f"{items_in(large.case):,}"
        )
    text += ". Take it out before you use the real dictionary, or it may flood the page."
    return [(large.outcome.printed_at, text)]
