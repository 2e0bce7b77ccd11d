"""Question 1.1: three ladders solved by hand."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from ladder.checks import verdicts
from ladder.checks.exercise import Question
from ladder.checks.ladders import as_ladder, flaw_in
from ladder.checks.result import Mistake, Result
from ladder.lessons.puzzles import common_solver
from ladder.support.errors import plural
from ladder.words import load_words, tidy

ONE_STRING = Mistake(
    "One string instead of a list",
    "Each word needs its own quotes, with commas between them and square brackets around them "
    'all, like `["oil", "nil", "nip"]`. A finished board offers this, ready to copy.',
)
MISTAKES = {
    "jump": Mistake(
        "Two letters changed",
        "A step changes one letter and leaves the others where they are. Is a word missing here?",
    ),
    "word": Mistake(
        "A non-word",
        "Every rung must be in the dictionary, which has no names and no abbreviations. The board "
        "tells you at once whether it knows a word.",
    ),
    "end": Mistake("A missing end", "The list includes both ends: the start first, the goal last."),
    "length": Mistake(
        "A word of the wrong length",
        "Letters are changed, never added or dropped. If two words have run together, a comma is "
        "missing between them.",
    ),
    "repeat": Mistake("A repeated word", "Take one of the two out."),
}


@cache
def accepted(length: int) -> frozenset[str]:
    return frozenset(load_words(length, "large"))


@dataclass(kw_only=True)
class HandLadder(Question):
    notebook: str = "01_part1_array"
    points: float = 0.5

    def examine(self, answer: Any) -> Result:
        start, goal = self.name.split("_to_")
        if (
            answer is None
            or answer is ...
            or (isinstance(answer, list | tuple | str) and not answer)
        ):
            return verdicts.unattempted(self.name)
        ladder = as_ladder([answer] if isinstance(answer, str) else answer)
        if ladder is None:
            summary = f"This should be a list of words, but it is {verdicts.show(answer)}."
            return Result(self.name, "wrong", summary, ONE_STRING.advice)
        if isinstance(answer, str) or (len(ladder) == 1 and re.search(r"\w\W+\w", ladder[0])):
            summary = f"{verdicts.show(ladder[0])} is one string, not a list of words."
            return Result(self.name, "wrong", summary, ONE_STRING.advice, ONE_STRING.title)
        ladder = [tidy(word) for word in ladder]
        if flaw := flaw_in(ladder, start, goal, accepted(len(start))):
            mistake = MISTAKES[flaw.kind]
            return Result(
                self.name, "wrong", flaw.text, mistake.advice, mistake.title, [], ladder, flaw.rung
            )
        steps, par = len(ladder) - 1, len(common_solver().ladder(start, goal) or []) - 1
        remark = f"Par is {par}, but any ladder earns the points."
        if steps <= par:
            remark = "That is par." if steps == par else f"That beats par, which is {par}."
        summary = f"A good ladder of {plural(steps, 'step')} ({steps + 1} words). {remark}"
        return Result(self.name, "correct", summary, ladder=ladder)


HandLadder(
    name="duke_to_wins",
    hints=[
        (
            "All four letters must change, so in a 4-step ladder every step brings in a letter of"
            " wins."
        ),
        "Which single letter of wins can you put into duke and still have a word?",
        "Bring in the n, then the i, then the w, and the s last.",
    ],
)
HandLadder(
    name="army_to_navy",
    hints=[
        "army has very few neighbours, and so has navy. Work inward from both ends.",
        "You must give up the final y, though navy has it too. Make a plural first.",
        (
            "Go from army through arms and aims. Come up from navy through wavy and wary. Then join"
            " them."
        ),
    ],
)
HandLadder(
    name="blue_to_pink",
    hints=[
        "blue has a consonant in second place and pink has a vowel. How can you get one in there?",
        "Aim for a word with two vowels side by side, and work up from pink through pint.",
        (
            "Go from blue through glue and glut to gout. Come up through pint, pant and part. Join"
            " them."
        ),
    ],
)
