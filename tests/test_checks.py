import sys

import networkx as nx
import pytest

from ladder import check, hint, progress, solution
from ladder.checks.calls import hints_given, questions_of
from ladder.checks.catalog import exercises, find_exercise
from ladder.course import NOTEBOOKS, course_root, written_questions
from ladder.running.guard import run_guarded
from tests.gallery.first import PRELUDE, WORKED, edit
from tests.helpers import run_cell


def answer(source, name):
    return run_cell(source, run_cell(PRELUDE))[name]


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: print('x' * 1000)",
        "while True:\n        try:\n            while True: pass\n        except: pass",
        "while True:\n        try: sum(range(99))\n        except BaseException as e: a = [a, e]",
        "while True:\n        try: one_letter_apart(a, b)\n        except: continue",
        "for x in (queue := [1]): queue.append(x)",
        "return list(nx.all_simple_paths(nx.complete_graph(30), 0, 1))",
        "while True: yield 1",
    ],
)
def test_runaway_code_is_stopped_at_its_line(body, capsys):
    before = sys.gettrace(), sys.getprofile(), sys.stdout
    function = answer(f"def one_letter_apart(a, b):\n    {body}", "one_letter_apart")
    outcome = run_guarded(function, ["cat", "cot"], 0.2)
    assert outcome.stopped and "in one_letter_apart:" in outcome.line
    assert len(outcome.printed) <= 4000 and capsys.readouterr() == ("", "")
    assert (sys.gettrace(), sys.getprofile(), sys.stdout) == before


def test_memory_is_capped():
    function = run_cell("def grow(a):\n    while True:\n        a += a")["grow"]
    assert run_guarded(function, [[0]], 30).stopped == "memory"


def test_the_endless_loop_is_named_not_the_helper_it_was_in():
    result = check(
        "scan_ladder", answer(edit("scan_ladder", "queue.popleft()", "queue[0]"), "scan_ladder")
    )
    assert "in scan_ladder:  while len(queue) > 0:" in result.message


@pytest.mark.parametrize(
    "line, text",
    [("a[9]", "IndexError"), ("input()", "would wait"), ("__import__('sys').exit()", "return")],
)
def test_a_crash_shows_only_the_students_line(line, text):
    result = check("one_letter_apart", run_cell(f"def f(a, b):\n    {line}")["f"])
    assert result.status == "crashed" and text in result.message
    assert f"line 2, in f:  {line}" in result.message and ".py" not in result.message


@pytest.mark.parametrize(
    "name, change", [("walk_ladder", ("popleft", "pop")), ("scan_ladder", ("ladder.reverse()", ""))]
)
def test_the_failing_call_can_be_pasted(name, change):
    namespace = run_cell(edit(name, *change), run_cell(PRELUDE))
    facts = dict(check(name, namespace[name]).facts)
    assert repr(eval(facts["The call"], namespace)) == facts["It returned"] != facts["Expected"]


def test_a_check_leaves_the_students_own_data_alone():
    namespace = run_cell("words = ['cat']\ndef f(a, b, c):\n    words.clear()\n    return []")
    words = namespace["words"]
    assert not check("scan_ladder", namespace["f"]).passed
    assert namespace["words"] is words and words == ["cat"]


def test_a_longer_ladder_passes_with_a_remark():
    result = check("scan_ladder", answer(edit("scan_ladder", "popleft", "pop"), "scan_ladder"))
    assert result.passed and "shorter" in result.message


def test_students_text_stays_text_and_the_bad_rung_is_marked():
    result = check("duke_to_wins", ["duke", "<img src=x>", "wins"])
    assert result.bad_rung == 1 and "<img src=x>   <-- here" in result.message
    assert "<img" not in result._repr_html_()


class Hostile:
    def __eq__(self, other):
        raise ValueError

    __repr__ = __bool__ = __len__ = __eq__


@pytest.mark.parametrize("name", exercises())
def test_check_never_raises(name):
    values = [
        7,
        "cat",
        [[]],
        [1, None],
        {},
        ["x"],
        [""],
        nx.Graph([(1, 2)]),
        Hostile(),
        ("a", "b", 3),
    ]
    for value in values:
        for handed_in in (value, lambda *arguments, value=value: value):
            result = check(name, handed_in)
            assert not result.passed and result.message and result._repr_html_()
    for odd in len, print, dict, lambda: 0:
        assert not check(name, odd).passed


def test_a_misspelt_name_gets_near_matches():
    for text in check("scan_lader", None).message, hint("scan_lader"), solution("scan_lader"):
        assert "Did you mean scan_ladder" in text
    assert "name comes first" in check(len).message


@pytest.mark.parametrize("name", WORKED)
def test_hints_come_one_at_a_time_and_the_solution_is_the_notebooks(name):
    hints_given.clear()
    for given in 1, 2, 3, 3:
        text = hint(name)
        assert [one in text for one in find_exercise(name).hints] == [n < given for n in range(3)]
    assert solution(name) == WORKED[name] and "SOLUTION" not in solution(name)


def test_the_worksheet_is_worth_ten_points():
    parts = list(NOTEBOOKS)[1:3]
    assert (
        sum(q.points for part in parts for q in questions_of(part) + written_questions(part)) == 10
    )
    summary = progress(parts[0], run_cell(WORKED["one_letter_apart"]))
    assert "1 of 5 checked points" in summary and "instructor" in summary


def test_only_a_failure_raises_under_nbgrader(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert check("duke_to_wins", answer(WORKED["duke_to_wins"], "duke_to_wins")).passed
    with pytest.raises(AssertionError, match="Not attempted"):
        check("duke_to_wins", [])


def test_the_documented_way_to_add_an_exercise(monkeypatch):
    guide = (course_root() / "docs" / "contributing.md").read_text(encoding="utf-8")
    monkeypatch.setitem(exercises(), "count_vowels", None)  # Taken out again after the test.
    run_cell(guide.split("```python\n")[1].split("```")[0])
    assert check("count_vowels", lambda word: sum(map(word.count, "aeiou"))).passed
    assert check("count_vowels", lambda word: len(set(word) & set("aeiou"))).status == "wrong"
    assert "def count_vowels" in solution("count_vowels")


@pytest.mark.parametrize(
    "name, old, new, advice",
    [
        ("walk_ladder", ".neighbors", ".neighbours", "Did you mean neighbors?"),
        ("five_letter_words", "strip()", "strip", "brackets"),
        ("all_pairs_graph", "Graph()", "Graph", "brackets"),
        ("one_letter_apart", "range(len(a))", "a", "gives the letters"),
        ("morph", "return [initial]\n", "return []\n", "includes its initial word"),
    ],
)
def test_pythons_errors_are_explained(name, old, new, advice):
    assert advice in check(name, answer(edit(name, old, new), name)).message
