"""Judge a ladder search, on a list or on a graph, and recognise its usual mistakes."""

from itertools import pairwise
from typing import Any

from networkx import Graph

from ladder.checks.bench import Bench, Case, Trial, copy_of
from ladder.checks.general import MUTATES, Findings, first, side_effects
from ladder.checks.ladders import as_ladder, flaw_in
from ladder.checks.puzzles import ISLAND, LONELY, STRAIGHT, Puzzle
from ladder.checks.result import Mistake
from ladder.errors import listed, plural
from ladder.graph import build_graph
from ladder.rules import Ladder, changed_positions, one_letter_apart

NO_VISITED = Mistake(
    "No visited set",
    "The search goes round in circles: a word is a neighbour of its own neighbours, so the same "
    "words keep coming back. How could it tell that it has met a word before, and when should it "
    "note that down?",
)
STUCK_QUEUE = Mistake(
    "The loop never ends",
    "It runs for ever even when the start has no neighbours at all. Does each trip round the loop "
    "take a word out of the queue? Does every other loop move on?",
)
ENDLESS_TRACE = Mistake(
    "Tracing back never ends",
    "It finishes when there is no ladder, but not when there is one, so look at what happens once "
    "the goal is found. When you trace back, does each trip move one word closer to the start? "
    "Could the start itself have been recorded as coming from one of its neighbours?",
)
GREEDY = Mistake(
    "Greedy: gives up though a ladder exists",
    "It solves ladders that lead straight to the goal, but not this one. Here the first word that "
    "looks good is a dead end, or the way leads through a word that looks no closer. What happens "
    "to the neighbours that your search does not pick?",
)
REVERSED = Mistake(
    "Ladder is reversed",
    "The words are in backward order. Following where each word came from begins at the goal, so "
    "which end of your list does the goal land on?",
)
END_MISSING = Mistake(
    "Start or goal missing",
    "The steps are good, but the ladder lacks {what}. A ladder includes both its ends. Look at "
    "what your list holds before the loop that fills it, and at when that loop stops.",
)
ALL_VISITED = Mistake(
    "Returns all visited words",
    "These are the words that the search visited, side roads and all. The ladder is only the chain "
    "that leads to the goal. What would you need to remember about each word to find your way"
    " back?",
)
COUNT = Mistake(
    "Returns a count",
    "That is a number, but the exercise asks for the ladder itself, as a list of words. What would "
    "you need to remember about each word, besides how far away it is?",
)
YES_OR_NO = Mistake(
    "Returns True or False",
    "That says whether a ladder exists, but the exercise asks for the ladder itself. What would "
    "you need to remember about each word to find your way back from the goal?",
)
ONE_STRING = Mistake(
    "One string instead of a list",
    "That is one long string. Return a list with one word in each place, and leave the layout to "
    "whoever prints it.",
)
LETTERS = Mistake(
    "A word split into letters",
    "A word has been taken apart. `list`, `set`, `deque`, `extend` and `+=` all go through what you"
    " give them, and going through a string gives its letters. Where did you mean one whole word?",
)
NO_LADDER = Mistake(
    "No ladder not handled",
    "It is right whenever a ladder exists. Here none does, and the answer must be `None`. How does "
    "your search find out that it has run out of words, and what does it do next?",
)
SAME_ENDS = Mistake(
    "Start equals goal",
    "The start is already the goal, so the ladder is that one word, with no steps. Does your "
    "search ever ask whether the start itself is the goal?",
)
ALPHABET = Mistake(
    "Alphabet lacks a letter",
    "It fails whenever a step has to bring in the letter {letters}. If you make neighbours by "
    "trying each letter, go through your alphabet and count: are there 26?",
)
STACK = Mistake(
    "A stack instead of a queue",
    "Your search goes deep before it goes wide: it turns to a far word while nearer ones still "
    "wait, as a stack or a recursion does. Which waiting word must go next, the newest or the "
    "oldest, for the first ladder found to be a shortest one?",
)
SCANS = Mistake(
    "Scans every node instead of using the edges",
    "Your code goes looking for neighbours, as Part 1 did, but the graph has already done that "
    "work. How can you ask it for just the words that are joined to one word?",
)


def judge_any_ladder(trial: Trial) -> str:
    """Any ladder will do, or None when there is none."""
    words, start, goal = trial.case
    ladder = as_ladder(trial.got)
    if trial.expected is None and trial.got is None:
        return ""
    if ladder and (flaw := flaw_in(ladder, start, goal, words)):
        trial.bad_rung = flaw.rung
        return flaw.text
    if ladder and isinstance(words, Graph):
        for rung, (above, word) in enumerate(pairwise(ladder), 1):
            if not words.has_edge(above, word):
                trial.bad_rung = rung
                return f"This graph has no edge between {above!r} and {word!r}."
    if trial.expected is None:
        return "There is no ladder here, so it should return `None`."
    if trial.got is None:
        return "It found no ladder, but there is one."
    if ladder == []:
        return "That list is empty, but a ladder includes its start."
    return "" if ladder else "It should return the ladder as a list of words."


def judge_shortest(trial: Trial) -> str:
    if problem := judge_any_ladder(trial):
        return problem
    if trial.expected and len(trial.got) > len(trial.expected):
        steps, fewest = plural(len(trial.got) - 1, "step"), len(trial.expected) - 1
        return f"That is a ladder, but it takes {steps} and the shortest takes {fewest}."
    if reads_every_node(trial):
        reads, size = trial.tally.node_reads, len(trial.case[0])
        return (
            f"The ladder is right, but it looked through the {size} nodes about {reads // size}"
            " times."
        )
    return ""


def reads_every_node(trial: Trial) -> bool:
    """Several passes over a graph that is mostly lonely words. One or two, to set up, are fine."""
    graph = trial.case[0]
    return bool(len(graph) > 2 * graph.size() > 10 and trial.tally.node_reads > 6 * len(graph))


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
        yield LETTERS, failed[0]  # It works when a word and its letters are the same thing.
    yield from wrong_shape([trial for trial in real if trial.returned and trial.got is not None])
    yield from missed_ladders(bench, real)
    if isinstance(bench.trials[0].case[0], Graph):
        yield SCANS, first(bench.failures, lambda t: "no edge" in t.problem or "nodes" in t.problem)
        if all("shortest" in trial.problem for trial in failed):
            if all(map(skips_every_other, real)):
                yield MUTATES, first(failed, bool)
            yield STACK, first(failed, goes_deep_first)
    yield from side_effects(bench)
    if not failed:
        yield NO_LADDER, first(bench.failures, lambda trial: trial.expected is None)
        yield SAME_ENDS, first(bench.failures, lambda trial: trial.case[1] == trial.case[2])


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
        yield (STUCK_QUEUE, lonely) if straight.outcome.stopped else (NO_LADDER, lonely)
    elif island.outcome.stopped:
        yield NO_VISITED, island
    elif straight.outcome.stopped:
        yield ENDLESS_TRACE, straight


def wrong_shape(answered: list[Trial]) -> Findings:
    """The search gets there, but what it hands back is not the ladder."""
    if not any(trial.problem for trial in answered):
        return
    telling = sorted(answered, key=lambda trial: (not trial.problem, len(trial.expected) < 3))[0]
    for kinds, mistake in (bool, YES_OR_NO), (int, COUNT), (set | dict, ALL_VISITED):
        if all(isinstance(trial.got, kinds) for trial in answered):
            yield mistake, telling
    if all(isinstance(t.got, str) and t.case[1] in t.got and t.case[2] in t.got for t in answered):
        yield ONE_STRING, telling
    if any(as_ladder(trial.got) is None for trial in answered):
        return
    yield LETTERS, first(answered, lambda trial: any(len(word) == 1 for word in trial.got))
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
                yield REVERSED if order < 0 else END_MISSING.about(what=what), telling
    if all(map(is_exploration, answered)):
        yield ALL_VISITED, first(answered, lambda trial: has_jump(list(trial.got)))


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
            ALPHABET.about(letters=listed(sorted(alone or lacking), "or")),
            first(missed, lambda trial: trial in straight),
        )
    if isinstance(missed[0].case[0], list) and all(found_when_spaced(bench, t) for t in missed[:4]):
        yield MUTATES, missed[0]
    if straight and not lost:
        yield GREEDY, missed[0]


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
