"""A model-written set of answers, made from the exercise texts without sight of the checker."""

GALLERY = [
    (
        "duke_to_wins",
        "two letters",
        """
duke_to_wins = ["duke", "dune", "wine", "wins"]
""",
    ),
    (
        "duke_to_wins",
        "non-word",
        """
duke_to_wins = ["duke", "dike", "wike", "wine", "wins"]
""",
    ),
    (
        "duke_to_wins",
        "right",
        """
duke_to_wins = "duke dune dine mine pine pins wins".split()
""",
    ),
    (
        "army_to_navy",
        "missing end",
        """
army_to_navy = ["army", "arms", "aims", "airs", "airy", "wiry", "wary", "wavy"]
""",
    ),
    (
        "army_to_navy",
        "non-word",
        """
army_to_navy = ["army", "arny", "anny", "nany", "navy"]
""",
    ),
    (
        "blue_to_pink",
        "one string",
        """
blue_to_pink = ["blue, flue, flee, fled, feed, fend, find, rind, rink, pink"]
""",
    ),
    (
        "blue_to_pink",
        "two letters",
        """
blue_to_pink = ["blue", "glue", "glut", "gout", "pout", "port", "pant", "pint", "pink"]
""",
    ),
    (
        "blue_to_pink",
        "right",
        """
blue_to_pink = ["blue", "glue", "glut", "gout", "pout", "port", "part", "pant", "pint"]
blue_to_pink.append("pink")
""",
    ),
    (
        "one_letter_apart",
        "right",
        """
def one_letter_apart(first, second):
    if first == "" or second == "":
        return False
    if first[0] != second[0]:
        return first[1:] == second[1:]
    return one_letter_apart(first[1:], second[1:])
""",
    ),
    (
        "one_letter_apart",
        "right",
        """
def one_letter_apart(a, b):
    found = False
    i = len(a)
    if i != len(b):
        return False
    while i > 0:
        i -= 1
        if a[i] != b[i]:
            if found:
                return False
            found = True
    return found
""",
    ),
    (
        "one_letter_apart",
        "right",
        """
def one_letter_apart(w1, w2):
    return len(w1) == len(w2) and len(set(enumerate(w1)) - set(enumerate(w2))) == 1
""",
    ),
    (
        "one_letter_apart",
        "own neighbour",
        """
def one_letter_apart(a, b):
    if len(a) != len(b):
        return False
    strikes = 0
    for x, y in zip(a, b):
        if x != y:
            strikes += 1
        if strikes == 2:
            return False
    return True
""",
    ),
    (
        "one_letter_apart",
        "unequal lengths",
        """
def one_letter_apart(a, b):
    return [x == y for x, y in zip(a, b)].count(False) == 1
""",
    ),
    (
        "one_letter_apart",
        "unequal lengths",
        """
def one_letter_apart(word1, word2):
    same = 0
    for i in range(len(word1)):
        if word1[i] == word2[i]:
            same = same + 1
    return same == len(word1) - 1
""",
    ),
    (
        "one_letter_apart",
        "sets",
        """
def one_letter_apart(a, b):
    if len(a) != len(b):
        return False
    extra = set(a).difference(set(b))
    return len(extra) == 1
""",
    ),
    (
        "one_letter_apart",
        "sets",
        """
def one_letter_apart(a, b):
    missing = 0
    for letter in a:
        if letter not in b:
            missing += 1
    return missing == 1 and len(a) == len(b)
""",
    ),
    (
        "one_letter_apart",
        "position skipped",
        """
def one_letter_apart(a, b):
    if len(a) != len(b):
        return False
    last = len(a) - 1
    wrong = [i for i in range(0, last) if a[i] != b[i]]
    return len(wrong) == 1
""",
    ),
    (
        "one_letter_apart",
        "position skipped",
        """
def one_letter_apart(a, b):
    if len(a) != len(b):
        return False
    place = 1
    total = 0
    while place < len(a):
        if a[place] != b[place]:
            total += 1
        place += 1
    return total == 1
""",
    ),
    (
        "one_letter_apart",
        "returns in loop",
        """
def one_letter_apart(a, b):
    if len(a) != len(b):
        return False
    changes = 0
    for i, letter in enumerate(a):
        if letter != b[i]:
            changes += 1
        if changes == 1:
            return True
    return False
""",
    ),
    (
        "one_letter_apart",
        "returns in loop",
        """
def one_letter_apart(a, b):
    if len(a) != len(b):
        return False
    n = 0
    for k in range(len(b)):
        if a[k] != b[k]:
            n += 1
        return n == 1
""",
    ),
    (
        "one_letter_apart",
        "index",
        """
def one_letter_apart(a, b):
    if len(a) != len(b):
        return False
    different = 0
    for letter in a:
        where = a.index(letter)
        if b[where] != letter:
            different += 1
    return different == 1
""",
    ),
    (
        "one_letter_apart",
        "prints",
        """
def one_letter_apart(a, b):
    if len(a) == len(b) and sum(x != y for x, y in zip(a, b)) == 1:
        print("True")
    else:
        print("False")
""",
    ),
    (
        "five_letter_words",
        "right",
        """
def five_letter_words(filename):
    f = open(filename, encoding="utf-8")
    everything = f.read().split()
    f.close()
    return list(filter(lambda w: len(w) == 5, everything))
""",
    ),
    (
        "five_letter_words",
        "right",
        """
def five_letter_words(path):
    keep = []
    with open(path) as f:
        line = f.readline()
        while line != "":
            if len(line.strip()) == 5:
                keep += [line.strip()]
            line = f.readline()
    return keep
""",
    ),
    (
        "print_ladder",
        "right",
        r"""
def print_ladder(rungs):
    if not rungs:
        print("no ladder")
    else:
        print(*rungs, "%d steps" % len(rungs[1:]), sep="\n")
""",
    ),
    (
        "print_ladder",
        "right",
        r"""
def print_ladder(ladder):
    text = "no ladder"
    if ladder != None:
        text = ""
        steps = -1
        for w in ladder:
            text = text + w + "\n"
            steps = steps + 1
        text = text + str(steps) + " steps"
    print(text)
""",
    ),
    (
        "scan_ladder",
        "right",
        """
def scan_ladder(dictionary, first, last):
    unused = [w for w in dictionary if w != first]
    paths = [[first]]
    for path in paths:
        if path[-1] == last:
            return path
        for w in find_neighbors(unused, path[-1]):
            unused.remove(w)
            paths.append(path + [w])
""",
    ),
    (
        "scan_ladder",
        "right",
        """
def scan_ladder(words, start, goal):
    ladder = [start]
    tried = {start}
    while ladder and ladder[-1] != goal:
        options = [w for w in find_neighbors(words, ladder[-1]) if w not in tried]
        if options:
            best = max(options, key=lambda w: sum(x == y for x, y in zip(w, goal)))
            tried.add(best)
            ladder.append(best)
        else:
            ladder.pop()
    return ladder or None
""",
    ),
    (
        "scan_ladder",
        "right",
        """
def scan_ladder(words, start, goal):
    parent = [-2] * len(words)
    line = [words.index(goal)]
    parent[line[0]] = -1
    front = 0
    while front < len(line):
        i = line[front]
        front += 1
        if words[i] == start:
            answer = []
            while i != -1:
                answer.append(words[i])
                i = parent[i]
            return answer
        for j in range(len(words)):
            if parent[j] == -2 and one_letter_apart(words[i], words[j]):
                parent[j] = i
                line.append(j)
    return None
""",
    ),
    (
        "scan_ladder",
        "right",
        """
def scan_ladder(words, start, goal):
    known = set(words)
    letters = sorted(set("".join(words)))
    route = {start: [start]}
    todo = deque([start])
    while todo and goal not in route:
        w = todo.popleft()
        for i in range(len(w)):
            for c in letters:
                new = w[:i] + c + w[i + 1 :]
                if new in known and new not in route:
                    route[new] = route[w] + [new]
                    todo.append(new)
    return route.get(goal)
""",
    ),
    (
        "scan_ladder",
        "no visited",
        """
def scan_ladder(words, start, goal):
    ladders = [[start]]
    while ladders != []:
        current = ladders.pop(0)
        if current[-1] == goal:
            return current
        for w in find_neighbors(words, current[-1]):
            ladders.append(current + [w])
    return None
""",
    ),
    (
        "scan_ladder",
        "no visited",
        """
def scan_ladder(words, start, goal):
    if start == goal:
        return [goal]
    for w in words:
        if one_letter_apart(start, w):
            rest = scan_ladder(words, w, goal)
            if rest is not None:
                return [start] + rest
    return None
""",
    ),
    (
        "scan_ladder",
        "greedy",
        """
def score(w, goal):
    return len([i for i in range(len(w)) if w[i] == goal[i]])

def scan_ladder(words, start, goal):
    ladder = [start]
    while ladder[-1] != goal:
        best = None
        for w in find_neighbors(words, ladder[-1]):
            if w not in ladder and (best is None or score(w, goal) > score(best, goal)):
                best = w
        if best is None:
            return None
        ladder.append(best)
    return ladder
""",
    ),
    (
        "scan_ladder",
        "reversed",
        """
def scan_ladder(words, start, goal):
    notes = {start: None}
    q = deque([start])
    while q:
        here = q.popleft()
        for w in find_neighbors(words, here):
            if w not in notes:
                notes[w] = here
                q.append(w)
    if goal not in notes:
        return None
    result = []
    while goal is not None:
        result.append(goal)
        goal = notes[goal]
    return result
""",
    ),
    (
        "scan_ladder",
        "end missing",
        """
def scan_ladder(words, start, goal):
    if start == goal:
        return [start]
    seen = {start}
    waiting = deque([(start, [])])
    while waiting:
        word, before = waiting.popleft()
        if word == goal:
            return before
        for other in words:
            if other not in seen and one_letter_apart(word, other):
                seen.add(other)
                waiting.append((other, before + [word]))
    return None
""",
    ),
    (
        "scan_ladder",
        "all visited",
        """
def scan_ladder(words, start, goal):
    ladder = []
    queue = deque([start])
    met = {start}
    while len(queue) != 0:
        ladder.append(queue.popleft())
        if ladder[-1] == goal:
            return ladder
        for n in find_neighbors(words, ladder[-1]):
            if n not in met:
                met.add(n)
                queue.append(n)
    return None
""",
    ),
    (
        "scan_ladder",
        "count",
        """
def scan_ladder(words, start, goal):
    steps = 0
    layer = {start}
    seen = {start}
    while layer:
        if goal in layer:
            return steps
        layer = {n for w in layer for n in find_neighbors(words, w)} - seen
        seen |= layer
        steps += 1
    return None
""",
    ),
    (
        "scan_ladder",
        "removes while looping",
        """
def scan_ladder(words, start, goal):
    left = words[:]
    left.remove(start)
    paths = deque([[start]])
    while paths:
        p = paths.popleft()
        if p[-1] == goal:
            return p
        for w in left:
            if one_letter_apart(p[-1], w):
                paths.append(p + [w])
                left.remove(w)
    return None
""",
    ),
    (
        "scan_ladder",
        "damages",
        """
def scan_ladder(words, start, goal):
    remaining = words
    remaining.remove(start)
    todo = [[start]]
    while todo:
        path = todo.pop(0)
        if path[-1] == goal:
            return path
        for w in find_neighbors(remaining, path[-1]):
            remaining.remove(w)
            todo.append(path + [w])
    return None
""",
    ),
    (
        "scan_ladder",
        "damages",
        """
def scan_ladder(words, start, goal):
    words.sort()
    how = {start: [start]}
    order = [start]
    for w in order:
        if w == goal:
            return how[w]
        for n in find_neighbors(words, w):
            if n not in how:
                how[n] = how[w] + [n]
                order.append(n)
    return None
""",
    ),
    (
        "scan_ladder",
        "global",
        """
tiny = ["came", "lame", "lime", "case", "vase", "cast", "vast", "cost", "last", "lost"]

def scan_ladder(words, start, goal):
    queue = deque([[start]])
    visited = {start}
    while len(queue) > 0:
        so_far = queue.popleft()
        if so_far[-1] == goal:
            return so_far
        for neighbor in find_neighbors(tiny, so_far[-1]):
            if neighbor not in visited:
                visited.add(neighbor)
                queue.append(so_far + [neighbor])
    return None
""",
    ),
    (
        "scan_ladder",
        "left over",
        """
def scan_ladder(words, start, goal, tried=[]):
    if start == goal:
        return [start]
    tried.append(start)
    for w in find_neighbors(words, start):
        if w not in tried:
            rest = scan_ladder(words, w, goal, tried)
            if rest:
                return [start] + rest
    return None
""",
    ),
    (
        "scan_ladder",
        "no ladder",
        """
def scan_ladder(words, start, goal):
    previous = {start: ""}
    q = [start]
    while q and goal not in previous:
        w = q.pop(0)
        for n in find_neighbors(words, w):
            if n not in previous:
                previous[n] = w
                q.append(n)
    ladder = [goal]
    while ladder[0] != start:
        ladder.insert(0, previous[ladder[0]])
    return ladder
""",
    ),
    (
        "scan_ladder",
        "no ladder",
        """
def scan_ladder(words, start, goal):
    answer = []
    done = set()
    q = deque([[start]])
    while q and not answer:
        path = q.popleft()
        if path[-1] == goal:
            answer = path
        elif path[-1] not in done:
            done.add(path[-1])
            q.extend(path + [n] for n in find_neighbors(words, path[-1]))
    return answer
""",
    ),
    (
        "scan_ladder",
        "start equals goal",
        """
def scan_ladder(words, start, goal):
    q = deque([[start]])
    seen = {start}
    while q:
        path = q.popleft()
        for w in find_neighbors(words, path[-1]):
            if w == goal:
                return path + [goal]
            if w not in seen:
                seen.add(w)
                q.append(path + [w])
    return None
""",
    ),
    (
        "scan_ladder",
        "alphabet",
        """
def variations(word):
    for i in range(len(word)):
        for code in range(ord("a"), ord("z")):
            yield word[:i] + chr(code) + word[i + 1 :]

def scan_ladder(words, start, goal):
    unused = set(words) - {start}
    q = deque([[start]])
    while q:
        path = q.popleft()
        if path[-1] == goal:
            return path
        for new in variations(path[-1]):
            if new in unused:
                unused.remove(new)
                q.append(path + [new])
    return None
""",
    ),
    (
        "build_graph",
        "right",
        """
def build_graph(word_list):
    buckets = fill_buckets(word_list)
    friends = {}
    for w in word_list:
        friends[w] = [x for p in patterns(w) for x in buckets[p] if x != w]
    return nx.Graph(friends)
""",
    ),
    (
        "build_graph",
        "right",
        """
def build_graph(words):
    g = nx.Graph()
    earlier = {}
    for w in words:
        g.add_node(w)
        for i in range(len(w)):
            bucket = earlier.setdefault((w[:i], w[i + 1 :]), [])
            for other in bucket:
                g.add_edge(w, other, position=i)
            bucket.append(w)
    return g
""",
    ),
    (
        "build_graph",
        "right",
        """
def build_graph(words):
    g = nx.Graph()
    for bucket in fill_buckets(words).values():
        g.add_edges_from((a, b) for a in bucket for b in bucket)
    for w in g.nodes:
        g.remove_edge(w, w)
    return g
""",
    ),
    (
        "build_graph",
        "self-loops",
        """
def build_graph(words):
    g = nx.Graph()
    g.add_nodes_from(words)
    for group in fill_buckets(words).values():
        for i in range(len(group)):
            for j in range(i, len(group)):
                g.add_edge(group[i], group[j])
    return g
""",
    ),
    (
        "build_graph",
        "lonely dropped",
        """
def build_graph(words):
    edges = []
    for bucket in fill_buckets(words).values():
        while len(bucket) > 1:
            w = bucket.pop()
            edges += [(w, other) for other in bucket]
    return nx.Graph(edges)
""",
    ),
    (
        "build_graph",
        "directed",
        """
def build_graph(words):
    web = nx.DiGraph()
    buckets = fill_buckets(words)
    for w in words:
        web.add_node(w)
        for p in patterns(w):
            for other in buckets[p]:
                if other != w:
                    web.add_edge(w, other)
    return web
""",
    ),
    (
        "build_graph",
        "ignores position",
        """
def build_graph(words):
    g = nx.Graph()
    groups = {}
    for w in words:
        g.add_node(w)
        for p in patterns(w):
            groups.setdefault(p.replace("_", ""), set()).add(w)
    for group in groups.values():
        g.add_edges_from((a, b) for a in group for b in group if a < b)
    return g
""",
    ),
    (
        "build_graph",
        "bucket nodes",
        """
def build_graph(words):
    g = nx.Graph()
    for pattern, members in fill_buckets(words).items():
        for member in members:
            g.add_edge(pattern, member)
    return g
""",
    ),
    (
        "build_graph",
        "consecutive",
        """
def build_graph(words):
    g = nx.Graph()
    latest = {}
    for w in words:
        g.add_node(w)
        for p in patterns(w):
            if p in latest:
                g.add_edge(latest[p], w)
            latest[p] = w
    return g
""",
    ),
    (
        "walk_ladder",
        "right",
        """
def walk_ladder(g, a, b):
    rings = [{a}]
    seen = {a}
    while b not in seen:
        ring = set()
        for w in rings[-1]:
            ring.update(g[w])
        ring -= seen
        if not ring:
            return None
        seen |= ring
        rings.append(ring)
    ladder = [b]
    for ring in reversed(rings[:-1]):
        ladder.insert(0, min(ring & set(g[ladder[0]])))
    return ladder
""",
    ),
    (
        "walk_ladder",
        "right",
        """
def spread(graph, layer, goal, seen):
    if not layer:
        return None
    if goal in layer:
        return layer[goal]
    following = {}
    for w, path in layer.items():
        for _, n in graph.edges(w):
            if n not in seen:
                seen.add(n)
                following[n] = path + [n]
    return spread(graph, following, goal, seen)

def walk_ladder(graph, start, goal):
    return spread(graph, {start: [start]}, goal, {start})
""",
    ),
    (
        "walk_ladder",
        "right",
        """
def walk_ladder(graph, start, goal):
    import heapq

    heap = [(0, start, start)]
    finished = set()
    while heap:
        steps, word, trail = heapq.heappop(heap)
        if word == goal:
            return trail.split(",")
        if word not in finished:
            finished.add(word)
            for n in graph.adj[word]:
                heapq.heappush(heap, (steps + 1, n, trail + "," + n))
""",
    ),
    (
        "walk_ladder",
        "no visited",
        """
def walk_ladder(graph, start, goal):
    level = [[start]]
    while level:
        for path in level:
            if path[-1] == goal:
                return path
        level = [p + [n] for p in level for n in graph.neighbors(p[-1])]
    return None
""",
    ),
    (
        "walk_ladder",
        "greedy",
        """
def walk_ladder(graph, start, goal):
    def wrong(w):
        return sum(1 for x, y in zip(w, goal) if x != y)

    if start == goal:
        return [start]
    closer = [n for n in graph[start] if wrong(n) < wrong(start)]
    if len(closer) == 0:
        return None
    rest = walk_ladder(graph, closer[0], goal)
    return None if rest is None else [start] + rest
""",
    ),
    (
        "walk_ladder",
        "reversed",
        """
def walk_ladder(graph, start, goal):
    q = deque([[start]])
    seen = {start}
    while q:
        path = q.popleft()
        if path[0] == goal:
            return path
        for n in graph.neighbors(path[0]):
            if n not in seen:
                seen.add(n)
                q.append([n] + path)
""",
    ),
    (
        "walk_ladder",
        "end missing",
        """
def walk_ladder(graph, start, goal):
    if start == goal:
        return [start]
    parent = {start: start}
    line = [start]
    for w in line:
        if w == goal:
            out = []
            while w != start:
                out = [w] + out
                w = parent[w]
            return out
        for n in graph[w]:
            if n not in parent:
                parent[n] = w
                line.append(n)
    return None
""",
    ),
    (
        "walk_ladder",
        "all visited",
        """
def walk_ladder(graph, start, goal):
    came_from = {start: None}
    q = deque([start])
    while q:
        w = q.popleft()
        if w == goal:
            return list(came_from)
        for n in graph.neighbors(w):
            if n not in came_from:
                came_from[n] = w
                q.append(n)
    return None
""",
    ),
    (
        "walk_ladder",
        "count",
        """
def walk_ladder(graph, start, goal):
    length = {start: 1}
    q = deque([start])
    while q and goal not in length:
        w = q.popleft()
        for n in graph[w]:
            if n not in length:
                length[n] = length[w] + 1
                q.append(n)
    return length.get(goal)
""",
    ),
    (
        "walk_ladder",
        "removes while looping",
        """
def walk_ladder(graph, start, goal):
    paths = [[start]]
    seen = {start}
    while paths:
        for path in paths:
            paths.remove(path)
            if path[-1] == goal:
                return path
            for n in graph.neighbors(path[-1]):
                if n not in seen:
                    seen.add(n)
                    paths.append(path + [n])
    return None
""",
    ),
    (
        "walk_ladder",
        "damages",
        """
def walk_ladder(graph, start, goal):
    q = deque([[start]])
    while q:
        path = q.popleft()
        if path[-1] == goal:
            return path
        if graph.has_node(path[-1]):
            for n in graph.neighbors(path[-1]):
                q.append(path + [n])
            graph.remove_node(path[-1])
    return None
""",
    ),
    (
        "walk_ladder",
        "global",
        """
graph = nx.Graph([("oil", "nil"), ("nil", "nip"), ("nip", "nap"), ("nap", "gap")])

def walk_ladder(g, start, goal):
    route = {start: [start]}
    q = deque([start])
    while q:
        w = q.popleft()
        if w == goal:
            return route[w]
        for n in graph.neighbors(w):
            if n not in route:
                route[n] = route[w] + [n]
                q.append(n)
    return None
""",
    ),
    (
        "walk_ladder",
        "left over",
        """
already_seen = set()

def walk_ladder(graph, start, goal):
    already_seen.add(start)
    q = deque([(start, [start])])
    while q:
        w, ladder = q.popleft()
        if w == goal:
            return ladder
        for n in graph[w]:
            if n not in already_seen:
                already_seen.add(n)
                q.append((n, ladder + [n]))
    return None
""",
    ),
    (
        "walk_ladder",
        "no ladder",
        """
def walk_ladder(graph, start, goal):
    q = deque()
    path = [start]
    seen = {start}
    while path[-1] != goal:
        for n in graph.neighbors(path[-1]):
            if n not in seen:
                seen.add(n)
                q.append(path + [n])
        path = q.popleft()
    return path
""",
    ),
    (
        "walk_ladder",
        "no ladder",
        """
def walk_ladder(graph, start, goal):
    back = {start: None}
    q = deque([start])
    while q and goal not in back:
        w = q.popleft()
        for n in graph[w]:
            if n not in back:
                back[n] = w
                q.append(n)
    ladder = []
    w = goal
    while w:
        ladder.append(w)
        w = back.get(w)
    return ladder[::-1]
""",
    ),
    (
        "walk_ladder",
        "start equals goal",
        """
def walk_ladder(graph, start, goal):
    routes = {start: [start]}
    q = [start]
    found = False
    while q and not found:
        w = q.pop(0)
        for n in graph.neighbors(w):
            if n not in routes:
                routes[n] = routes[w] + [n]
                q.append(n)
                if n == goal:
                    found = True
    if found:
        return routes[goal]
    return None
""",
    ),
    (
        "walk_ladder",
        "scans nodes",
        """
def walk_ladder(graph, start, goal):
    q = deque([[start]])
    seen = {start}
    while q:
        path = q.popleft()
        w = path[-1]
        if w == goal:
            return path
        for i in range(len(w)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                new = w[:i] + letter + w[i + 1 :]
                if new in graph and new not in seen:
                    seen.add(new)
                    q.append(path + [new])
    return None
""",
    ),
    (
        "walk_ladder",
        "stack",
        """
def walk_ladder(graph, start, goal):
    queue = [[start]]
    seen = {start}
    while len(queue) > 0:
        path = queue.pop()
        if path[-1] == goal:
            return path
        fresh = [n for n in graph[path[-1]] if n not in seen]
        seen.update(fresh)
        queue += [path + [n] for n in fresh]
    return None
""",
    ),
    (
        "walk_ladder",
        "stack",
        """
def walk_ladder(graph, start, goal):
    seen = set()

    def go(word):
        if word == goal:
            return [word]
        seen.add(word)
        for n in graph.neighbors(word):
            if n not in seen:
                rest = go(n)
                if rest:
                    return [word] + rest

    return go(start)
""",
    ),
    (
        "walk_ladder",
        "scans nodes",
        """
def walk_ladder(graph, start, goal):
    best = {start: [start]}
    q = deque([start])
    while q and goal not in best:
        w = q.popleft()
        for node in graph.nodes:
            if node not in best and graph.has_edge(w, node):
                best[node] = best[w] + [node]
                q.append(node)
    return best.get(goal)
""",
    ),
    (
        "walk_ladder",
        "scans nodes",
        """
def walk_ladder(graph, start, goal):
    words = list(graph)
    paths = [[start]]
    seen = {start}
    for p in paths:
        if p[-1] == goal:
            return p
        for n in find_neighbors(words, p[-1]):
            if n not in seen:
                seen.add(n)
                paths.append(p + [n])
""",
    ),
    (
        "morph",
        "right",
        """
def morph(initial, target, words):
    from itertools import permutations

    good = []
    for order in permutations([i for i in range(4) if initial[i] != target[i]]):
        chain = [initial]
        for i in order:
            chain.append(chain[-1][:i] + target[i] + chain[-1][i + 1 :])
        if all(w in words for w in chain[1:]):
            good.append(chain)
    if good:
        return min(good, key=lambda chain: [words.index(w) for w in chain[1:]])
""",
    ),
    (
        "morph",
        "right",
        """
def morph(begin, end, dictionary):
    stack = [([begin], [])]
    while stack:
        chain, locked = stack.pop()
        if chain[-1] == end:
            return chain
        for w in dictionary[::-1]:
            changed = [i for i in range(4) if w[i] != chain[-1][i]]
            if len(changed) == 1 and changed[0] not in locked:
                stack.append((chain + [w], locked + changed))
    return None
""",
    ),
    (
        "morph",
        "changed twice",
        """
def morph(initial, target, words):
    q = deque([[initial]])
    seen = {initial}
    while q:
        chain = q.popleft()
        if chain[-1] == target:
            return chain
        for w in words:
            if w not in seen and one_letter_apart(chain[-1], w):
                seen.add(w)
                q.append(chain + [w])
    return None
""",
    ),
    (
        "morph",
        "alphabetical",
        """
def morph(initial, target, words):
    if initial == target:
        return [target]
    options = []
    for i in range(4):
        if initial[i] != target[i]:
            options.append(initial[:i] + target[i] + initial[i + 1 :])
    options.sort()
    for w in options:
        if w in words:
            rest = morph(w, target, words)
            if rest:
                return [initial] + rest
""",
    ),
    (
        "morph",
        "gives up",
        """
def right_letters(w, target):
    return sum(w[i] == target[i] for i in range(4))

def morph(initial, target, words):
    if initial == target:
        return [initial]
    for w in find_neighbors(words, initial):
        if right_letters(w, target) > right_letters(initial, target):
            rest = morph(w, target, words)
            if rest is None:
                return None
            return [initial] + rest
    return None
""",
    ),
    (
        "morph",
        "needs initial",
        """
def morph(initial, target, words):
    if initial == target:
        return [initial]
    if initial not in words or target not in words:
        return None
    for w in find_neighbors(words, initial):
        for i in range(4):
            if w[i] != initial[i] and w[i] == target[i]:
                rest = morph(w, target, words)
                if rest is not None:
                    return [initial] + rest
    return None
""",
    ),
    (
        "morph",
        "any target",
        """
def morph(initial, target, words):
    chains = [[initial]]
    for chain in chains:
        now = chain[-1]
        if now == target:
            return chain
        if one_letter_apart(now, target):
            return chain + [target]
        for w in find_neighbors(words, now):
            if all(w[i] in (now[i], target[i]) for i in range(4)):
                chains.append(chain + [w])
    return None
""",
    ),
    (
        "morph_program",
        "right",
        r"""
def morph_program(puzzle):
    chain = morph(*parse_puzzle(puzzle))
    lines = ["morph failed."]
    if chain:
        lines = ["initial: " + chain.pop(0)]
        while chain:
            lines.append("step {} is: {}".format(len(lines) - 1, chain.pop(0)))
        lines.append("morph success!")
    print("\n".join(lines))
""",
    ),
    (
        "morph_program",
        "from one",
        """
def morph_program(text):
    a, b, words = parse_puzzle(text)
    result = morph(a, b, words)
    if result == None:
        print("morph failed.")
        return
    for i, w in enumerate(result):
        if i == 0:
            print("initial:", w)
        else:
            print("step", i, "is:", w)
    print("morph success!")
""",
    ),
    (
        "morph_program",
        "prints early",
        """
def morph_program(text):
    puzzle = parse_puzzle(text)
    print(f"initial: {puzzle[0]}")
    steps = morph(puzzle[0], puzzle[1], puzzle[2])
    if steps:
        for n in range(len(steps) - 1):
            print(f"step {n} is: {steps[n + 1]}")
    print("morph success!" if steps else "morph failed.")
""",
    ),
    (
        "both_ends_ladder",
        "right",
        """
def grow(graph, edge, paths):
    new = []
    for w in edge:
        for n in graph[w]:
            if n not in paths:
                paths[n] = paths[w] + [n]
                new.append(n)
    return new

def both_ends_ladder(graph, start, goal):
    top, bottom = {start: [start]}, {goal: [goal]}
    upper, lower = [start], [goal]
    while upper and lower:
        both = top.keys() & bottom.keys()
        if both:
            return min((top[w] + bottom[w][-2::-1] for w in both), key=len)
        upper = grow(graph, upper, top)
        lower = grow(graph, lower, bottom)
    return None
""",
    ),
    (
        "both_ends_ladder",
        "right",
        """
def both_ends_ladder(g, a, b):
    if a == b:
        return [a]
    trails = {a: {a: [a]}, b: {b: [b]}}
    q = deque([(a, a), (b, b)])
    while q:
        home, w = q.popleft()
        away = b if home == a else a
        for n in g.neighbors(w):
            if n in trails[away]:
                ladder = trails[home][w] + trails[away][n][::-1]
                return ladder if home == a else ladder[::-1]
            if n not in trails[home]:
                trails[home][n] = trails[home][w] + [n]
                q.append((home, n))
    return None
""",
    ),
    (
        "both_ends_ladder",
        "first meeting",
        """
def both_ends_ladder(graph, start, goal):
    if start == goal:
        return [start]
    paths = [{start: [start]}, {goal: [goal]}]
    queues = [deque([start]), deque([goal])]
    turn = 0
    while queues[0] and queues[1]:
        w = queues[turn].popleft()
        for n in graph.neighbors(w):
            if n not in paths[turn]:
                paths[turn][n] = paths[turn][w] + [n]
                queues[turn].append(n)
                if n in paths[1 - turn]:
                    return paths[0][n] + paths[1][n][::-1][1:]
        turn = 1 - turn
    return None
""",
    ),
    (
        "count_ladders",
        "right",
        """
def count_ladders(graph, start, goal):
    from collections import Counter

    ways = Counter([start])
    old = set()
    while ways and goal not in ways:
        old.update(ways)
        after = Counter()
        for w, number in ways.items():
            after.update({n: number for n in graph[w] if n not in old})
        ways = after
    return ways[goal]
""",
    ),
    (
        "count_ladders",
        "right",
        """
def count_ladders(g, a, b):
    far = nx.single_source_shortest_path_length(g, b)
    memo = {b: 1}

    def ways(w):
        if w not in memo:
            memo[w] = sum(ways(n) for n in g[w] if far[n] < far[w])
        return memo[w]

    return ways(a) if a in far else 0
""",
    ),
    (
        "farthest_word",
        "right",
        """
def farthest_word(graph, start):
    met = [start]
    for w in met:
        met.extend([n for n in graph.neighbors(w) if n not in met])
    return met[-1]
""",
    ),
    (
        "farthest_word",
        "right",
        """
def farthest_word(g, word):
    def outward(ring, inside):
        beyond = {n for w in ring for n in g[w]} - inside
        return outward(beyond, inside | beyond) if beyond else min(ring)

    return outward({word}, {word})
""",
    ),
]
