"""Commit to a guess, then learn why it is right or wrong."""

from html import escape

from ladder.lessons.predictions import QUESTIONS
from ladder.support.errors import LadderError, listed
from ladder.widgets.saving import ProgressFile
from ladder.widgets.view import View, button, message, notice


class Prediction(View):
    kind = "prediction"

    def __init__(self, name: str) -> None:
        super().__init__()
        if name not in QUESTIONS:
            raise LadderError(f"There is no prediction {name!r}. Choose {listed(QUESTIONS, 'or')}.")
        self.name, self.question, self.file = name, QUESTIONS[name], ProgressFile()
        # An experiment's prediction is not saved, so that an instructor can ask the next class.
        saved = None if self.question.experiment else self.file.get("predictions", name)
        self.first: str | None = saved if saved in self.question.choices else None
        self.chosen = self.first
        self.revealed = not self.question.experiment
        self.refresh()

    def on_choose(self, value: str) -> None:
        self.chosen = value

    def on_commit(self) -> None:
        if self.first:
            self.revealed = True
        elif self.chosen:
            self.first = self.chosen
            if not self.question.experiment:
                self.file.put("predictions", self.name, self.first)

    def describe(self) -> str:
        return "\n".join(
            [f"Predict: {self.question.text}", *(f"  ( ) {c}" for c in self.question.choices)]
        )

    def render(self) -> str:
        question = self.question
        choices = "".join(
            button(choice, "choose", choice, aria_pressed=str(choice == self.chosen).lower())
            for choice in question.choices
        )
        done = bool(self.first and self.revealed)
        feedback = message("Now run the experiment, then come back." if self.first else "")
        if done and self.chosen:
            right = self.chosen == question.answer
            again = " Pick another to see why it is right or wrong." * (not right)
            feedback = message(question.choices[self.chosen] + again, "good" if right else "bad")
        label = "Explain" if self.first and not self.revealed else "Commit"
        record = (
            f"You committed to: {escape(self.first)}" if self.first else "Pick one, then commit."
        )
        return (
            f"<div><b>Predict.</b> {escape(question.text)}</div>"
            f'<div class="lw-choices" role="group" aria-label="Choices">{choices}</div>'
            f'<div class="lw-bar">{button(label, "commit", off=done or not self.chosen)}'
            f'<span class="lw-caption">{record}</span></div>{feedback}'
            f"{notice(self.file.notice)}"
        )
