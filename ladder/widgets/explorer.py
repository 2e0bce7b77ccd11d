"""Two ways to look around the word graph."""

from itertools import islice, pairwise
from math import cos, sin, tau

from ladder.course.lexicon import first_pair, lexicon_of
from ladder.drawing import Drawing, caption, in_layers, pill_width, spread_out
from ladder.graph import build_graph
from ladder.rules import Word, changed_positions
from ladder.search import layers_from
from ladder.solver import Solver
from ladder.support.errors import plural
from ladder.support.inputs import require_known
from ladder.widgets.view import View, button, form, message, text_box
from ladder.words import tidy

MOST_LADDERS = 200
MOST_IN_LAYER = 12
MOST_ON_ISLAND = 14
MOST_NEIGHBORS = 40


class LadderExplorer(View):
    """All the shortest ladders between two words or, when there is none, their two islands."""

    kind = "explorer"

    def __init__(
        self, start: Word | None = None, goal: Word | None = None, words: list[Word] | None = None
    ) -> None:
        super().__init__()
        self.lexicon = lexicon_of(words)
        self.on_pair(*first_pair(self.lexicon, start, goal, ("cold", "warm")))
        self.refresh()

    def on_pair(self, start: Word, goal: Word) -> None:
        self.start, self.goal = start, goal = self.lexicon.puzzle(start, goal)
        common = Solver(self.lexicon.words_for(start, goal))
        if common.ladder(start, goal):
            self.show_ladders(common, "")
        elif self.lexicon.solver.ladder(start, goal):
            self.show_ladders(
                self.lexicon.solver, " The common words have none, so these use rarer ones."
            )
        else:
            self.summary = f"There is no ladder: {start} and {goal} live on different islands."
            self.summary += " That is counting rare words too." * (not self.lexicon.name)
            self.picture = f'<div class="lw-lanes">{self.island(start)}{self.island(goal)}</div>'

    def show_ladders(self, solver: Solver, remark: str) -> None:
        ladders = list(islice(solver.all_ladders(self.start, self.goal), MOST_LADDERS + 1))
        layers: list[dict[Word, None]] = [{} for _ in ladders[0]]
        edges: dict[tuple[Word, Word], None] = {}
        drawn = 0
        for ladder in ladders[:MOST_LADDERS]:
            if any(len({*layer, word}) > MOST_IN_LAYER for layer, word in zip(layers, ladder)):
                break
            for layer, word in zip(layers, ladder):
                layer[word] = None
            edges |= dict.fromkeys(pairwise(ladder))
            drawn += 1
        total = plural(len(ladders), "shortest ladder")
        if len(ladders) > MOST_LADDERS:
            total = f"More than {MOST_LADDERS} shortest ladders"
        capped = f" Only the first {drawn} are drawn." * (drawn < len(ladders))
        self.summary = f"{total} of {plural(len(layers) - 1, 'step')}.{capped}{remark}"
        drawing = Drawing(in_layers(list(map(list, layers)), edges), [(a, b, "") for a, b in edges])
        drawing.styles = {self.start: "end", self.goal: "end"}
        self.picture = drawing.svg(f"{self.summary} The first is {', '.join(ladders[0])}.")

    def island(self, word: Word) -> str:
        island = [
            other for layer in layers_from(self.lexicon.solver.neighbors, word) for other in layer
        ]
        graph = build_graph(island[:MOST_ON_ISLAND])
        text = f"The island of {word} has {plural(len(island), 'word')}."
        text += f" Only the nearest {len(graph)} are drawn." * (len(graph) < len(island))
        drawing = Drawing(
            spread_out(graph, 340), [(a, b, "") for a, b in graph.edges], {word: "end"}
        )
        return f"<div>{caption(text)}{drawing.svg(', '.join(graph))}</div>"

    def describe(self) -> str:
        return f"From {self.start} to {self.goal}: {self.summary}"

    def render(self) -> str:
        boxes = text_box("From", "start", self.start), text_box("to", "goal", self.goal)
        return f"{form('pair', 'Show', *boxes)}{message(self.summary)}<div>{self.picture}</div>"


class WordWalker(View):
    """One word among its neighbours. Click a neighbour to go there."""

    kind = "walker"

    def __init__(self, word: Word | None = None, words: list[Word] | None = None) -> None:
        super().__init__()
        self.lexicon = lexicon_of(words)
        self.on_jump(first_pair(self.lexicon, word, word, ("stone", "stone"))[0])
        self.refresh()

    def on_jump(self, word: Word) -> None:
        require_known(self.lexicon.accepted, word := tidy(word))
        self.trail = [word]

    def on_go(self, value: Word) -> None:
        if value in self.trail:
            del self.trail[self.trail.index(value) + 1 :]
        elif value in self.lexicon.solver.neighbors(self.trail[-1]):
            self.trail.append(value)

    def describe(self) -> str:
        word = self.trail[-1]
        return f"{word} has {plural(len(self.lexicon.common_neighbors(word)), 'neighbour')}."

    def render(self) -> str:
        word = self.trail[-1]
        near = sorted(self.lexicon.common_neighbors(word), key=lambda w: changed_positions(word, w))
        shown = near[:MOST_NEIGHBORS]
        drawing = Drawing(
            {word: (0, 0)}, styles=dict.fromkeys(self.trail, "strong") | {word: "end"}
        )
        changes = [changed_positions(word, other)[0] for other in shown]
        bunches = sorted(set(changes))
        for index, other in enumerate(shown):
            slot = index + bunches.index(changes[index])  # An empty slot between two bunches.
            angle = tau * slot / (len(shown) + len(bunches))
            ring = 0.62 if len(shown) > 12 and index % 2 else 1  # A crowd stands in two rings.
            wide = max(240, (len(shown) + len(bunches)) * pill_width(word) / 4)
            drawing.places[other] = (
                ring * wide * sin(angle),
                -ring * max(125, 7 * len(shown)) * cos(angle),
            )
            drawing.edges.append((word, other, "strong" * (other in self.trail[-2:])))
        text = self.describe() + f" Only {len(shown)} are drawn." * (len(shown) < len(near))
        trail = " → ".join(button(step, "go", step) for step in self.trail)
        return (
            form("jump", "Go", text_box("Start at", "word", self.trail[0]))
            + message(text + " Click one to go there." * bool(near))
            + f"<div>{drawing.svg(f'The neighbours of {word}', 'go')}</div>"
            + f'<div class="lw-bar">Your path: {trail}</div>'
        )
