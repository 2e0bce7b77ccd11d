"""The search player: step through a recorded search, with the words in layers by distance."""

from html import escape
from math import ceil, sqrt
from typing import Any

from ladder.drawing import WIDTH, frame, note, pill, pill_width
from ladder.rules import Ladder, Word, changed_positions
from ladder.search import Neighbors, layers_from
from ladder.solver import Solver
from ladder.support.errors import LadderError, listed, plural
from ladder.widgets.expansions import STRATEGIES, Step, record
from ladder.widgets.pair_view import PairView, local_button
from ladder.widgets.view import menu, static

Column = tuple[str, list[Word]]  # Its title and its words.
HEIGHT = 236
MOST_WORDS = 12_000
# For each strategy: what its waiting words are called, and why a word goes next.
WORDING = {
    "breadth-first": ("Queue", "has waited longest"),
    "depth-first": ("Stack", "is the newest word"),
    "greedy": ("Waiting, best first", "looks most like the goal"),
    "both ends": ("Waiting, on both sides", "is next on its side"),
}


class SearchPlayer(PairView):
    kind = "player"
    _esm = static("view.js", "player.js")

    def __init__(
        self,
        start: Word | None = None,
        goal: Word | None = None,
        words: list[Word] | None = None,
        strategy: str = "breadth-first",
    ) -> None:
        if strategy not in STRATEGIES:
            raise LadderError(
                f"There is no strategy {strategy!r}. Choose {listed(STRATEGIES, 'or')}."
            )
        self.strategy = strategy
        super().__init__(start, goal, words, usual=("oil", "gas"))

    def on_strategy(self, value: str) -> None:
        self.strategy = value
        self.on_pair(self.start, self.goal)

    def recording(self, start: Word, goal: Word) -> dict[str, Any]:
        neighbors = Solver(self.lexicon.words_for(start, goal)).neighbors
        steps, ladder = record(STRATEGIES[self.strategy], neighbors, start, goal)
        ends = [start, goal] if self.strategy == "both ends" else [start]
        found = dict.fromkeys(ends, 0) | {w: n for n, step in enumerate(steps, 1) for w in step.new}
        found.setdefault(goal, len(steps) if ladder else len(steps) + 99)
        if len(found) > MOST_WORDS:
            raise LadderError(
                f"This search meets over {MOST_WORDS:,} words, too many to draw. Try a closer pair."
            )
        self.stage, places = stage(self.columns(neighbors, steps, ends, found), found)
        index = {word: number for number, word in enumerate(found)}
        parent = {word: index[step.word] for step in steps for word in step.new}
        expanded = {step.word: number for number, step in enumerate(steps, 1)}
        return {
            "words": [
                {
                    "text": word,
                    "place": places[word],
                    "found": found[word],
                    "expanded": expanded.get(word),
                    "parent": parent.get(word),
                    "rank": self.rank(word, goal, number),
                }
                for word, number in index.items()
            ],
            "frames": [
                {"says": says, "word": index.get(word), "path": [index[w] for w in path]}
                for says, word, path in self.frames(steps, ladder, ends, goal)
            ],
            "steps": len(steps),
            "waiting": WORDING[self.strategy][0],
        }

    def columns(
        self, neighbors: Neighbors, steps: list[Step], ends: list[Word], found: dict[Word, int]
    ) -> list[Column]:
        """The words by their distance from the start or, for a search back from it, the goal."""
        side = {end: end for end in ends}
        for step in steps:
            side |= dict.fromkeys(step.new, side[step.word])
        columns: list[Column] = []
        for end in dict.fromkeys(ends):
            layers = [
                [word for word in layer if word in found and side.get(word, ends[0]) == end]
                for layer in layers_from(neighbors, end)
            ]
            while not layers[-1]:
                layers.pop()
            if end == ends[0]:
                columns += [(plural(n, "step"), layer) for n, layer in enumerate(layers)]
            else:
                columns += [(f"{n} back", layer) for n, layer in enumerate(layers)][::-1]
        placed = {word for _, layer in columns for word in layer}
        stranded = [word for word in found if word not in placed]
        return columns + [("cut off", stranded)] * bool(stranded)

    def rank(self, word: Word, goal: Word, number: int) -> int:
        """Where a word stands among those waiting."""
        if self.strategy == "greedy":
            return len(changed_positions(word, goal)) * MOST_WORDS + number
        return -number if self.strategy == "depth-first" else number

    def frames(
        self, steps: list[Step], ladder: Ladder | None, ends: list[Word], goal: Word
    ) -> list[tuple[str, Word, Ladder]]:
        """For each frame: one sentence, the current word, and the ladder traced so far."""
        frames: list[tuple[str, Word, Ladder]] = [
            (f"At first only {listed(ends)} can be expanded. Press Play or Step.", "", [])
        ]
        for step in steps:
            shown = step.new[:5] + [f"{len(step.new) - 5} more"] * (len(step.new) > 5)
            outcome = (
                f"{listed(shown)} {'is' if len(step.new) == 1 else 'are'} new"
                if shown
                else "none is new"
            )
            if ladder and step is steps[-1]:
                outcome = (
                    "one was reached from the other end"
                    if len(ends) == 2
                    else f"one is the goal, {goal}"
                )
            reason = WORDING[self.strategy][1]
            frames.append(
                (
                    (
                        f"{step.word} {reason}: of its {plural(len(step.neighbors), 'neighbour')},"
                        f" {outcome}."
                    ),
                    step.word,
                    [],
                )
            )
        if not ladder:
            return [*frames, ("Nothing is left to expand, so this list has no ladder.", "", [])]
        for rung in range(len(ladder) - 1, 0, -1) if len(ladder) <= 16 else []:
            says = f"Trace back: before {ladder[rung]} comes {ladder[rung - 1]}."
            frames.append((says, ladder[rung - 1], ladder[rung - 1 :]))
        text = " → ".join(ladder if len(ladder) <= 14 else [*ladder[:5], "…", *ladder[-5:]])
        says = (
            f"{plural(len(ladder) - 1, 'step')}, after expanding {plural(len(steps), 'word')}:"
            f" {text}"
        )
        return [*frames, (says, "", ladder)]

    def describe(self) -> str:
        return (
            f"A {self.strategy} search from {self.start} to {self.goal}."
            f" {self.data['frames'][-1]['says']}"
        )

    def render(self) -> str:
        controls = "".join([
            menu("Strategy", "strategy", STRATEGIES, self.strategy, "strategy"),
            local_button("Play", "play"),
            local_button("Back", "back"),
            local_button("Step", "step"),
            local_button("End", "end"),
            '<input type="range" aria-label="Position in the search" min="0">',
        ])  # fmt: skip
        return (
            f'{self.chooser()}<div class="lw-bar">{controls}</div><div class="lw-says"'
            f' role="status"></div>{self.stage}<div class="lw-queue"><b></b>'
            ' <span></span></div><div class="lw-caption"><span class="lw-tally"></span> Orange'
            " outlines are waiting, grey words are visited, and blue is the route to the current"
            " word.</div>"
        )


def stage(columns: list[Column], order: dict[Word, int]) -> tuple[str, dict[Word, list[float]]]:
    """A column for each distance. A small layer shows its words, and a large one a dot for each.

    Also returns each word's x and y, and the x of the middle of its column.
    """
    layers = [layer for _, layer in columns]
    titles = [title if len(columns) <= 14 else title.split()[0] for title, _ in columns]
    column = min(150, WIDTH / len(layers))
    pitch = min(16, 0.9 * sqrt((column - 8) * HEIGHT / max(map(len, layers))))
    parts, places, number = [], {}, {word: index for index, word in enumerate(order)}
    for depth, layer in enumerate(layers):
        middle = (depth + 0.5) * column
        parts.append(
            f'<rect class="lw-band" x="{depth * column + 2:.0f}" y="-4" width="{column - 4:.0f}"'
            f' height="{HEIGHT + 8}" rx="6"/>'
        )
        parts.append(note((middle, -16), titles[depth]))
        spelled = len(layer) <= HEIGHT // 29 and pill_width(layers[0][0]) <= column
        across = (
            1
            if spelled
            else max(
                1,
                min(int((column - 8) // pitch), ceil(sqrt(len(layer)))),
                ceil(len(layer) * pitch / HEIGHT),
            )
        )
        rows = ceil(len(layer) / across)
        for index, word in enumerate(sorted(layer, key=number.__getitem__)):
            row, place = divmod(index, across)
            x = middle + (place - (across - 1) / 2) * min(pitch, (column - 8) / across)
            y = HEIGHT / 2 + (row - (rows - 1) / 2) * min(29 if spelled else pitch, HEIGHT / rows)
            places[word] = [round(x, 1), round(y, 1), round(middle, 1)]
            tag = f' data-n="{number[word]}"'
            dot = (
                f'<circle cx="{x:.1f}" cy="{y:.1f}"'
                f' r="{0.33 * pitch:.1f}"><title>{escape(word)}</title></circle>'
            )
            parts.append(
                pill(word, (x, y), "lw-dot unseen", tag)
                if spelled
                else f'<g class="lw-dot unseen"{tag}>{dot}</g>'
            )
    parts.append('<g class="lw-route"></g>')
    box = -20, -30, column * len(layers) + 40, HEIGHT + 44
    return (
        frame(parts, box, "The words of the search, in columns by their distance from the start"),
        places,
    )
