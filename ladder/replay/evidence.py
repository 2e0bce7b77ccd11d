"""The first thing in a recording that can be shown to be wrong.

What is looked for depends on how the call failed, so that a harmless habit is never reported.
"""

import ast
from itertools import pairwise
from typing import Any

import networkx as nx

from ladder.replay import endless
from ladder.replay.finding import (
    Finding,
    code,
    condition_of,
    held,
    place,
    reason_for,
    sentence,
    values_read,
)
from ladder.replay.lines import names_in, value_of
from ladder.replay.lost import lost_word
from ladder.replay.recording import Recording, Step
from ladder.replay.search import Puzzle, Search, observe
from ladder.replay.values import shortened
from ladder.rules import Ladder, Word
from ladder.support.errors import plural
from ladder.word_morph import morph

NOT_GIVEN: Any = object()
GIVE_NONE = {"append", "extend", "insert", "reverse", "sort", "add"}


def first_wrong(recording: Recording, expected: Any = NOT_GIVEN) -> Finding | None:
    """What the run shows of why it failed, or None. `expected` is a right answer, if known."""
    outcome = recording.outcome
    if not recording.steps or outcome.stopped in ("interrupt", "clock", "paused"):
        return None
    if outcome.stopped == "waiting":
        return None if recording.cut else blocked(recording.steps[-1])
    if outcome.stopped or isinstance(outcome.error, RecursionError):
        search = observe(recording)
        circles = endless.round_in_circles(search) if search else None
        return circles or endless.same_call_again(recording) or endless.repeating_loop(recording)
    if outcome.error is not None:
        return crash(recording.last, outcome.error) if recording.last else None
    if recording.cut or not recording.last or not (search := observe(recording)):
        return None
    result = recording.last.call.result
    if result is None or result.text == repr(expected):
        return None
    if search.puzzle.goal is None:
        return word_left_out(search, result.words, expected)
    if result.size and isinstance(result.plain, list):
        if not all(isinstance(word, str) for word in result.plain):
            return None
        return flaw_in_ladder(search, result.plain)
    if result.text in ("None", "[]", "False", "0"):
        return no_ladder(search, expected)
    return None


def crash(step: Step, error: BaseException) -> Finding:
    kind = type(error).__name__
    is_plain = type(error).__module__ == "builtins" or type(error).__module__.startswith("networkx")
    message = shortened(str(error), 200) if is_plain else ""
    text = f"{sentence(place(step))} crashed with {kind}" + (f" ({message})." if message else ".")
    if values := values_read(step, step.statement.parts):
        text += f" On that line, {values}."
    return Finding(step.index, step.line, f"Crashes with {kind}", text)


def blocked(step: Step) -> Finding:
    text = f"{sentence(place(step))} began to wait, and nothing could ever end the wait."
    if values := values_read(step, step.statement.parts):
        text += f" On that line, {values}."
    return Finding(step.index, step.line, "Waits for ever", text)


def right_ladder(puzzle: Puzzle, goal: Word, expected: Any) -> Ladder | None:
    if expected is None or not nx.has_path(puzzle.graph, puzzle.start, goal):
        return None
    if isinstance(expected, list) and is_ladder(expected, puzzle):
        return expected
    if puzzle.is_morph and not puzzle.is_graph:
        return morph(puzzle.start, goal, puzzle.words)
    return list(nx.shortest_path(puzzle.graph, puzzle.start, goal))


def is_ladder(words: list[Word], puzzle: Puzzle) -> bool:
    ends = words[:1] == [puzzle.start] and words[-1:] == [puzzle.goal]
    return ends and all(puzzle.graph.has_edge(*pair) for pair in pairwise(words))


def word_left_out(search: Search, got: frozenset[str], expected: Any) -> Finding | None:
    """For a call with no goal, such as one that lists the words that a start can reach."""
    wanted = [expected] if isinstance(expected, str) else expected
    if not isinstance(wanted, list | set | tuple):
        return None
    ways = nx.single_source_shortest_path(search.puzzle.graph, search.puzzle.start)
    for word, way in ways.items():
        if word in wanted and word not in got | search.expanded.keys() and not search.kept[word]:
            return lost_word(search, way)
    return None


def no_ladder(search: Search, expected: Any) -> Finding | None:
    """The call came back with nothing, though there is a ladder."""
    puzzle, end = search.puzzle, search.steps[-1]
    goal, result, last = puzzle.goal, end.call.result, end.before
    assert goal is not None and result and last
    ladder = right_ladder(puzzle, goal, expected)
    if ladder is None or (result.text == "0" and goal == puzzle.start):  # It may count steps.
        return None
    if finding := returns_a_method(last) or answer_dropped(search, goal):
        return finding
    if not any(step.statement.loops for step in search.steps) and not search.lookups:
        if not (test := condition_of(last)) or goal == puzzle.start:
            return None
        text = (
            f"{sentence(place(last))} returned {result.text} before any search{reason_for(last)}."
        )
        return Finding(test.index, test.line, "Gives up before it begins", text)
    if search.expansions and search.expansions[0].word == goal != puzzle.start:
        ladder.reverse()  # It searches from the goal.
    from_both_ends = not search.kept[ladder[-1]] and ladder[-1] in search.expanded
    seen = next((step for step in search.steps if is_recognised(search, step, ladder[-1])), None)
    if seen := seen or (None if from_both_ends and ladder[1:] else search.expanded.get(ladder[-1])):
        if goal in search.recording.outcome.printed:
            return None  # It may be meant to print its ladder.
        text = f"The search had got to `{ladder[-1]}` by {place(seen)}."
        if goal == puzzle.start:
            text = f"The start, `{goal}`, is the goal already."
        text += f" Even so, the call returned {result.text} on {place(last)}{reason_for(last)}."
        return Finding(seen.index, "", "Reaches the goal but returns no ladder", text)
    return None if from_both_ends else lost_word(search, ladder)


def is_recognised(search: Search, step: Step, goal: Word) -> bool:
    """Does this line see that the goal has been reached, as `word == goal` does?"""
    is_near = any(search.is_expanded(word, step) for word in search.puzzle.graph[goal])
    for part in step.statement.parts if is_near or goal == search.puzzle.start else []:
        match part:
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq() as test], comparators=[right]):
                if value_of(left, step.plain) == goal == value_of(right, step.plain):
                    is_if = isinstance(step.statement.node, ast.If)
                    return not is_if or held(step) == isinstance(test, ast.Eq)
            case ast.Compare(left=ast.Name(id=name), ops=[ast.In() | ast.NotIn()], comparators=[b]):
                holders = [holder for at, holder in search.kept[goal] if at.index < step.index]
                if ast.unparse(b) in holders and search.steps[0].plain.get(name) == goal:
                    return True
    return False


def returns_a_method(step: Step) -> Finding | None:
    match step.statement.node:
        case ast.Return(value=ast.Call(func=ast.Attribute(attr=name)) as call) if name in GIVE_NONE:
            text = (
                f"{sentence(place(step))} returned the value of {code(call)}, which is None."
                f" `{name}` changes a list where it is, and gives nothing back."
            )
            return Finding(step.index, step.line, "Returns the None of a method", text)
    return None


def answer_dropped(search: Search, goal: Word) -> Finding | None:
    """An inner call of a recursion reached the goal, but its caller returned nothing."""
    for call in search.recording.calls[1:]:
        if call.code in search.recording.main_codes and call.caller and call.result:
            outer = call.caller.call.result
            if call.result.size and call.result.plain[-1:] == [goal] and outer and not outer.size:
                text = (
                    f"The call on {place(call.caller)} reached the goal and returned"
                    f" {call.result.text}, but the call that made it returned {outer.text}."
                )
                title = "Drops the answer of a recursive call"
                return Finding(call.steps[-1].index, call.caller.line, title, text)
    return None


def flaw_in_ladder(search: Search, got: Ladder) -> Finding | None:
    puzzle = search.puzzle
    if is_ladder(got, puzzle):
        return detour(search, got) if puzzle.is_graph else None  # On a list any ladder will do.
    last = search.steps[-1].before
    names = names_in(last.statement.node) if last else []
    jumps = [[a, b] for a, b in pairwise(got) if not puzzle.graph.has_edge(a, b)]
    for step in search.steps[-1].call.steps if jumps else []:
        for name in names:
            value = step.plain.get(name)
            if step.before and isinstance(value, list) and value[-2:] in (jumps[0], jumps[0][::-1]):
                if step.before.plain.get(name) == value[:-1]:
                    text = (
                        f"{sentence(place(step.before))} put `{value[-1]}` straight after"
                        f" `{value[-2]}` in `{name}`, but the two are not neighbours."
                    )
                    title = "Joins words that are not neighbours"
                    return Finding(step.before.index, step.before.line, title, text)
    return None


def detour(search: Search, got: Ladder) -> Finding | None:
    """Why a ladder is longer than it need be. A search from both ends is left alone."""
    graph, expanded = search.puzzle.graph, search.expanded
    if search.expansions and search.expansions[0].word == got[-1]:
        got = got[::-1]
    ways = nx.single_source_shortest_path(graph, got[0])
    if len(got) == len(ways[got[-1]]) or got[0] not in expanded:
        return None
    for word, step in list(expanded.items())[1:]:
        if not any(expanded.get(other, step).index < step.index for other in graph[word]):
            return None
    rung = next(number for number, word in enumerate(got) if number >= len(ways[word]))
    far, word = got[rung - 1 : rung + 1]
    if far not in expanded:
        return None
    step = expanded[far]
    if finding := note_replaced(search, word, far):
        return finding
    near = next((each for each in ways[word] if not search.is_expanded(each, step)), word)
    queue, blamed = search.waiting[step.index].get(near), line_that_chose(search, far)
    if len(ways[near]) < len(ways[far]) and not search.is_expanded(near, step):
        text = (
            f"`{far}`, which is {plural(len(ways[far]) - 1, 'step')} from `{got[0]}`, was expanded"
            f" while `{near}`, only {plural(len(ways[near]) - 1, 'step')} from it,"
            f" {f'was still waiting in `{queue}`' if queue else 'had not had its turn'}."
        )
    elif blamed and blamed is step.call.caller and not search.is_expanded(near, step):
        text = (
            f"The search went deeper from `{far}` before `{near}`, which is as near, had its turn."
        )
    else:
        return None
    shorter = " → ".join(ways[word])
    text += f" The ladder reaches `{word}` by way of `{far}`, though {shorter} is shorter."
    if blamed:
        text += f" {sentence(place(blamed))} chose `{far}` to go next."
    title = "A far word goes before a nearer one"
    return Finding((blamed or step).index, blamed.line if blamed else "", title, text)


def line_that_chose(search: Search, word: Word) -> Step | None:
    """The line that took a word out of its queue, or that called the search on it."""
    expanded = search.expanded[word]
    for step in reversed(search.steps[: expanded.index]):
        if queue := search.waiting[step.index].get(word):
            old, new = (each.visible.get(queue) for each in (step, step.after or step))
            if old and new and (new.size or 0) < (old.size or 0):
                taken = step.after and step.after.visible.items() - step.visible.items()
                return step if any(word in v.words for n, v in taken or [] if n != queue) else None
    return expanded.call.caller if expanded.call.code in search.recording.main_codes else None


def note_replaced(search: Search, word: Word, far: Word) -> Finding | None:
    """A word's entry in a dict, which held a short way to it, was given a longer one."""
    for step in search.steps:
        for name, notes in step.plain.items() if step.after else []:
            assert step.after
            later = step.after.plain.get(name)
            if isinstance(notes, dict) and word in notes and search.current[step.index] == far:
                if isinstance(later, dict) and later.get(word, notes[word]) != notes[word]:
                    text = (
                        f"{sentence(place(step))} changed `{name}[{word!r}]` from {notes[word]!r}"
                        f" to {later[word]!r}, though `{word}` had been found before."
                    )
                    return Finding(step.index, step.line, "A word's note is overwritten", text)
    return None
