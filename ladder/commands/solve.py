"""`ladder solve`: print a shortest ladder; exit 1 when there is none."""

import argparse
from itertools import islice

from ladder.commands.word_options import add_word_options, own_words
from ladder.solver import Solver
from ladder.support.errors import plural
from ladder.support.inputs import require_puzzle, require_same_length
from ladder.words import load_words, tidy

SHOWN = 50  # The most ladders that `solve --all` prints.


def add_arguments(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("start")
    sub.add_argument("goal")
    sub.add_argument("--all", action="store_true", help=f"every shortest ladder, up to {SHOWN}")
    add_word_options(sub)


def run(arguments: argparse.Namespace) -> int:
    start, goal = tidy(arguments.start), tidy(arguments.goal)
    require_same_length(start, goal)
    own = own_words(arguments, len(start))
    words = own or load_words(len(start))
    solver = Solver(words)
    ladder = solver.ladder(start, goal) if own or (start in words and goal in words) else None
    if not ladder and not own:
        require_puzzle(large := load_words(size="large"), start, goal)
        solver = Solver(large)
        if ladder := solver.ladder(start, goal):
            print("The common words have no such ladder, so this uses the large list.")
    if not ladder:
        print(
            f"There is no ladder from {start} to {goal} in {arguments.words or 'the large list'}."
        )
        return 1
    ladders = (
        list(islice(solver.all_ladders(start, goal), SHOWN + 1)) if arguments.all else [ladder]
    )
    for ladder in ladders[:SHOWN]:
        print(" -> ".join(ladder))
    size = f"{plural(len(ladder) - 1, 'step')} ({plural(len(ladder), 'word')})"
    if len(ladders) > SHOWN:
        size = f"Showing only the first {SHOWN} shortest ladders, of {size}; there are more."
    elif arguments.all:
        size = f"{plural(len(ladders), 'shortest ladder')} of {size}"
    print(size)
    return 0
