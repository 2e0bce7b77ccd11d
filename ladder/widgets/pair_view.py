"""The base of the widgets that animate a search on one pair of words."""

import json
from collections.abc import Callable
from typing import Any

import traitlets

from ladder.course.content import worksheet_pairs
from ladder.course.lexicon import first_pair, lexicon_of
from ladder.drawing import attributes
from ladder.rules import Word
from ladder.widgets.forms import Form, PairChooser
from ladder.widgets.view import View, styles


class Animation(View):
    """Python records the search, and the page plays the recording without asking it again."""

    _css = styles("stage.css", "player.css")
    data = traitlets.Dict().tag(sync=True)

    def __init__(self, choose: Callable[[Word, Word], None]) -> None:
        super().__init__()
        self.choose, self.body = choose, ""

    def load(self, data: dict[str, Any], body: str) -> None:
        with self.hold_sync():
            self.data, self.body = data, body
            self.refresh()

    def on_pair(self, value: str) -> None:
        """A control was pressed while the boxes held a new pair."""
        self.choose(*json.loads(value))

    def describe(self) -> str:
        return "An animation of a search."

    def render(self) -> str:
        pair = attributes(data_action="pair", data_value=json.dumps(self.data["pair"]))
        return f"{self.body}<button hidden{pair}></button>"


class PairView(Form):
    """A form for choosing a pair, above the animation of its search."""

    def __init__(
        self,
        animation: type[Animation],
        start: Word | None,
        goal: Word | None,
        words: list[Word] | None,
        usual: tuple[Word, Word],
    ) -> None:
        super().__init__()
        self.lexicon = lexicon_of(words)
        pair = first_pair(self.lexicon, start, goal, usual)
        self.pair = PairChooser(self, self.lexicon, *pair, self.load, worksheet_pairs())
        self.animation = animation(lambda *pair: self.attempt(self.pair.choose, *pair))
        self.load(*pair)

    def recording(self, start: Word, goal: Word) -> tuple[dict[str, Any], str]:
        """The data that the page plays, and the HTML that it plays it in."""
        raise NotImplementedError

    def load(self, start: Word, goal: Word) -> None:
        data, body = self.recording(start, goal)
        self.data: dict[str, Any] = data | {"pair": [start, goal]}
        self.animation.load(self.data, body)


def local_button(text: str, name: str) -> str:
    """A button that the page handles itself."""
    return f'<button type="button" data-do="{name}">{text}</button>'
