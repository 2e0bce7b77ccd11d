"""The small edits that are tried on a copy of a wrong answer. None knows any exercise.

Each edit comes with what it would prove. Nothing is said unless the edited copy passes the tests.
"""

from ladder.checks.edits import containers, expressions, missing, placement, results
from ladder.checks.edits.draft import Draft, Edit

KINDS = [*results.KINDS, *placement.KINDS, *containers.KINDS, *expressions.KINDS, *missing.KINDS]


def edits_of(draft: Draft) -> list[Edit]:
    return [edit for kind in KINDS for edit in kind(draft)]
