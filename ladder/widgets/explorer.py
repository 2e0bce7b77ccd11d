"""All the shortest ladders between two words or, when there is none, their two islands."""

from itertools import islice, pairwise

import ipywidgets

from ladder.course.lexicon import first_pair, lexicon_of
from ladder.drawing import Drawing, Picture, caption, in_layers
from ladder.rules import Ladder, Word
from ladder.solver import Solver
from ladder.support.errors import plural
from ladder.widgets.forms import Form, PairChooser
from ladder.widgets.pictures import island_picture

MOST_LADDERS = 200
MOST_IN_LAYER = 12
MOST_ON_ISLAND = 14
RARE_KEY = "A dashed word is a rare one."


class LadderExplorer(Form):
    """It looks among the common words first, and says so when it needs the rare ones."""

    kind = "explorer"

    def __init__(
        self, start: Word | None = None, goal: Word | None = None, words: list[Word] | None = None
    ) -> None:
        super().__init__()
        self.lexicon = lexicon_of(words)
        start, goal = first_pair(self.lexicon, start, goal, ("cold", "warm"))
        self.pair = PairChooser(self, self.lexicon, start, goal, self.explore, label="Show")
        self.canvas = ipywidgets.HTML()
        self.explore(start, goal)
        self.show(self.pair, self.message, self.canvas)

    def explore(self, start: Word, goal: Word) -> None:
        has_rare_words = self.lexicon.common != self.lexicon.accepted
        common = Solver(self.lexicon.words_for(start, goal))
        if common.ladder(start, goal):
            summary, picture = self.ladders(common, start, goal)
            if has_rare_words:
                summary += " Only common words are used between the two ends."
        elif self.lexicon.solver.ladder(start, goal):
            summary, picture = self.ladders(self.lexicon.solver, start, goal)
            summary += f" The common words have none, so rare ones are used too. {RARE_KEY}"
        else:
            summary = f"There is no ladder: {start} and {goal} live on different islands."
            if has_rare_words:
                summary += f" That is counting rare words too. {RARE_KEY}"
            picture = f'<div class="lw-islands">{self.island(start)}{self.island(goal)}</div>'
        self.summary, self.canvas.value = summary, picture
        self.say(summary)

    def ladders(self, solver: Solver, start: Word, goal: Word) -> tuple[str, str]:
        """A sentence about the shortest ladders, and a drawing of them."""
        ladders = list(islice(solver.all_ladders(start, goal), MOST_LADDERS + 1))
        drawn = those_that_fit(ladders[:MOST_LADDERS])
        total = plural(len(ladders), "shortest ladder")
        if len(ladders) > MOST_LADDERS:
            total = f"More than {MOST_LADDERS} shortest ladders"
        summary = f"{total} of {plural(len(ladders[0]) - 1, 'step')}."
        if len(drawn) < len(ladders):
            summary += f" Only the first {len(drawn)} are drawn."
        layers = [list(dict.fromkeys(rungs)) for rungs in zip(*drawn)]
        edges = list(dict.fromkeys(step for ladder in drawn for step in pairwise(ladder)))
        drawing = Drawing(in_layers(layers, edges), [(a, b, "") for a, b in edges])
        drawing.styles = {word: "faint" for word in drawing.places.keys() - self.lexicon.common}
        drawing.styles |= {start: "end", goal: "end"}
        return summary, drawing.svg(f"{summary} The first is {', '.join(ladders[0])}.")

    def island(self, word: Word) -> str:
        neighbors, common = self.lexicon.solver.neighbors, self.lexicon.common
        return f"<div>{island_picture(neighbors, word, MOST_ON_ISLAND, 300, common).html}</div>"

    def describe(self) -> str:
        return f"From {self.pair.start} to {self.pair.goal}: {self.summary}"

    def still(self) -> Picture:
        return Picture(caption(self.describe()) + self.canvas.value, self.describe())


def those_that_fit(ladders: list[Ladder]) -> list[Ladder]:
    """The first ladders, for as long as no layer grows too tall to read."""
    layers: list[set[Word]] = [set() for _ in ladders[0]]
    for count, ladder in enumerate(ladders):
        for layer, word in zip(layers, ladder):
            layer.add(word)
        if max(map(len, layers)) > MOST_IN_LAYER:
            return ladders[:count]
    return ladders
