"""Help with question 1.3b: the lines of the search, to put in order."""

from collections import deque

from ladder.scan import scan_neighbors
from ladder.search import trace_back
from ladder.widgets.order_lines import OrderLines

SEARCH = """
def scan_ladder(words, start, goal):
    queue = deque([start])
    came_from = {start: None}
    while len(queue) > 0:
        word = queue.popleft()
        if word == goal:
            return ladder_from_notes(came_from, word)
        for neighbor in find_neighbors(words, word):
            if neighbor not in came_from:
                came_from[neighbor] = word
                queue.append(neighbor)
    return None
"""


def order_the_search() -> OrderLines:
    """The puzzle. It uses our helpers, so that it works even if the student's are not finished."""
    helpers = {"deque": deque, "find_neighbors": scan_neighbors, "ladder_from_notes": trace_back}
    return OrderLines("scan_ladder", SEARCH, helpers)
