"""Question 1.3a. A mistake is recognised when a model of it gives the student's very answers."""

import random
from collections.abc import Callable, Iterator

from ladder.checks.bench import Bench, Case, Trial
from ladder.checks.exercise import Exercise
from ladder.checks.general import Findings, first
from ladder.checks.result import Mistake
from ladder.rules import changed_positions, one_letter_apart

ITSELF = Mistake(
    "A word is its own neighbour",
    "These words are the same, so they are no letters apart. Is your test “at most one "
    "difference”, or “exactly one”?",
)
LENGTHS = Mistake(
    "Unequal lengths go unnoticed",
    "These words have different lengths. `zip`, or a loop over one word's positions, stops at the "
    "end of one word and never asks about the rest. What could you compare before the loop?",
)
SETS = Mistake(
    "Letters compared as sets",
    "Your code asks which letters the words contain, but not where they are. A set, or `in`, "
    "forgets order and repeats. Which letter of the other word should each letter be compared"
    " with?",
)
SKIPS = Mistake(
    "First or last position skipped",
    "Your code never looks at the {which} position. A word of n letters has positions 0 to n - 1, "
    "and `range` stops just before its end. Which numbers does your loop really go through?",
)
EARLY = Mistake(
    "Returns inside the loop",
    "Your code answers before it has seen every position: `return` ends the whole function, not "
    "only one trip round the loop. When is the earliest that you can be sure of a yes?",
)
ANY_NUMBER = Mistake(
    "Any number of differences counts",
    "It says yes whenever the words differ, in however many positions. Print your count just "
    "before you return. Does it really add up, and do you ask whether it is exactly 1?",
)
COUNT = Mistake("Returns a count", "That is how many positions differ. What must you ask about it?")
INDEX = Mistake(
    ".index on a repeated letter",
    "It goes wrong only when a word has the same letter twice. `.index` and `.find` always give a "
    "letter's first position. How else could your loop know which position it is at?",
)
FIVE = Mistake(
    "Only works for five letters",
    "It is right for five-letter words and no others. Where could it get the length from?",
)
NO_FALSE = Mistake(
    "Returns None instead of False",
    "On this path the function ends without reaching a `return`, which gives `None`, not `False`.",
)

Count = Callable[[str, str], int]  # A mistaken way to count the differences.
MODELS: list[tuple[Mistake, Count]] = [
    (SKIPS.about(which="first"), lambda a, b: len(changed_positions(a[1:], b[1:]))),
    (SKIPS.about(which="last"), lambda a, b: len(changed_positions(a[:-1], b[:-1]))),
    (SKIPS.about(which="first or the last"), lambda a, b: len(changed_positions(a[1:-1], b[1:-1]))),
    (ANY_NUMBER, lambda a, b: a != b),
    (EARLY, lambda a, b: a[0] != b[0]),
    (EARLY, lambda a, b: a[0] == b[0]),
    (SETS, lambda a, b: len(set(a) - set(b))),
    (SETS, lambda a, b: len(set(a) ^ set(b)) == 2),
    (SETS, lambda a, b: len(set(a) ^ set(b))),
    (SETS, lambda a, b: len(a) - len(set(a) & set(b))),
    (SETS, lambda a, b: len(set(a)) - len(set(a) & set(b))),
    (SETS, lambda a, b: sum(letter not in b for letter in a)),
    (SETS, lambda a, b: sum(max(0, a.count(x) - b.count(x)) for x in set(a))),
    (INDEX, lambda a, b: sum(letter != b[a.index(letter)] for letter in a)),
]
CHOSEN = """
    cat cot, cat cat, cat dog, cat bat, cat cab, cat cog, cat dot, cat bag, cat act, cat tan,
    cat cats, cats cat, cat cots, cots cat, see sew, sew see, eel ell, odd add,
    noon noun, noun noon, seek seem, deed died, deed does, stone stove, stone stone, stone notes,
    black white, black slack, bread break, sheep sleep, sheep sweet, kettle settle, kettle settee"""


def cases() -> Iterator[Case]:
    for pair in CHOSEN.split(","):
        yield tuple(pair.split())
    chance = random.Random(1877)
    for _ in range(120):
        a = [chance.choice("aelst") for _ in range(chance.randint(5, 7))]
        b = a.copy()
        for position in chance.sample(range(len(a)), chance.choice([0, 1, 1, 1, 2, 2, 3])):
            b[position] = chance.choice("aelstnr".replace(a[position], ""))
        yield "".join(a), "".join(b) + "s" * (chance.random() < 0.08)


def judge(trial: Trial) -> str:
    if trial.got not in (True, False):
        return "It should return `True` or `False`."
    apart = "are" if trial.expected else "are not"
    return "" if trial.got == trial.expected else f"These words {apart} one letter apart."


def behaves_like(count: Count, trials: list[Trial]) -> bool:
    """With the words in either order, and testing for exactly one or for at most one."""
    return any(
        all(bool(trial.got) == (count(*trial.case[::order]) in yes) for trial in trials)
        for order in (1, -1)
        for yes in ([1], [0, 1])
    )


def stops_early(bench: Bench) -> bool:
    """Does it enter a loop, yet run far fewer lines than two long words have letters?"""
    return 3 < bench.run(("a" * 40, "b" + "a" * 39)).outcome.lines < 20


def diagnose(bench: Bench) -> Findings:
    even = [trial for trial in bench.trials if len(trial.case[0]) == len(trial.case[1])]
    unlike = [trial for trial in even if trial.case[0] != trial.case[1]]
    wrong = [t for t in unlike if not t.returned or (t.problem and (t.got or t.expected))]
    if all(trial.got == len(changed_positions(*trial.case)) for trial in unlike):
        yield COUNT, first(unlike, lambda trial: trial.problem)
    says_yes_and_no = len({bool(trial.got) for trial in bench.trials}) == 2
    if (
        wrong
        and says_yes_and_no
        and all(t.returned and t.got in (True, False, None) for t in unlike)
    ):
        for mistake, count in MODELS:
            if behaves_like(count, unlike):
                yield EARLY if mistake is ANY_NUMBER and stops_early(bench) else mistake, wrong[0]
    fives = [trial for trial in unlike if len(trial.case[0]) == 5]
    if wrong and fives and not any(trial in wrong for trial in fives):
        yield FIVE, wrong[0]
    if not wrong:
        yield ITSELF, first(even, lambda trial: trial.problem and trial.got)
        yield LENGTHS, first(bench.failures, lambda t: t not in even and (t.got or not t.returned))
        yield NO_FALSE, first(bench.failures, lambda trial: trial.returned and trial.got is None)


Exercise(
    name="one_letter_apart",
    notebook="01_part1_array",
    points=1,
    reference=one_letter_apart,
    cases=cases,
    judge=judge,
    diagnose=diagnose,
    hints=[
        "How would you do it on paper, with one word written above the other?",
        (
            "Go through the positions with `range(len(a))`, and count those where `a[i]` and `b[i]`"
            " differ."
        ),
        (
            "If the lengths differ, return False. Set a counter to 0. Loop over the positions,"
            " adding 1 for each difference. After the loop, return whether the counter is"
            " exactly 1."
        ),
    ],
)
