"""Choose the edges among a few words, and hear what is wrong with them."""

from collections.abc import Callable
from itertools import combinations
from math import cos, sin, tau

from ladder.drawing import Drawing, Picture, caption, pill_width
from ladder.rules import Word, changed_positions, one_letter_apart
from ladder.support.errors import LadderError, listed, plural
from ladder.support.inputs import require_words
from ladder.widgets.game import Reply
from ladder.widgets.saving import ProgressFile
from ladder.widgets.view import View, button, message, notice

Edge = tuple[Word, ...]  # Two words, in alphabetical order.
WORDS = "stone store notes shore spare stare shone money".split()
INSTRUCTIONS = Reply(
    "Click one word and then another to join them. Do it again to remove the edge."
)


class EdgeChooser(View):
    kind = "edges"

    def __init__(self, words: list[Word] | None = None) -> None:
        super().__init__()
        self.words = list(dict.fromkeys(require_words(WORDS if words is None else words)))
        if not 2 <= len(self.words) <= 12:
            raise LadderError(f"Give 2 to 12 words, not {len(self.words):,}: try words[:8].")
        self.pairs: set[Edge] = set(combinations(sorted(self.words), 2))
        self.truth = {pair for pair in self.pairs if one_letter_apart(*pair)}
        self.file, self.key = ProgressFile(), " ".join(sorted(self.words))
        self.edges = self.edges_in(self.file.get("edges", self.key))
        self.held: Word | None = None
        self.checked, self.reply = False, INSTRUCTIONS
        self.refresh()

    def edges_in(self, saved: list[list[Word]] | None) -> set[Edge]:
        return self.pairs & set(map(tuple, saved or []))

    def change(self, edit: Callable[[set[Edge]], set[Edge]]) -> None:
        """Make the same edit here and in the file, to which another chooser may have added."""
        self.edges = edit(self.edges)

        def merge(saved: list[list[Word]] | None) -> list[list[Word]]:
            self.edges |= edit(self.edges_in(saved))
            return sorted(map(list, self.edges))

        self.file.update("edges", self.key, merge)

    def on_clear(self) -> None:
        self.change(lambda edges: set())
        self.held, self.checked, self.reply = None, False, INSTRUCTIONS

    def on_pick(self, value: Word) -> None:
        self.checked = False
        if self.held is None:
            self.held, self.reply = value, Reply(f"Now click the word to join to {value}.")
            return
        edge, self.held = tuple(sorted((self.held, value))), None
        if edge not in self.pairs:
            self.reply = Reply("Click a word to begin an edge.")
            return
        if edge in self.edges:
            self.change(lambda edges: edges - {edge})
            done = f"Removed the edge between {listed(edge)}."
        else:
            self.change(lambda edges: edges | {edge})
            done = f"Joined {listed(edge)}."
        self.reply = Reply(f"{done} You have {plural(len(self.edges), 'edge')}.")

    def on_check(self) -> None:
        self.checked, self.held = True, None
        wrong, missing = sorted(self.edges - self.truth), sorted(self.truth - self.edges)
        if wrong:
            self.reply = Reply(f"{why_not(*wrong[0])} Wrong edges are dashed: remove them.", "bad")
        elif missing:
            more = f"{plural(len(missing), 'edge')} still to find. Look again at {missing[0][0]}."
            self.reply = Reply(f"So far so good, with {more}" if self.edges else more, "tip")
        else:
            edges = plural(len(self.truth), "edge")
            self.reply = Reply(f"That is the graph: it has {edges}, and no others.", "good")

    def describe(self) -> str:
        return f"Choose the edges among {listed(self.words)}. Run this cell in JupyterLab to try."

    def still(self) -> Picture:
        return Picture(self.drawing() + caption(self.describe()), self.describe())

    def drawing(self) -> str:
        drawing = Drawing(styles={self.held: "end"})
        wide = max(210, 2.4 * max(map(pill_width, self.words)))
        for index, word in enumerate(self.words):
            angle = tau * (index + 0.5) / len(self.words)
            drawing.places[word] = wide * sin(angle), -130 * cos(angle)
        for a, b in sorted(self.edges):
            wrong = self.checked and (a, b) not in self.truth
            drawing.edges.append((a, b, "bad" if wrong else "strong"))
        joined = ", ".join(map(listed, sorted(self.edges))) or "none"
        return drawing.svg(f"Words to join. Edges so far: {joined}", "pick")

    def render(self) -> str:
        tools = button("Check my edges", "check") + button("Clear", "clear")
        return (
            f'{self.drawing()}<div class="lw-bar">{tools}</div>'
            f"{message(*self.reply)}{notice(self.file.notice)}"
        )


def why_not(a: Word, b: Word) -> str:
    if len(a) != len(b):
        return f"{a} and {b} have different lengths."
    difference = f"differ in {len(changed_positions(a, b))} positions, so no single step joins them"
    if sorted(a) == sorted(b):
        return f"{a} and {b} have the same letters, but they {difference}."
    return f"{a} and {b} {difference}."
