"""Look for one small edit, or two, after which a copy of the answer passes every test."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from types import FrameType
from typing import Any

from ladder.checks.attempts import Attempt, Tester, screens_for, telling_trial
from ladder.checks.cause import MORE_IS_WRONG, Cause
from ladder.checks.edits import edits_of, removals
from ladder.checks.edits.draft import Draft, Edit, Line, Odds, plain_lines
from ladder.checks.examination import Examination
from ladder.checks.growth import measure
from ladder.checks.trial import Trial
from ladder.running.source import Definition
from ladder.running.tracer import Outcome, run

# The search is limited by steps and not by time, so it ends at the same point on every machine.
EFFORT = 2_400_000
FIRST_EDIT_EFFORT = 2_000_000
MOST_FIRST_EDITS = 6  # So many promising edits may be followed up with a second.
DRAFTING_COST = 40  # steps for each character of a function, to list its edits

Seen = dict[str, list[Any]]  # Values that each variable held.


class Repair:
    def __init__(self, examination: Examination, trusted: Collection[str]) -> None:
        """`trusted` names helpers that pass checks of their own."""
        self.examination, self.program, self.trusted = examination, examination.program, trusted
        self.tester = Tester(examination)
        self.began = examination.effort
        self.tried: set[tuple[str, ...]] = set()

    def spent(self) -> int:
        return self.examination.effort - self.began

    def cause(self) -> Cause | None:
        promising = []
        for attempt in self.attempts(Attempt((), self.examination.failures), FIRST_EDIT_EFFORT):
            if not attempt.failures:
                return self.whole_cause(self.by_removal(attempt.edits[0]) or attempt)
            if attempt.is_promising:
                promising.append(attempt)
        best_of_each_line: dict[object, Attempt] = {}
        for attempt in sorted(promising, key=lambda attempt: attempt.promise):
            best_of_each_line.setdefault((attempt.edits[0].place, attempt.edits[0].odds), attempt)
        firsts = list(best_of_each_line.values())[:MOST_FIRST_EDITS]
        for first in firsts:
            left = EFFORT - self.spent()
            for attempt in self.attempts(first, self.spent() + left * 2 // 3) if left > 1e5 else []:
                if not attempt.failures:
                    return self.whole_cause(attempt)
        return next(filter(None, map(self.partial_cause, firsts[:2])), None)

    def likely_cause(self) -> Cause | None:
        """A short search, for when the run has already shown what is wrong with the method."""
        for attempt in self.attempts(Attempt((), self.examination.failures), EFFORT // 5):
            if not attempt.failures and attempt.edits[0].odds <= Odds.LIKELY:
                return self.whole_cause(attempt)
        return None

    def attempts(self, base: Attempt, limit: int) -> Iterator[Attempt]:
        """The base with each further edit, the likeliest first, until the effort is spent."""
        screens = screens_for(base.failures)
        for edit in self.edits_after(base, screens):
            if self.spent() > limit:
                return
            if base.edits and may_pass_by_luck(base, edit):
                continue
            edits = (*base.edits, edit)
            if (key := tuple(Attempt(edits).texts.values())) not in self.tried:
                self.tried.add(key)
                with suppress(SyntaxError):
                    yield self.tester.attempt(edits, screens)

    def by_removal(self, edit: Edit) -> Attempt | None:
        """An edit may work only by putting something out of action. If so, say that instead."""
        draft = self.draft_of(edit.definition, plain_lines(edit.definition), {})
        for removal in (each for kind in removals.KINDS for each in kind(draft)):
            is_rival = removal.place == edit.place and removal != edit and edit.hint
            if is_rival and edit.odds != Odds.SURE and removal.odds != Odds.REMOTE:
                with suppress(SyntaxError):
                    attempt = self.tester.attempt(
                        (removal,), screens_for(self.examination.failures)
                    )
                    if not attempt.failures:
                        return attempt
        return None

    def edits_after(self, base: Attempt, screens: list[Trial]) -> list[Edit]:
        seen = self.values_seen(base, screens)
        edits: list[Edit] = []
        for definition in self.program.definitions:
            is_trusted = definition.name in self.trusted
            if is_trusted and not self.examination.exercise.prints:
                continue
            earlier = [edit.lines for edit in base.edits if edit.definition == definition]
            draft = self.draft_of(
                definition, earlier[-1] if earlier else plain_lines(definition), seen
            )
            edits += removals.extra_prints(draft) if is_trusted else edits_of(draft)
        crash = screens[0].outcome.place if screens[0].outcome.error else None
        return sorted(edits, key=lambda edit: (edit.odds, edit.place != crash))

    def draft_of(self, definition: Definition, lines: tuple[Line, ...], seen: Seen) -> Draft:
        self.examination.effort += DRAFTING_COST * len(definition.text)
        outputs = screens_for(self.examination.failures) if self.examination.exercise.prints else []
        expected_lines = [line for trial in outputs for line in str(trial.expected).split("\n")]
        return Draft(definition, lines, seen, self.program.outside, expected_lines)

    def values_seen(self, base: Attempt, screens: list[Trial]) -> Seen:
        """A few values of each variable, so that only edits that suit its type are tried."""
        seen: Seen = {}

        def watch(frame: FrameType, event: str, argument: Any, outcome: Outcome) -> None:
            for name, value in frame.f_locals.items():
                values = seen.setdefault(name, [])
                if all(kind_of(value) != kind_of(other) for other in values):
                    values.append(value.copy() if isinstance(value, list) else value)

        trials = self.examination.trials
        for trial in [*screens, trials[len(trials) // 2]]:
            outcome = run(self.program.build(base.texts), deepcopy(trial.case), 500, watch)
            self.examination.effort += 30 * outcome.steps
        return seen

    def whole_cause(self, attempt: Attempt) -> Cause:
        changes = "two small changes" if attempt.edits[1:] else "a small change"
        advice = f"The checker made {changes} there, in a copy of your code, and "
        demands = measure(self.examination, self.program.build(attempt.texts), demands=True)
        refusals = [each.growth.refusal for each in demands if each.is_refused]
        if refusals and refusals[0]:
            advice += "its answers were then right. But more is wrong, because that copy was far "
            advice += f"too slow. {refusals[0].advice}"
        else:
            advice += "then every test passed."
        return self.cause_of(attempt, telling_trial(self.examination.failures), advice)

    def partial_cause(self, attempt: Attempt) -> Cause | None:
        """An edit that mends a part is named only if it is a sure slip, or ends a symptom."""
        odds, failures = attempt.edits[0].odds, self.examination.failures
        if odds > Odds.LIKELY:
            return None
        whole = self.tester.in_full(attempt.edits)
        breaks_none = all(self.tester.before[id(trial.case)].problem for trial in whole.failures)
        is_varied = len({repr(trial.expected) for trial in whole.mended}) > 1
        symptoms = {trial.symptom for trial in whole.mended}
        alike = [trial for trial in failures if trial.symptom in symptoms]
        mends_most = breaks_none and is_varied and len(whole.mended) >= 0.9 * len(alike)
        if mends_most or (odds == Odds.SURE and whole.mended):
            advice = (
                "The checker made a small change there, in a copy of your code, and then this call "
                f"was right, but some others still failed. {MORE_IS_WRONG}"
            )
            return self.cause_of(whole, telling_trial(whole.mended), advice)
        if odds == Odds.SURE and (attempt.gets_further or attempt.gets_closer > 0):
            advice = f"With a small change there, this call does better. {MORE_IS_WRONG}"
            cause = self.cause_of(whole, telling_trial(failures), advice)
            cause.mended = None
            return cause
        return None

    def cause_of(self, attempt: Attempt, trial: Trial, advice: str) -> Cause:
        edits = sorted(attempt.edits, key=lambda edit: edit.place != trial.outcome.place)
        blamed = [(edit.place, edit.mistake.advice) for edit in edits]
        mended = partial(self.program.build, attempt.texts)
        return Cause(edits[0].mistake.title, trial, blamed, advice, edits[0].hint, mended)


def may_pass_by_luck(base: Attempt, second: Edit) -> bool:
    """Two edits can make a right program out of a wrong one while explaining nothing."""
    first = base.edits[0]
    if first.odds == Odds.SURE:
        return False
    are_both_unlikely = min(first.odds, second.odds) > Odds.LIKELY and not base.mended
    return second.place == first.place or are_both_unlikely


def kind_of(value: Any) -> tuple[type, type | None]:
    """A value's type and, for a list or a text, a mark of what is in it."""
    if isinstance(value, str):
        return str, str if value.endswith("\n") else None
    return type(value), type(value[0]) if isinstance(value, list) and value else None
