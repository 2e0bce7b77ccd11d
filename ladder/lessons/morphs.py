"""The Word Morph puzzles, and the mistakes that the function and the whole program share."""

import random
from collections.abc import Callable
from itertools import pairwise, product
from typing import NamedTuple

from ladder.checks.bench import Trial
from ladder.checks.general import Findings
from ladder.checks.result import Mistake
from ladder.rules import Ladder, Word, changed_positions, one_letter_apart
from ladder.word_morph import morph

Puzzle = tuple[Word, Word, list[Word]]

TWICE = Mistake(
    "A position changed twice",
    "That would do as a ladder, but in a morph a position is locked once it has changed. If a "
    "position gets only one change, which letter must that change bring in?",
)
ALPHABETICAL = Mistake(
    "Alphabetical instead of dictionary order",
    "You pick the step that is first in the alphabet. “First in the dictionary” means first in "
    "the list as it was given, which need not be sorted.",
)
BY_POSITION = Mistake(
    "Position order instead of dictionary order",
    "You try the positions from left to right, so the order of the list makes no difference. When "
    "two steps are possible, which one does the problem say wins?",
)
GIVES_UP = Mistake(
    "Gives up at a dead end",
    "The first possible step leads to a dead end here, but a later one works. When a step fails, "
    "how does your code get back to try the next word?",
)
NEEDS_INITIAL = Mistake(
    "Requires the initial word in the dictionary",
    "It fails only when the initial word is not in the dictionary. The problem allows that: only "
    "the later words must be there.",
)
ANY_TARGET = Mistake(
    "Accepts a target that is not in the dictionary",
    "The target is not in this dictionary. Every word after the initial one must be, the last "
    "included. Does your final step get the same test as the others?",
)
SAME_ENDS = Mistake(
    "Initial word equals target",
    "The initial word is already the target, so the morph succeeds with no steps.",
)
CHOSEN = """
    food food good
    food good food good
    food good good
    food good food
    food gold food good
    food gold good gold
    food gold hood good gold
    food gold food good gold hold told
    word text food good gold hold told wort
    poor rich pooh rick rich
    hate love date dote dove love
    hate love hate date dote dove love
    cold card cold cord card
    cold warm wold cord card ward warm
    cold warm cold wold cord card ward warm
    came lane came lame cane lane
    came lane came cane lame lane
    lame cane lame came lane cane
    lame cane lame lane came cane
    cats dogs cats cots cogs dots dogs
    cats cots cats bats bots cots
"""


def morph_puzzles() -> list[Puzzle]:
    puzzles = [(w[0], w[1], w[2:]) for w in map(str.split, CHOSEN.strip().splitlines())]
    chance = random.Random(2007)
    for initial, target in [("mare", "pint"), ("sand", "bolt"), ("tile", "mast")] * 10:
        between = ["".join(letters) for letters in product(*zip(initial, target))][1:-1]
        words = [*chance.sample(between, chance.randint(6, 9)), initial, target, "z" + initial[1:]]
        chance.shuffle(words)
        puzzles.append((initial, target, words))
    return puzzles


class Attempt(NamedTuple):
    trial: Trial
    puzzle: Puzzle
    got: Ladder | None


def changed_twice(ladder: Ladder) -> int | None:
    """The first rung that changes a locked position, in a ladder whose steps are all single."""
    if not all(one_letter_apart(a, b) for a, b in pairwise(ladder)):
        return None
    changes = [changed_positions(a, b) for a, b in pairwise(ladder)]
    return next((i + 1 for i, change in enumerate(changes) if change in changes[:i]), None)


def never_backtracking(initial: Word, target: Word, words: list[Word]) -> Ladder | None:
    """Uses only the target's letters, but never goes back."""
    useful = [w for w in words if all(x in pair for x, pair in zip(w, zip(initial, target)))]
    return morph(initial, target, useful, greedy=True)


def left_to_right(initial: Word, target: Word, words: list[Word]) -> Ladder | None:
    return morph(initial, target, sorted(words, key=lambda w: [x != y for x, y in zip(w, target)]))


MODELS: list[tuple[Mistake, Callable[[Word, Word, list[Word]], Ladder | None]]] = [
    (ALPHABETICAL, lambda initial, target, words: morph(initial, target, sorted(words))),
    (BY_POSITION, left_to_right),
    (GIVES_UP, never_backtracking),
    (GIVES_UP, lambda initial, target, words: morph(initial, target, words, greedy=True)),
]


def diagnose_morphs(attempts: list[Attempt]) -> Findings:
    wrong = [a for a in attempts if a.got != morph(*a.puzzle) or not a.trial.returned]
    wrong = [attempt for attempt in wrong if attempt.trial.problem]
    for trial, (initial, target, words), got in wrong:
        if got and changed_twice(got):
            yield TWICE, trial
        if got and got[-1] == target != initial and target not in words:
            yield ANY_TARGET, trial
    # The models are compared where the edge cases cannot blur them.
    plain = [a for a in attempts if a.puzzle[0] in a.puzzle[2] and a.puzzle[1] in a.puzzle[2]]
    failed = [attempt.trial for attempt in wrong if attempt in plain]
    for mistake, model in MODELS:
        if failed and all(a.trial.returned and a.got == model(*a.puzzle) for a in plain):
            yield mistake, failed[0]
    for trial, (initial, target, words), got in [] if failed else wrong:
        if initial != target and initial not in words and got is None:
            yield NEEDS_INITIAL, trial
    if wrong and all(attempt.puzzle[0] == attempt.puzzle[1] for attempt in wrong):
        yield SAME_ENDS, wrong[0].trial
