import linecache
from itertools import count, pairwise

from ladder import one_letter_apart

CELLS = count()


def run_cell(source, namespace=None):
    """Run source as a notebook would, so that its lines can be quoted."""
    namespace = {} if namespace is None else namespace
    filename = f"cell-{next(CELLS)}"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), namespace)
    return namespace


def is_ladder(ladder, start, goal, words):
    steps = all(one_letter_apart(a, b) for a, b in pairwise(ladder))
    return steps and (ladder[0], ladder[-1]) == (start, goal) and set(ladder) <= set(words)
