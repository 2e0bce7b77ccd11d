"""Forms made of ipywidgets' stock controls."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets

from ladder.course.lexicon import Lexicon
from ladder.rules import Word
from ladder.widgets.display import Displayed
from ladder.widgets.view import View


class Line(View):
    """A line of a form that screen readers speak when it changes.

    Each form has one for its errors, which also brings our styles and keys to the page.
    """

    def __init__(self, role: str, hider: str = "") -> None:
        super().__init__()
        self.role, self.hider = role, hider
        self.write("", "")

    def describe(self) -> str:
        return self.text

    def write(self, text: str, style: str) -> None:
        self.text = text
        self.html = f'<div class="{style}" role="{self.role}">{escape(text)}</div>{self.hider}'


class Form(Displayed, ipywidgets.VBox):
    """A frame of controls. Whatever goes wrong in their callbacks is shown inside it."""

    def __init__(self) -> None:
        super().__init__()
        for name in "lw", "lw-frame", "lw-form", f"ladder-{self.kind}":
            self.add_class(name)
        self.message = Line("status")
        self.error_line = Line("alert", self.still_hider())

    def show(self, *parts: ipywidgets.Widget) -> None:
        """Lay the parts out from top to bottom. Errors appear under the first."""
        self.children = [*parts[:1], self.error_line, *parts[1:]]
        for part in parts:
            if isinstance(part, View) and not isinstance(part, Line):
                part.observe(lambda _: self.update_still(), "html")

    def button(
        self, text: str, action: Callable[[], object], submit: bool = False
    ) -> ipywidgets.Button:
        """With `submit`, Enter in a box of the same row presses the button."""
        button = ipywidgets.Button(description=text)
        button.on_click(lambda _: self.attempt(action))
        if submit:
            button.add_class("lw-submit")
        return button

    def watch(self, control: ipywidgets.Widget, action: Callable[[Any], object]) -> None:
        """Call the action with each new value of the control."""
        control.observe(lambda change: self.attempt(action, change["new"]), "value")

    def say(self, text: str, tone: str = "") -> None:
        """The tone is "good", "bad" or "tip", and adds a mark and a colour."""
        self.message.write(text, f"lw-message {tone}")

    def refresh(self) -> None:
        self.error_line.write(self.error, "lw-error")
        self.update_still()


def row(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    """Controls side by side, which wrap in a narrow window."""
    box = ipywidgets.HBox(controls)
    box.add_class("lw-row")
    return box


def text_box(label: str, value: str, letters: int = 8) -> ipywidgets.Text:
    """A box that sends its text on Enter, or when the focus leaves it."""
    width = f"{0.62 * letters + 0.55 * len(label) + 2:.1f}em"
    return ipywidgets.Text(
        value, description=label, continuous_update=False, layout={"width": width}
    )


class PairChooser(ipywidgets.HBox):
    """Two boxes for a start and a goal, and a button for each ready-made pair that the list has.

    `on_pair(start, goal)` is called with a pair that the list accepts, but not with the first.
    """

    def __init__(
        self,
        form: Form,
        lexicon: Lexicon,
        start: Word,
        goal: Word,
        on_pair: Callable[[Word, Word], object],
        presets: Iterable[tuple[Word, Word]] = (),
        label: str = "Go",
    ) -> None:
        super().__init__()
        self.add_class("lw-row")
        self.form, self.lexicon, self.on_pair = form, lexicon, on_pair
        self.boxes = text_box("From", start), text_box("to", goal)
        self.go = form.button(label, self.submit, submit=True)
        self.presets = {
            pair: self.preset(*pair) for pair in presets if set(pair) <= lexicon.accepted
        }
        self.children = [*self.presets.values(), row(*self.boxes, self.go)]
        self.mark(start, goal)

    def preset(self, start: Word, goal: Word) -> ipywidgets.Button:
        return self.form.button(f"{start}→{goal}", lambda: self.choose(start, goal))

    @property
    def edited(self) -> bool:
        """Do the boxes hold something else than the pair in use?"""
        return [box.value for box in self.boxes] != [self.start, self.goal]

    def submit(self) -> None:
        self.choose(self.boxes[0].value, self.boxes[1].value)

    def choose(self, start: Word, goal: Word) -> None:
        pair = self.lexicon.puzzle(start, goal)
        self.on_pair(*pair)
        self.mark(*pair)

    def mark(self, start: Word, goal: Word) -> None:
        """Show which pair is in use."""
        self.start, self.goal = start, goal
        self.boxes[0].value, self.boxes[1].value = start, goal
        for pair, button in self.presets.items():
            button.button_style = "primary" if pair == (start, goal) else ""
