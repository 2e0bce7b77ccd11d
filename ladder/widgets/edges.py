"""Question 2.1: choose the edges among a few words, and hear what is wrong with them."""

from math import cos, sin, tau

from ladder.drawing import Drawing
from ladder.graph import build_graph
from ladder.rules import Word, changed_positions
from ladder.support.errors import LadderError, listed, plural
from ladder.support.inputs import require_words
from ladder.widgets.view import View, button, message

WORDS = "stone store notes shore spare stare shone money".split()


class EdgeChooser(View):
    kind = "edges"

    def __init__(self, words: list[Word] | None = None) -> None:
        super().__init__()
        self.words = list(dict.fromkeys(require_words(WORDS if words is None else words)))
        if not 2 <= len(self.words) <= 12:
            raise LadderError(f"Give 2 to 12 words, not {len(self.words):,}: try words[:8].")
        self.truth = {tuple(sorted(edge)) for edge in build_graph(self.words).edges}
        self.on_clear()
        self.refresh()

    def on_clear(self) -> None:
        self.edges: set[tuple[Word, ...]] = set()
        self.held: Word | None = None
        self.checked = False
        self.reply = (
            "Click one word and then another to join them. Do it again to remove the edge.",
            "",
        )

    def on_pick(self, value: Word) -> None:
        self.checked = False
        if self.held is None:
            self.held, self.reply = value, (f"Now click the word to join to {value}.", "")
            return
        edge, self.held = tuple(sorted((self.held, value))), None
        if edge[0] == edge[1]:
            self.reply = "Click a word to begin an edge.", ""
            return
        self.edges ^= {edge}
        verb = "Joined" if edge in self.edges else "Removed the edge between"
        self.reply = f"{verb} {listed(edge)}. You have {plural(len(self.edges), 'edge')}.", ""

    def on_check(self) -> None:
        self.checked, self.held = True, None
        wrong, missing = sorted(self.edges - self.truth), sorted(self.truth - self.edges)
        if wrong:
            self.reply = f"{why_not(*wrong[0])} Wrong edges are dashed: remove them.", "bad"
        elif missing:
            more = f"{plural(len(missing), 'edge')} still to find. Look again at {missing[0][0]}."
            self.reply = "Those are right, with " * bool(self.edges) + more, "tip"
        else:
            self.reply = f"That is the graph: all {len(self.truth)} edges, and no others.", "good"

    def describe(self) -> str:
        return f"Choose the edges among {listed(self.words)}. Run this cell in JupyterLab to try."

    def render(self) -> str:
        drawing = Drawing(styles={self.held: "end"})
        for index, word in enumerate(self.words):
            angle = tau * (index + 0.5) / len(self.words)
            drawing.places[word] = 210 * sin(angle), -130 * cos(angle)
        for a, b in sorted(self.edges):
            drawing.edges.append(
                (a, b, "bad" if self.checked and (a, b) not in self.truth else "strong")
            )
        tools = button("Check my edges", "check") + button("Clear", "clear")
        joined = ", ".join(map(listed, sorted(self.edges))) or "none"
        picture = drawing.svg(f"Words to join. Edges so far: {joined}", "pick")
        return f'{picture}<div class="lw-bar">{tools}</div>{message(*self.reply)}'


def why_not(a: Word, b: Word) -> str:
    if len(a) != len(b):
        return f"{a} and {b} have different lengths."
    changed = changed_positions(a, b)
    anagram = "have the same letters, but they " * (sorted(a) == sorted(b))
    return f"{a} and {b} {anagram}differ in {len(changed)} positions, so no single step joins them."
