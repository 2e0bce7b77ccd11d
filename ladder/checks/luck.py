"""An edit can make a right program out of a wrong one, and yet explain nothing. These tell when."""

import ast

from ladder.checks.attempts import Attempt
from ladder.checks.edits.draft import Edit, Odds, names_in
from ladder.checks.edits.results import WRONG_FOR_THE_CASE
from ladder.checks.examination import Examination
from ladder.running.source import parse


def may_pass_by_luck(base: Attempt, later: Edit) -> bool:
    """The more edits there are, the likelier each must be, and each needs a line of its own."""
    unsure = [edit for edit in (*base.edits, later) if edit.odds != Odds.SURE]
    unlikely = [edit for edit in unsure if edit.odds > Odds.LIKELY]
    if len({edit.place for edit in unsure}) < len(unsure):
        return True
    return len(unlikely) > 1 and (len(base.edits) > 1 or not base.mended)


def switches_code_off(simplest: Edit, edit: Edit) -> bool:
    """Does it work by making a test always true, or by leaving a variable with no reader?

    The student wrote that code for a reason, so an edit that keeps it at work is a better cause.
    `simplest` is the edit, or a removal on its line that does as well.
    """
    if simplest is not edit:
        return simplest.odds == Odds.REMOTE
    before, after = parse(edit.definition.text), parse(edit.text)
    unread = set(names_in(before)) - set(names_in(after))
    return edit.odds > Odds.LIKELY and not unread.isdisjoint(names_in(after, ast.Store))


def mends_a_kind(attempt: Attempt, examination: Examination) -> bool:
    """Does it break nothing, and mend most calls, or all that gave one fixed value for another?"""
    failures, mended = examination.failures, attempt.mended
    if not {id(trial.case) for trial in attempt.failures} <= {id(each.case) for each in failures}:
        return False
    gave = {repr(trial.got) for trial in mended}
    wanted = {repr(trial.expected) for trial in mended}
    if attempt.edits[0].mistake.title != WRONG_FOR_THE_CASE:
        return len(wanted) > 2 and len(mended) * 2 > len(failures)
    alike = [t for t in failures if repr(t.got) in gave and repr(t.expected) in wanted]
    return len(mended) == len(alike) > 1 and all(trial.returned for trial in alike)
