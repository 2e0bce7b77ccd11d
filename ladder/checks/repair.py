"""Look for one small edit, or two, after which a copy of the answer passes every test."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from types import FrameType
from typing import Any

from ladder.checks.cause import MORE_IS_WRONG, Cause
from ladder.checks.edits import edits_of, removals
from ladder.checks.edits.draft import Draft, Edit, Line, Odds, plain_lines
from ladder.checks.edits.removals import extra_prints
from ladder.checks.examination import Examination, Function, short_budget
from ladder.checks.growth import measure
from ladder.checks.shrinking import valid, variations
from ladder.checks.specification import Expected
from ladder.checks.trial import Trial
from ladder.checks.values import items_in
from ladder.running.source import Definition
from ladder.running.tracer import Outcome, run

# The search is limited by steps and not by time, so it ends at the same point on every machine.
EFFORT = 2_600_000
FIRST_EDIT_EFFORT = 1_900_000
COMPILING_COST = 5  # steps for each character of an edited function
MOST_FIRST_EDITS = 3  # So many promising edits are followed up with a second.
FRESH_CASES = 30

Seen = dict[str, list[Any]]  # Values that each variable held.


@dataclass
class Attempt:
    """The answer with some edits made, and how that fared."""

    edits: tuple[Edit, ...] = ()
    failures: list[tuple[Expected, Trial]] = field(default_factory=list)
    mended: list[Trial] = field(default_factory=list)  # Calls that failed before the edits.
    gets_further: bool = False  # A crash or an endless loop is gone, but the call still fails.

    @property
    def texts(self) -> dict[Definition, str]:
        return {edit.definition: edit.text for edit in self.edits}

    @property
    def promise(self) -> tuple[bool, int, int]:
        """Lowest is best."""
        odds = self.edits[0].odds
        return odds != Odds.SURE, -min(len(self.mended), 6), odds


class Repair:
    def __init__(self, examination: Examination, trusted: Collection[str]) -> None:
        """`trusted` names helpers that pass checks of their own."""
        self.examination, self.program, self.trusted = examination, examination.program, trusted
        self.began = examination.effort
        self.before = {id(examination.expectations[t]): t for t in examination.trials}
        self.order = [examination.expectations[trial] for trial in examination.trials]
        self.order += examination.exercise.expectations[len(self.order) :]
        self.tried: set[tuple[str, ...]] = set()

    def spent(self) -> int:
        return self.examination.effort - self.began

    def cause(self) -> Cause | None:
        failures = [(self.examination.expectations[t], t) for t in self.examination.failures]
        promising = []
        for attempt in self.attempts(Attempt(failures=failures), FIRST_EDIT_EFFORT):
            if not attempt.failures:
                return self.whole_cause(self.by_removal(attempt, failures) or attempt)
            if attempt.mended or attempt.gets_further or attempt.edits[0].odds == Odds.SURE:
                promising.append(attempt)
        promising.sort(key=lambda attempt: attempt.promise)
        firsts = list({a.edits[0].place: a for a in reversed(promising)}.values())
        firsts.sort(key=promising.index)
        for left, first in zip(range(MOST_FIRST_EDITS, 0, -1), firsts):
            share = self.spent() + (EFFORT - self.spent()) * 2 // (left + 1)
            for attempt in self.attempts(first, share):
                if not attempt.failures:
                    return self.whole_cause(attempt)
        return next(filter(None, map(self.partial_cause, firsts[:MOST_FIRST_EDITS])), None)

    def by_removal(self, found: Attempt, failures: list[tuple[Expected, Trial]]) -> Attempt | None:
        """An edit may work only by putting something out of action. If so, say that instead."""
        edit = found.edits[0]
        draft = self.draft_of(edit.definition, plain_lines(edit.definition), {})
        for removal in (each for kind in removals.KINDS for each in kind(draft)):
            if removal.place == edit.place and edit.odds != Odds.SURE and removal != edit:
                self.test(
                    attempt := Attempt((removal,)),
                    self.program.build(attempt.texts),
                    telling(failures),
                )
                if not attempt.failures:
                    return attempt
        return None

    def draft_of(self, definition: Definition, lines: tuple[Line, ...], seen: Seen) -> Draft:
        self.examination.effort += 40 * len(definition.text)
        return Draft(
            definition, lines, seen, self.program.outside, self.examination.exercise.prints
        )

    def attempts(self, base: Attempt, limit: int) -> Iterator[Attempt]:
        """The base with each further edit, the likeliest first, until the effort is spent."""
        screens = telling(base.failures)
        for edit in self.edits_after(base, screens):
            attempt = Attempt((*base.edits, edit))
            if self.spent() > limit:
                return
            if (key := tuple(attempt.texts.values())) not in self.tried:
                self.tried.add(key)
                self.examination.effort += COMPILING_COST * len(edit.text)
                with suppress(SyntaxError):
                    self.test(attempt, self.program.build(attempt.texts), screens)
                    yield attempt

    def test(self, attempt: Attempt, copy: Function, screens: list[tuple[Expected, Trial]]) -> None:
        """Try a few failing calls first. Most edits mend none of them, and go no further."""
        is_second = len(attempt.edits) > 1
        for expected, before in screens:
            trial = self.note(attempt, copy, expected)
            if not before.returned and (trial.returned or crashes_later(before, trial)):
                attempt.gets_further |= is_at_fault(attempt.edits[-1], before)
            if attempt.failures and (is_second or trial.outcome.stopped and before.returned):
                return
        if len(attempt.failures) == len(screens):
            return
        for expected in self.order:
            if len(attempt.failures) > (0 if is_second else 2):
                return
            self.note(attempt, copy, expected)
        for expected in [] if attempt.failures else self.fresh_cases():
            self.note(attempt, copy, expected)

    def note(self, attempt: Attempt, copy: Function, expected: Expected) -> Trial:
        trial, before = self.examination.retry(copy, expected), self.before.get(id(expected))
        if trial.problem and all(expected is not other for other, _ in attempt.failures):
            attempt.failures.append((expected, trial))
        elif not trial.problem and before and before.problem and before not in attempt.mended:
            attempt.mended.append(before)
        return trial

    def fresh_cases(self) -> Iterator[Expected]:
        """Calls that the edit was not chosen by, lest it has passed the others by luck."""
        exercise = self.examination.exercise
        cases = (
            case for e in exercise.expectations[-2::-1] for case in variations(exercise, e.case)
        )
        return islice(valid(exercise, cases), FRESH_CASES)

    def edits_after(self, base: Attempt, screens: list[tuple[Expected, Trial]]) -> list[Edit]:
        seen = self.values_seen(base, [expected for expected, _ in screens])
        edits: list[Edit] = []
        for definition in self.program.definitions:
            earlier = [edit.lines for edit in base.edits if edit.definition == definition]
            lines = earlier[-1] if earlier else plain_lines(definition)
            draft = self.draft_of(definition, lines, seen)
            edits += extra_prints(draft) if definition.name in self.trusted else edits_of(draft)
        first = screens[0][1]
        return sorted(edits, key=lambda edit: 2 * edit.odds - is_on_the_line(edit, first))

    def values_seen(self, base: Attempt, expectations: list[Expected]) -> Seen:
        """A few values of each variable, so that only edits that suit its type are tried."""
        seen: Seen = {}

        def watch(frame: FrameType, event: str, argument: Any, outcome: Outcome) -> None:
            for name, value in frame.f_locals.items() if outcome.steps < 400 else []:
                values = seen.setdefault(name, [])
                if all(kind_of(value) != kind_of(other) for other in values):
                    values.append(value.copy() if isinstance(value, list) else value)

        for expected in [*expectations, self.order[len(self.order) // 2]]:
            copy = self.program.build(base.texts)
            outcome = run(copy, deepcopy(expected.case), short_budget(expected), watch)
            self.examination.effort += outcome.steps + 30 * min(outcome.steps, 400)
        return seen

    def whole_cause(self, attempt: Attempt) -> Cause:
        changes = "two small changes" if attempt.edits[1:] else "a small change"
        advice = f"The checker made {changes} there, in a copy of your code, and "
        demands = measure(self.examination, self.program.build(attempt.texts), demands=True)
        if any(measurement.is_refused for measurement in demands):
            advice += f"its answers were then right. {MORE_IS_WRONG}"
        else:
            advice += "then every test passed."
        return self.cause_of(attempt, telling_trial(self.examination.failures), advice)

    def partial_cause(self, attempt: Attempt) -> Cause | None:
        """An edit that mends a part is named only if it is a sure slip, or if it mends most."""
        copy, whole = self.program.build(attempt.texts), Attempt(attempt.edits)
        stops = 0
        for trial in self.examination.trials:
            if (
                stops < 4
                and self.note(whole, copy, self.examination.expectations[trial]).outcome.stopped
            ):
                stops += 1
        edit, failed = attempt.edits[0], len(self.examination.failures)
        breaks = any(not self.before[id(expected)].problem for expected, _ in whole.failures)
        answers = {repr(trial.expected) for trial in whole.mended}
        mends_most = not breaks and len(whole.mended) * 5 >= failed * 3 and len(answers) > 1
        if edit.odds == Odds.SURE and attempt.gets_further and not whole.mended:
            advice = f"With a small change there, this call gets further. {MORE_IS_WRONG}"
            cause = self.cause_of(whole, telling_trial(self.examination.failures), advice)
            return Cause(cause.title, cause.trial, cause.blamed, advice, cause.hint)
        if whole.mended and (edit.odds == Odds.SURE or mends_most and edit.odds < Odds.REMOTE):
            advice = (
                "The checker made a small change there, in a copy of your code, and then this call "
                f"was right, but some others still failed. {MORE_IS_WRONG}"
            )
            return self.cause_of(whole, telling_trial(whole.mended), advice)
        return None

    def cause_of(self, attempt: Attempt, trial: Trial, advice: str) -> Cause:
        edits = attempt.edits
        blamed = [(edit.place, edit.mistake.advice) for edit in edits]
        mended = partial(self.program.build, attempt.texts)
        return Cause(edits[0].mistake.title, trial, blamed, advice, edits[0].hint, mended)


def kind_of(value: Any) -> tuple[type, type | None]:
    """A value's type and, for a list or a text, a mark of what is in it."""
    if isinstance(value, str):
        return str, str if value.endswith("\n") else None
    return type(value), type(value[0]) if isinstance(value, list) and value else None


def telling_trial(failures: list[Trial]) -> Trial:
    """The smallest failure that is not a special case, such as one with nothing to find."""
    small = [t for t in failures if items_in(t.case) <= items_in(failures[0].case) + 3]
    plain = (t for t in small if t.expected and t.expected != [t.case[-1]])
    return next(plain, failures[0])


def telling(failures: list[tuple[Expected, Trial]]) -> list[tuple[Expected, Trial]]:
    """The first ordinary failure, and the first with another symptom."""
    first = telling_trial([trial for _, trial in failures])
    others = [p for p in failures if p[1].symptom != first.symptom and items_in(p[1].case) < 10]
    return [pair for pair in failures if pair[1] is first] + others[:1]


def is_on_the_line(edit: Edit, trial: Trial) -> bool:
    return bool(trial.outcome.error and trial.outcome.place == edit.place)


def is_at_fault(edit: Edit, before: Trial) -> bool:
    """Deleting or skipping code ends any crash, so only a likely slip earns the credit."""
    return edit.odds <= Odds.LIKELY or bool(before.outcome.stopped) and edit.odds < Odds.REMOTE


def crashes_later(before: Trial, after: Trial) -> bool:
    has_crashed = before.outcome.error is not None
    return has_crashed and after.outcome.steps > before.outcome.steps + 1
