"""The base of the widgets that animate a search on one pair of words."""

from typing import Any

import traitlets

from ladder.course import WORKSHEET
from ladder.course.lexicon import first_pair, lexicon_of
from ladder.rules import Word
from ladder.widgets.view import View, button, form, text_box


class PairView(View):
    """Python records the search, and the page plays the recording without asking it again."""

    data = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        start: Word | None,
        goal: Word | None,
        words: list[Word] | None,
        usual: tuple[Word, Word],
    ) -> None:
        super().__init__()
        self.lexicon = lexicon_of(words)
        self.on_pair(*first_pair(self.lexicon, start, goal, usual))
        self.refresh()

    def recording(self, start: Word, goal: Word) -> dict[str, Any]:
        raise NotImplementedError

    def on_pair(self, start: Word, goal: Word) -> None:
        pair = self.lexicon.puzzle(start, goal)
        self.data = self.recording(*pair)
        self.start, self.goal = pair

    def on_preset(self, value: str) -> None:
        self.on_pair(*value.split())

    def chooser(self) -> str:
        presets = [
            button(
                f"{a}→{b}",
                "preset",
                f"{a} {b}",
                aria_pressed=str((a, b) == (self.start, self.goal)).lower(),
            )
            for a, b in WORKSHEET
            if {a, b} <= self.lexicon.accepted
        ]
        boxes = text_box("From", "start", self.start, 6), text_box("to", "goal", self.goal, 6)
        return form(
            "pair", "Go", f"<span>{' '.join(presets)}</span>", f"<span>{' '.join(boxes)}</span>"
        )


def local_button(text: str, name: str) -> str:
    """A button that the page handles itself."""
    return f'<button type="button" data-do="{name}">{text}</button>'
