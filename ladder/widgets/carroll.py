"""Lewis Carroll's own puzzles, on the board, against his score."""

import ipywidgets

from ladder.course.lexicon import lexicon_of
from ladder.drawing import Picture
from ladder.rules import Ladder, Word
from ladder.support.errors import LadderError, plural
from ladder.widgets.board import Board
from ladder.widgets.forms import Form, row
from ladder.widgets.game import Reply

# From Doublets (1879): the start, the goal, and the number of steps in his chain.
DOUBLETS = """
    head tail 5, pig sty 5, wet dry 4, eye lid 4, ape man 6, oat rye 4, tea hot 4, elm oak 8,
    one two 9, four five 7, nose chin 6, hare soup 7, pity good 7, poor rich 6, tree wood 8,
    comb hair 7, army navy 8, hook fish 7, mine coal 6, blue pink 10, fish bird 7,
    wheat bread 7, tears smile 6, pitch tents 6, steal coins 8, raven miser 4, grass green 8,
    flour bread 6, rogue beast 11, quell bravo 11, costs pence 10, black white 8,
    shoes crust 10, furies barrel 6, kettle holder 10
"""
SCORES = {(a, b): int(steps) for a, b, steps in map(str.split, DOUBLETS.split(","))}


class BeatCarroll(Form):
    """A menu of those of his puzzles that the word list has, above a board."""

    kind = "carroll"

    def __init__(self, words: list[Word] | None = None) -> None:
        super().__init__()
        known = lexicon_of(words).accepted
        self.puzzles = {f"{a} → {b}": (a, b) for a, b in SCORES if a in known and b in known}
        if not self.puzzles:
            raise LadderError(
                "This word list has none of Carroll's puzzles. Use Board(start, goal, words)."
            )
        self.menu = ipywidgets.Dropdown(options=list(self.puzzles), description="Puzzle")
        self.board = CarrollBoard(*self.puzzles[self.menu.value], words)
        self.watch(self.menu, self.choose)
        self.show(row(self.menu), self.board)

    def choose(self, puzzle: str) -> None:
        self.board.begin(*self.puzzles[puzzle])
        self.board.refresh()

    @property
    def ladder(self) -> Ladder | None:
        """The finished ladder, or None while there is a gap in it."""
        return self.board.ladder

    def describe(self) -> str:
        return self.board.describe()

    def still(self) -> Picture:
        return self.board.still()


class CarrollBoard(Board):
    @property
    def his_steps(self) -> int:
        return SCORES[self.game.start, self.game.goal]

    def say(self, reply: Reply) -> None:
        if self.ladder:
            lead = self.his_steps - (len(self.ladder) - 1)
            if lead > 0:
                outcome = f"You beat Carroll by {lead}!"
            elif lead < 0:
                outcome = f"Carroll wins by {-lead}."
            else:
                outcome = "You tie with Carroll."
            reply = Reply(f"{outcome} {reply.text}", reply.tone)
        super().say(reply)

    def score(self) -> str:
        return f"Carroll: {plural(self.his_steps, 'step')} · {super().score()}"
