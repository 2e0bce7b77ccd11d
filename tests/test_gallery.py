import pytest

from ladder import check
from tests.gallery import first, second
from tests.helpers import run_cell

# The second gallery's labels, each with a piece of the title that the checker should give.
TITLES = {
    "two letters": "Two letters",
    "non-word": "non-word",
    "missing end": "missing end",
    "one string": "One string",
    "own neighbour": "own neighbour",
    "unequal lengths": "Unequal",
    "sets": "as sets",
    "position skipped": "skipped",
    "returns in loop": "inside the loop",
    "index": ".index",
    "prints": "Prints",
    "no visited": "No visited",
    "greedy": "Greedy",
    "reversed": "reversed",
    "end missing": "Start or goal",
    "all visited": "all visited",
    "count": "a count",
    "removes while looping": "while looping",
    "damages": "Damages",
    "global": "global",
    "left over": "left over",
    "no ladder": "No ladder",
    "start equals goal": "Start equals",
    "alphabet": "Alphabet lacks",
    "stack": "stack",
    "scans nodes": "Scans",
    "self-loops": "Self-loops",
    "lonely dropped": "Lonely",
    "directed": "Directed",
    "ignores position": "ignore the position",
    "bucket nodes": "left in as nodes",
    "consecutive": "consecutive",
    "changed twice": "changed twice",
    "alphabetical": "Alphabetical",
    "gives up": "Gives up",
    "needs initial": "Requires the initial",
    "any target": "Accepts a target",
    "from one": "from 1",
    "prints early": "before a failure",
    "first meeting": "first meeting",
}


def verdict(name, source):
    return check(name, run_cell(source, run_cell(first.PRELUDE))[name])


@pytest.mark.parametrize(
    "name, source, status, mistake",
    first.GALLERY,
    ids=[f"{name}-{mistake or status}" for name, _, status, mistake in first.GALLERY],
)
def test_first_gallery(name, source, status, mistake):
    result = verdict(name, source)
    assert result.status == status, result
    assert mistake in result.mistake if mistake else not result.mistake, result


@pytest.mark.parametrize(
    "name, label, source",
    second.GALLERY,
    ids=[f"{name}-{label}" for name, label, _ in second.GALLERY],
)
def test_second_gallery(name, label, source):
    result = verdict(name, source)
    assert result.passed if label == "right" else TITLES[label] in result.mistake, result
