"""Recognise the usual mistakes of a ladder search, by how it behaves."""

from itertools import pairwise
from typing import Any

from networkx import Graph

from ladder.checks.bench import Bench, Case, Trial, copy_of
from ladder.checks.general import MUTATES, Findings, first, side_effects
from ladder.checks.ladders import as_ladder, flaw_in
from ladder.graph import build_graph
from ladder.lessons import search_mistakes as say
from ladder.lessons.puzzles import ISLAND, LONELY, STRAIGHT, Puzzle
from ladder.rules import Ladder, changed_positions, one_letter_apart
from ladder.support.errors import listed


def is_ladder(words: Any, trial: Trial) -> bool:
    return bool(words) and not flaw_in(words, trial.case[1], trial.case[2], trial.case[0])


def diagnose_search(bench: Bench) -> Findings:
    """The deepest mistakes come first, and the edge cases last."""
    real = [t for t in bench.trials if t.expected and len(t.expected) > 1]
    failed = [trial for trial in real if trial.problem]
    yield from endless(bench)
    if (
        real
        and len(failed) == len(real)
        and not bench.run(like(bench, (["a", "i"], "a", "i"))).problem
    ):
        yield say.LETTERS, failed[0]  # It works when a word and its letters are the same thing.
    yield from wrong_shape([trial for trial in real if trial.returned and trial.got is not None])
    yield from missed_ladders(bench, real)
    if isinstance(bench.trials[0].case[0], Graph):
        yield say.SCANS, first(bench.failures, lambda trial: trial.kind == "off the edges")
        if all(trial.kind == "too long" for trial in failed):
            if all(map(skips_every_other, real)):
                yield MUTATES, first(failed, bool)
            yield say.STACK, first(failed, goes_deep_first)
    yield from side_effects(bench)
    if not failed:
        yield say.NO_LADDER, first(bench.failures, lambda trial: trial.expected is None)
        yield say.SAME_ENDS, first(bench.failures, lambda trial: trial.case[1] == trial.case[2])


def like(bench: Bench, puzzle: Puzzle) -> Case:
    """The puzzle as this exercise takes it: with a list, or with a graph."""
    words, start, goal = puzzle
    return build_graph(words) if isinstance(bench.trials[0].case[0], Graph) else words, start, goal


def endless(bench: Bench) -> Findings:
    """Tell the endless loops apart by which of three tiny puzzles they hang on."""
    if not any(trial.outcome.stopped for trial in bench.trials):
        return
    lonely, island, straight = (bench.run(like(bench, p)) for p in (LONELY, ISLAND, STRAIGHT))
    if lonely.outcome.stopped:
        yield (say.STUCK_QUEUE, lonely) if straight.outcome.stopped else (say.NO_LADDER, lonely)
    elif island.outcome.stopped:
        yield say.NO_VISITED, island
    elif straight.outcome.stopped:
        yield say.ENDLESS_TRACE, straight


def wrong_shape(answered: list[Trial]) -> Findings:
    """The search gets there, but what it hands back is not the ladder."""
    if not any(trial.problem for trial in answered):
        return
    telling = sorted(answered, key=lambda trial: (not trial.problem, len(trial.expected) < 3))[0]
    for kinds, mistake in (bool, say.YES_OR_NO), (int, say.COUNT), (set | dict, say.ALL_VISITED):
        if all(isinstance(trial.got, kinds) for trial in answered):
            yield mistake, telling
    if all(isinstance(t.got, str) and t.case[1] in t.got and t.case[2] in t.got for t in answered):
        yield say.ONE_STRING, telling
    if any(as_ladder(trial.got) is None for trial in answered):
        return
    yield say.LETTERS, first(answered, lambda trial: any(len(word) == 1 for word in trial.got))
    repairs = {
        "": (0, 0),
        "its start": (1, 0),
        "its goal": (0, 1),
        "its start and its goal": (1, 1),
    }
    for order in 1, -1:
        for what, (top, bottom) in repairs.items():
            if (what or order < 0) and all(
                is_ladder([t.case[1]] * top + list(t.got)[::order] + [t.case[2]] * bottom, t)
                for t in answered
            ):
                yield say.REVERSED if order < 0 else say.END_MISSING.about(what=what), telling
    if all(map(is_exploration, answered)):
        yield say.ALL_VISITED, first(answered, lambda trial: has_jump(list(trial.got)))


def is_exploration(trial: Trial) -> bool:
    """Is each word a neighbour of some earlier one, as in a list of visited words?"""
    seen = [trial.case[1]]
    for word in trial.got:
        if word not in seen and not any(one_letter_apart(word, other) for other in seen):
            return False
        seen.append(word)
    return True


def has_jump(ladder: Ladder) -> bool:
    return any(a != b and not one_letter_apart(a, b) for a, b in pairwise(ladder))


def missed_ladders(bench: Bench, real: list[Trial]) -> Findings:
    """It reports no ladder, or stops short, where there is one."""
    missed = [t for t in real if t.problem and t.case[2] not in (as_ladder(t.got) or [])]
    if not missed:
        return
    straight = [trial for trial in real if is_straight(trial)]
    lost = [new_letters(trial) for trial in straight if trial in missed]
    known = set().union(*(new_letters(trial) for trial in straight if trial not in missed))
    lacking = set().union(*lost) - known
    if lost and len(known) >= 18 and all(letters & lacking for letters in lost):
        # Blame the fewest letters: one that only ever came with a lacking one is not proven.
        alone = {min(letters & lacking) for letters in lost if len(letters & lacking) == 1}
        yield (
            say.ALPHABET.about(letters=listed(sorted(alone or lacking), "or")),
            first(missed, lambda trial: trial in straight),
        )
    if isinstance(missed[0].case[0], list) and all(found_when_spaced(bench, t) for t in missed[:4]):
        yield MUTATES, missed[0]
    if straight and not lost:
        yield say.GREEDY, missed[0]


def is_straight(trial: Trial) -> bool:
    """No side roads, and every step brings in a letter of the goal."""
    words, start, goal = trial.case
    return len(words) == len(trial.expected) == len(changed_positions(start, goal)) + 1


def new_letters(trial: Trial) -> set[str]:
    return {b[changed_positions(a, b)[0]] for a, b in pairwise(trial.expected)}


def found_when_spaced(bench: Bench, trial: Trial) -> bool:
    """Put a useless word between each two. A loop that skips words now skips only those."""
    words, start, goal = trial.case
    fillers = [letter * len(start) for letter in "zqxjvkwyfu"]
    spaced = [word for pair in zip(words, fillers) for word in pair][:-1]
    again = bench.run((spaced, start, goal))
    return is_ladder(as_ladder(again.got), again)


def goes_deep_first(trial: Trial) -> bool:
    """Did it follow a far word's edges while a nearer word was still waiting for its turn?"""
    graph, start, _ = trial.case
    depth = {start: 0}
    done: set[str] = set()
    for word in trial.tally.expanded:
        if word not in depth:
            return False
        if any(depth[other] < depth[word] for other in depth.keys() - done):
            return True
        done.add(word)
        for other in graph[word]:
            depth.setdefault(other, depth[word] + 1)
    return False


def skips_every_other(trial: Trial) -> bool:
    """Did it expand words in the order of a loop that removes from its own queue?"""
    graph, start = copy_of(trial.case[0]), trial.case[1]  # A copy has the student's edge order.
    queue, order = [start], []
    while queue:
        for word in queue:
            queue.remove(word)
            order.append(word)
            queue += [other for other in graph[word] if other not in queue + order]
    expanded = trial.tally.expanded
    return bool(expanded == order[: len(expanded)])
