"""Run one answer on an exercise's cases, and keep the evidence."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING, Any

from networkx import Graph
from networkx.utils import graphs_equal

from ladder.checks.outside import CONTAINERS, Slot, slots_of, swapped
from ladder.support.limits import collector_paused
from ladder.running.counting import Tally, counted_graph
from ladder.running.guard import Outcome, run_guarded

if TYPE_CHECKING:
    from ladder.checks.exercise import Exercise

Case = tuple[Any, ...]
CALL_SECONDS = 1.0  # A right answer needs about a thousandth of this.
RETRY_SECONDS = 0.12  # For the calls after one has been stopped.
CASES_SECONDS = 1.6
FAILING_SECONDS = 0.4  # An answer that is wrong and slow must leave time for its diagnosis.
CHECK_SECONDS = 2.3


@dataclass(eq=False)
class Trial:
    """One call."""

    case: Case
    given: list[Any]  # The copies that the function got, as it left them.
    expected: Any
    outcome: Outcome
    got: Any
    tally: Tally  # How it read the graph, if it was given one.
    problem: str = ""  # What is wrong with it. Empty when nothing is.
    kind: str = ""  # The judge's name for the problem, where a diagnosis depends on it.
    bad_rung: int | None = None

    @property
    def returned(self) -> bool:
        return not self.outcome.stopped and self.outcome.error is None

    @property
    def damaged(self) -> bool:
        return any(
            not graphs_equal(before, after) if isinstance(before, Graph) else before != after
            for before, after in zip(self.case, self.given)
        )


def copy_of(value: Any) -> Any:
    return value.copy() if isinstance(value, Graph) else copy(value)


class Bench:
    """One answer under test."""

    def __init__(self, exercise: Exercise, function: Callable[..., Any]) -> None:
        self.exercise, self.function = exercise, function
        self.began = perf_counter()
        self.trials: list[Trial] = []
        self.stops = 0
        self.slots = slots_of(function)
        self.stand_ins = {
            s: copy_of(s.value) for s in self.slots if isinstance(s.value, CONTAINERS)
        }
        # In a notebook, exit() would shut the kernel down.
        self.stand_ins |= {
            slot: sys.exit for slot in self.slots if "Autocall" in type(slot.value).__name__
        }

    @property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.problem]

    @property
    def elapsed(self) -> float:
        return perf_counter() - self.began

    @contextmanager
    def isolated(self) -> Iterator[None]:
        """Let the function work on copies of the student's own lists and graphs.

        A pause to collect garbage could pass for an endless loop, so there is none meanwhile.
        """
        with swapped(self.stand_ins, {}), collector_paused():
            yield

    def run_cases(self, cases: list[Case]) -> bool:
        """Try the cases in order. False if there was not time for them all."""
        for case in cases:
            if self.stops >= 3 or self.elapsed > CASES_SECONDS:
                return False
            if self.failures and not self.stops and self.elapsed > FAILING_SECONDS:
                return False
            self.trials.append(self.run(case))
        return True

    def run(self, case: Case) -> Trial:
        exercise = self.exercise
        tally = Tally()
        given = [counted_graph(a, tally) if isinstance(a, Graph) else copy(a) for a in case]
        expected = exercise.reference(*map(copy_of, case))
        left = max(CHECK_SECONDS - self.elapsed, 0.02)
        outcome = run_guarded(
            self.function, given, min(RETRY_SECONDS if self.stops else CALL_SECONDS, left)
        )
        self.stops += bool(outcome.stopped)
        got = outcome.printed if exercise.prints else outcome.value
        trial = Trial(case, given, expected, outcome, got, deepcopy(tally))
        if not trial.returned:
            trial.problem = "It did not return."
            return trial
        try:
            trial.problem = exercise.judge(trial)
            if not trial.problem and trial.damaged:
                trial.problem = "The answer is right, but the call changed what it was given."
        except Exception:  # A value so odd that it cannot even be compared, such as an array.
            trial.problem = "That is not the kind of value that was asked for."
        return trial

    def cured_by(self, swap: Callable[[Case], dict[Slot, Any]]) -> Trial | None:
        """If the swap puts most failures right, the smallest that it puts right."""
        allowed, cured = len(self.failures) // 3, []
        for trial in self.trials:
            with swapped(swap(trial.case), self.stand_ins):
                again = self.run(trial.case)
            if trial.problem and not again.problem:
                cured.append(trial)
            allowed -= bool(again.problem)
            if allowed < 0 or again.outcome.stopped or self.elapsed > CHECK_SECONDS:
                return None
        return cured[0] if cured else None
