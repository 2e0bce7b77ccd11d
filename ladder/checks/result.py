"""What a check found. `display` decides how it looks."""

from dataclasses import dataclass, field
from typing import Literal

from ladder.checks import display

Status = Literal["unattempted", "correct", "wrong", "crashed", "too slow"]


@dataclass(frozen=True)
class Mistake:
    """A known misconception."""

    title: str  # A few words, for the instructor's chart.
    advice: str  # What to think about, without the code.

    def about(self, **details: object) -> "Mistake":
        return Mistake(self.title, self.advice.format(**details))


@dataclass(repr=False)
class Result:
    name: str
    status: Status
    summary: str
    advice: str = ""
    mistake: str = ""  # The title of the mistake that was recognised, if one was.
    facts: list[tuple[str, str]] = field(default_factory=list)  # The call, what came back, ...
    ladder: list[str] = field(default_factory=list)
    bad_rung: int | None = None

    @property
    def passed(self) -> bool:
        return self.status == "correct"

    @property
    def message(self) -> str:
        """The whole verdict as plain text."""
        return display.result_text(self)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return display.result_html(self)
