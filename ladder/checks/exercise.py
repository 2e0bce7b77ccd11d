"""An exercise that asks for a function, and how an answer to it is examined."""

import dis
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from ladder.checks import general, verdicts
from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.general import Findings
from ladder.checks.outside import plain_function
from ladder.checks.result import Result
from ladder.running.guard import PACKAGE
from ladder.support.errors import listed, plural

EXERCISES: dict[str, "Question"] = {}


@dataclass(kw_only=True)
class Question(ABC):
    """Anything that `check` can check. Making one registers it."""

    name: str
    hints: Sequence[str]
    notebook: str = ""
    points: float = 0

    def __post_init__(self) -> None:
        EXERCISES[self.name] = self

    @abstractmethod
    def examine(self, answer: Any) -> Result:
        """The verdict on an answer."""


def is_equal(trial: Trial) -> str:
    got = list(trial.got) if isinstance(trial.got, tuple) else trial.got
    return "" if trial.expected in (trial.got, got) else "The answer is not the expected one."


@dataclass(kw_only=True)
class Exercise(Question):
    reference: Callable[..., Any]  # Gives the expected value; if `prints`, the expected text.
    cases: Callable[[], Iterable[Case]]  # The arguments of each call.
    judge: Callable[[Trial], str] = is_equal  # What is wrong with a call, or "".
    diagnose: Callable[[Bench], Findings] = lambda bench: iter(())
    remark: Callable[[Bench], str] = lambda bench: ""
    prints: bool = False  # The answer is what it prints, not what it returns.
    off_limits: Sequence[Callable[..., Any]] = ()  # Ours that would do the work, like reference.

    @cached_property
    def ordered_cases(self) -> list[Case]:
        """Smallest first. Among equals, the chosen examples stay ahead of the generated ones."""
        return sorted(self.cases(), key=lambda case: sum(map(verdicts.size_of, case)))

    def examine(self, answer: Any) -> Result:
        if (refusal := self.refuse_unrun(answer)) is not None:
            return refusal
        bench = Bench(self, answer)
        with bench.isolated():
            finished = bench.run_cases(self.ordered_cases)
            return self.verdict(bench, finished)

    def refuse_unrun(self, answer: Any) -> Result | None:
        """The verdict on an answer that is not worth calling."""
        function = plain_function(answer)
        if answer is None or answer is ... or (function and is_blank(function)):
            return verdicts.unattempted(self.name)
        if not callable(answer):
            return Result(
                self.name,
                "wrong",
                f"This check needs your function itself, but it got {verdicts.show(answer)}.",
                f'Pass its name with no brackets after it: `check("{self.name}", {self.name})`. If '
                f"you did, another cell has reused the name `{self.name}`: run your `def` again.",
            )
        if function and Path(function.__code__.co_filename).is_relative_to(PACKAGE):
            return verdicts.borrowed(self.name)
        wanted = list(inspect.signature(self.reference).parameters)[: len(self.ordered_cases[0])]
        try:
            inspect.signature(answer).bind(*wanted)
        except TypeError:
            summary = (
                f"`{self.name}` must take {plural(len(wanted), 'argument')}: {listed(wanted)}."
            )
            return Result(self.name, "wrong", summary, "Compare your `def` line with the exercise.")
        except ValueError:  # A built-in that has no signature. Calling it will tell.
            pass
        return None

    def verdict(self, bench: Bench, finished: bool) -> Result:
        ours = {getattr(f, "__code__", None) for f in (self.reference, *self.off_limits)}
        if any(ours & trial.outcome.borrowed for trial in bench.trials):
            return verdicts.borrowed(self.name)
        if not bench.failures:
            if not finished:
                return verdicts.sluggish(self.name)
            summary = f"It passed all {len(bench.trials)} test calls."
            return Result(self.name, "correct", summary, self.remark(bench))
        helpers = {
            name: other.reference
            for name, other in EXERCISES.items()
            if isinstance(other, Exercise) and not other.prints
        }
        findings = chain(
            general.outside_causes(bench, helpers),
            self.diagnose(bench),
            general.no_value(bench),
            general.side_effects(bench),
        )
        # A value too odd to diagnose gets its failing call, and no guess.
        with suppress(Exception):
            for mistake, trial in findings:
                if trial:
                    return verdicts.failure(self.name, trial, mistake, self.prints)
        return verdicts.failure(self.name, bench.failures[0], None, self.prints)


def is_blank(function: Callable[..., Any]) -> bool:
    """Is the body only a docstring, `pass`, `...` or `raise NotImplementedError`?"""
    steps = [
        (step.opname, step.argval)
        for step in dis.get_instructions(function)
        if step.opname not in ("RESUME", "NOP", "RETURN_VALUE")
    ]
    if steps[:1] == [("LOAD_GLOBAL", "NotImplementedError")]:
        return True
    return all(
        name in ("LOAD_CONST", "RETURN_CONST") and value in (None, ...) for name, value in steps
    )
