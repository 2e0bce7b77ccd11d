"""Wrong answers for every listed mistake, and unusual right ones. Most are edits of a right one."""

from ladder.course.folder import bundled_course

WORKED = {
    task.name: task.answer
    for notebook in bundled_course().notebooks.values()
    for task in notebook.tasks
}
# What a notebook holds by the time that a student reaches an exercise.
PRELUDE = """
from collections import deque
import networkx as nx
def patterns(word): return [word[:i] + "_" + word[i + 1 :] for i in range(len(word))]
def fill_buckets(words):
    buckets = {}
    for word in words:
        for pattern in patterns(word):
            buckets.setdefault(pattern, []).append(word)
    return buckets
""" + "\n".join(
    WORKED[name] for name in ("one_letter_apart", "find_neighbors", "morph", "parse_puzzle")
)

GALLERY = []  # (exercise, source, status, a piece of the mistake's title or "" for no guess)


def add(name, mistake, source, status="wrong"):
    GALLERY.append((name, source, status, mistake))


def right(name, source):
    add(name, "", source, "correct")


def edit(name, *changes):
    source = WORKED[name]
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in source, (name, old)
        source = source.replace(old, new)
    return source


def mutant(name, mistake, *changes, status="wrong"):
    add(name, mistake, edit(name, *changes), status)


for worked in WORKED:
    right(worked, WORKED[worked])

n = "duke_to_wins"
add(n, "Two letters", f"{n} = ['duke', 'dine', 'wine', 'wins']")
add(n, "non-word", f"{n} = ['duke', 'wuke', 'wike', 'wine', 'wins']")
add(n, "missing end", f"{n} = ['dune', 'dine', 'wine', 'wins']")
add(n, "missing end", f"{n} = ['duke', 'dune', 'dine', 'wine']")
add(n, "One string", f"{n} = 'duke dune dine wine wins'")
add(n, "One string", f"{n} = ['duke, dune, dine, wine, wins']")
add(n, "wrong length", f"{n} = ['duke', 'dune' 'dine', 'wine', 'wins']")
add(n, "", f"{n} = 4")
add(n, "", f"{n} = []", "unattempted")
right(n, f"{n} = ('Duke', 'dune ', 'dine', 'line', 'wine', 'WINS')")

n = "one_letter_apart"
mutant(n, "own neighbour", "== 1", "<= 1")
mutant(n, "Unequal", "len(a) != len(b)", "False", status="crashed")
mutant(n, "skipped", "range(len(a))", "range(1, len(a))")
mutant(n, "skipped", "range(len(a))", "range(len(a) - 1)")
mutant(n, "inside the loop", "    return differences", "        return differences")
mutant(n, "inside the loop", "differences += 1", "return True")
mutant(
    n,
    "Prints",
    "return differences == 1",
    "print(differences == 1)",
    "return False",
    "print(False); return",
)
mutant(n, "five letters", "range(len(a))", "range(5)", status="crashed")
mutant(n, "None instead", "return differences == 1", "if differences == 1: return True")
for mistake, body in {
    "Unequal": "sum(x != y for x, y in zip(a, b)) == 1",
    "sets": "len(set(a) - set(b)) == 1",
    "as sets": "len(a) == len(b) and len(set(a) ^ set(b)) == 2",
    "compared as": "len([x for x in a if x in b]) == len(a) - 1",
    ".index": "len(a) == len(b) and sum(x != b[a.index(x)] for x in a) == 1",
    "": "False",
}.items():
    add(n, mistake, f"def {n}(a, b): return {body}")
add(n, "", f"def {n}(a, b): return (a, b) in [('cat', 'cot'), ('cat', 'bat')]")
add(n, "library", f"from ladder import {n}")
add(n, "library", f"import ladder\ndef {n}(a, b): return ladder.{n}(a, b)")
for body in "pass", "...", "'''Soon.'''", "raise NotImplementedError()":
    add(n, "", f"def {n}(a, b):\n    {body}", "unattempted")
right(n, f"{n} = lambda p, q: len(p) == len(q) and sum(map(str.__ne__, p, q)) == 1")
right(n, f"""def {n}(x, y):
    if not x or len(x) != len(y): return False
    return {n}(x[1:], y[1:]) if x[0] == y[0] else x[1:] == y[1:]""")  # fmt: skip
right(n, edit(n, "differences = 0", "differences = 0; print('x' * 100000)"))

for n, data, near in (
    ("scan_ladder", "words", "find_neighbors(words, word)"),
    ("walk_ladder", "graph", "graph.neighbors(word)"),
):
    head = f"def {n}({data}, start, goal):"
    mutant(n, "reversed", "ladder.reverse()", "pass")
    mutant(n, "Start or goal", "while word is not None", "while word != start")
    mutant(n, "Start or goal", "ladder = []", "ladder = []; word = came_from[word]")
    mutant(n, "count", "return ladder", "return len(ladder)")
    mutant(n, "True or False", "return ladder", "return True")
    mutant(n, "One string", "return ladder", "return ' '.join(ladder)")
    mutant(n, "all visited", "return ladder", "return list(came_from)")
    mutant(n, "Prints", "return ladder", "print(ladder); return")
    mutant(n, "No ladder", "return None", "return []")
    mutant(n, "No ladder", "while len(queue) > 0", "while True", status="crashed")
    mutant(n, "Start equals", "queue = deque([start])", "queue = deque([start] * (start != goal))")
    mutant(n, "never ends", "queue.popleft()", "queue[0]", status="too slow")
    mutant(n, "Tracing back", "word = came_from[word]", "came_from[word]", status="too slow")
    mutant(n, "Greedy", "queue.append(neighbor)", "queue.append(neighbor); break")
    mutant(
        n,
        "left over",
        "came_from = {start: None}",
        "came_from[start] = None",
        head,
        "came_from = {}\n" + head,
    )
    mutant(
        n,
        "left over",
        "came_from = {start: None}",
        "came_from[start] = None",
        "goal):",
        "goal, came_from={}):",
    )
    made = "load_words(4)" if data == "words" else "build_graph(load_words(4))"
    outside = (
        f"from ladder import load_words, build_graph\n{data} = {made}\ndef {n}(given, start, goal):"
    )
    mutant(n, "global", head, outside, status="wrong" if data == "words" else "crashed")
    remove = "words.remove(word)" if data == "words" else "graph.remove_node(word)"
    mutant(n, "Damages", "    return None", f"        {remove}\n    return None")
    letters = "[w for i in range(len(word)) for c in 'abcdefghijklmnopqrstuvwyz'"
    mutant(n, "Alphabet", near, f"{letters} if (w := word[:i] + c + word[i + 1:]) in {data}]")
    add(n, "No visited", f"""{head}
    paths = [[start]]
    while paths:
        path = paths.pop(0)
        word = path[-1]
        if word == goal: return path
        for other in {near}: paths.append(path + [other])""", "too slow")  # fmt: skip
    add(n, "No visited", f"""{head}
    if start == goal: return [goal]
    word = start
    for other in {near}:
        if rest := {n}({data}, other, goal): return [start] + rest""", "crashed")  # fmt: skip
    add(n, "Greedy", f"""{head}
    score = lambda w: sum(x == y for x, y in zip(w, goal))
    path = [word := start]
    while word != goal:
        better = [w for w in {near} if score(w) > score(word)]
        if not better: return None
        path.append(word := better[0])
    return path""")  # fmt: skip
    right(n, edit(n, "return ladder", "return tuple(ladder)"))
    right(n, edit(n, "ladder.reverse()", "ladder = reversed(ladder)"))
    right(n, edit(n, "word = queue.popleft()", "word = queue.popleft(); print(queue)"))
    right(n, edit(n, data, "stuff", "start", "first", "goal", "last"))

n = "scan_ladder"
for pool in "words", "list(words)":
    add(n, "while looping", f"""def {n}(words, start, goal):
    pool, paths = {pool}, [[start]]
    while paths:
        path = paths.pop(0)
        if path[-1] == goal: return path
        for other in pool:
            if one_letter_apart(path[-1], other):
                pool.remove(other)
                paths.append(path + [other])""")  # fmt: skip
add(n, "earlier exercise", "def find_neighbors(words, word): ...\n" + WORKED[n], "crashed")
mutant(n, "split into letters", "return ladder", "return list(''.join(ladder))")
right(n, edit(n, "popleft", "pop"))
right(n, f"""def {n}(words, start, goal, so_far=()):
    if start == goal: return [*so_far, goal]
    for word in words:
        if word not in so_far and one_letter_apart(start, word):
            if found := {n}(words, word, goal, (*so_far, start)): return found""")  # fmt: skip
alphabet = "[w for i in range(len(word)) for c in 'abcdefghijklmnopqrstuvwxyz' if (w := word[:i] + c + word[i + 1:]) in words]"
right(n, edit(n, "find_neighbors(words, word)", alphabet))

n = "walk_ladder"
mutant(n, "stack", "popleft", "pop")
mutant(n, "Scans", "graph.neighbors(word)", "find_neighbors(list(graph), word)")
mutant(n, "Scans", "graph.neighbors(word)", "[w for w in graph.nodes if graph.has_edge(word, w)]")
mutant(
    n,
    "while looping",
    "queue.append(neighbor)",
    "queue.append(neighbor); graph.remove_edge(word, neighbor)",
    status="crashed",
)
right(n, f"def {n}(g, s, t): return nx.shortest_path(g, s, t) if nx.has_path(g, s, t) else None")
right(
    n,
    edit(
        n,
        "queue = deque([start])",
        "queue = deque([start]); graph = graph.copy(); far = {w: 99 for w in graph}",
    ),
)

n = "build_graph"
mutant(n, "Self-loops", "if a != b", "if True")
mutant(n, "Lonely", "graph.add_node(word)", "pass")
mutant(n, "Directed", "nx.Graph", "nx.DiGraph")
mutant(
    n,
    "left in as nodes",
    "graph.add_node(word)",
    "graph.add_edges_from((word, p) for p in patterns(word))",
)
mutant(n, "consecutive", "if a != b", "if bucket.index(a) + 1 == bucket.index(b)")
add(
    n,
    "ignore the position",
    "def patterns(w): return [w[:i] + w[i + 1:] for i in range(len(w))]\n" + WORKED[n],
)
add(n, "repeated letter", "def patterns(w): return [w.replace(x, '_') for x in w]\n" + WORKED[n])
mutant(n, "Returns nothing", "return graph", "graph")
right(n, edit("all_pairs_graph", "all_pairs_graph", n))
right(n, edit(n, "add_edge(a, b)", "add_edge(a, b, weight=1)"))

n = "morph"
mutant(n, "Alphabetical", "in words:", "in sorted(words):")
mutant(
    n, "Position order", "word in words:", "word in steps:", "if word in steps", "if word in words"
)
mutant(n, "Gives up", "[initial] + rest", "[initial] + rest\n            return None")
mutant(
    n,
    "Requires the initial",
    "    steps = []",
    "    if initial not in words: return None\n    steps = []",
)
mutant(n, "Accepts a target", "in words:", "in words + [target]:")
add(n, "changed twice", f"""{WORKED["scan_ladder"]}
def morph(initial, target, words): return scan_ladder(words, initial, target)""")  # fmt: skip
right(n, """from itertools import permutations
def morph(a, z, words):
    found = []
    for order in permutations(i for i in range(4) if a[i] != z[i]):
        steps = ["".join(z[i] if i in order[:k + 1] else a[i] for i in range(4)) for k in range(len(order))]
        if all(step in words for step in steps): found.append(steps)
    return (a, *min(found, key=lambda steps: [words.index(s) for s in steps])) if found else None""")  # fmt: skip

n = "morph_program"
mutant(n, "numbered from 1", "position - 1", "position")
mutant(
    n,
    "before a failure",
    "    if result is None:",
    "    if result is None:\n        print('initial:', initial)",
)
mutant(n, "Alphabetical", "target, words)", "target, sorted(words))")
mutant(n, "", "morph success!", "morph success")
mutant("parse_puzzle", "end of the line", "splitlines()", "splitlines(True)")
mutant("parse_puzzle", "One string", '.split(",")', "")
mutant("five_letter_words", "end of the line", "line.strip()", "line")
mutant("five_letter_words", "fixed file", "open(path", "open(__import__('ladder').word_file()")
mutant("find_neighbors", "inside the loop", "neighbors.append(other)", "return [other]")
mutant("print_ladder", "Counts words", "len(ladder) - 1", "len(ladder)")
mutant("print_ladder", "No ladder", "ladder is None", "ladder == []", status="crashed")

n = "both_ends_ladder"
for turn in "1 - side", "int(len(queues[0]) > len(queues[1]))":
    add(n, "first meeting", f"""def {n}(graph, start, goal):
    if start == goal: return [start]
    routes, queues, side = [{{start: [start]}}, {{goal: [goal]}}], [deque([start]), deque([goal])], 1
    while all(queues):
        side = {turn}
        word = queues[side].popleft()
        for other in graph[word]:
            if other not in routes[side]:
                routes[side][other] = routes[side][word] + [other]
                queues[side].append(other)
                if other in routes[1 - side]: return routes[0][other] + routes[1][other][-2::-1]""")  # fmt: skip
mutant(n, "appears twice", "[:-1]", "[:]")
add(n, "one end only", edit("walk_ladder", "walk_ladder", n))
right(n, edit(n, "side = 1 - side", "side = int(len(frontiers[0]) > len(frontiers[1]))"))

n = "count_ladders"
mutant(n, "first route only", "+= ways[word]", "= 1")
mutant(n, "longer ladders", "== distance[word] + 1", ">= distance[word]")
add(
    n,
    "Lists every",
    f"def {n}(g, a, b): return sum(1 for _ in nx.all_shortest_paths(g, a, b)) if nx.has_path(g, a, b) else 0",
    "too slow",
)
mutant("farthest_word", "count", "return word", "return len(seen)")
add(
    "farthest_word",
    "no ladder",
    "def farthest_word(g, s): return max(g, key=lambda w: nx.shortest_path_length(g, s).get(w, 99))",
)
right(
    "farthest_word",
    "def farthest_word(g, s): return max(nx.shortest_path_length(g, s).items(), key=lambda p: p[1])[0]",
)

# Slips that must get a true message, or none.
n = "one_letter_apart"
add(n, "", f"def {n}(a, b):\n    while len(a) > 0:\n        pass", "too slow")
mutant(n, "Any number", "== 1", ">= 1")
mutant(n, "Any number", "+= 1", "=+ 1")
mutant(n, "a count", "differences == 1", "differences")
mutant(n, "", "differences == 1", "str(differences == 1)")
mutant(n, "", "    if len", "    a, b = 'stone', 'store'\n    if len")
mutant(n, "Prints", "return differences == 1", "print(differences == 1)")
mutant("five_letter_words", "inside the loop", "words.append(word)", "return [word]")
mutant("five_letter_words", "line end that may", "len(word) == 5", "len(line) == 6")
mutant("find_neighbors", "Never finds", "other", "word")
mutant("scan_ladder", "split into letters", "deque([start])", "deque(start)")
mutant("scan_ladder", "Returns nothing", "return ladder", "return ladder.reverse()")
mutant("all_pairs_graph", "inside the loop", "    return graph", "        return graph")
mutant("build_graph", "inside the loop", "    return graph", "        return graph")
mutant("build_graph", "keys", ".values()", "")
