"""The words behind a widget or a hand ladder: the bundled lists, or a teacher's own."""

import hashlib
from functools import cache, lru_cache

from ladder.course.words import own_words
from ladder.rules import Word
from ladder.solver import Solver
from ladder.support.errors import LadderError
from ladder.support.inputs import require_puzzle, require_words
from ladder.words import load_words, tidy


class Lexicon:
    """`common` is what we show, and `accepted` is what we take. A teacher's list is both."""

    def __init__(self, common: list[Word], accepted: list[Word], name: str = "") -> None:
        self.common, self.accepted, self.name = set(common), set(accepted), name
        self.solver = Solver(accepted)

    def common_neighbors(self, word: Word) -> list[Word]:
        return [other for other in self.solver.neighbors(word) if other in self.common]

    def puzzle(self, start: Word, goal: Word) -> tuple[Word, Word]:
        """The two ends, tidied, if both are accepted."""
        if isinstance(start, str) and isinstance(goal, str):
            start, goal = tidy(start), tidy(goal)
            if not start or not goal:
                raise LadderError("Type a word in each box.")
        require_puzzle(self.accepted, start, goal)
        return start, goal

    def words_for(self, start: Word, goal: Word) -> list[Word]:
        """The common words of this puzzle's length, with its two ends even if those are rare."""
        return sorted({word for word in self.common if len(word) == len(start)} | {start, goal})


@cache
def bundled() -> Lexicon:
    return Lexicon(load_words(), load_words(size="large"))


@lru_cache(maxsize=1)
def own_lexicon(words: tuple[Word, ...]) -> Lexicon:
    return lexicon_of(list(words))


def lexicon_of(words: list[Word] | None) -> Lexicon:
    """The given words or, for None, those of the course that the current folder belongs to."""
    if words is None:
        own = own_words()
        return bundled() if own is None else own_lexicon(own)
    if not (words := [tidy(word) for word in require_words(words)]):
        raise LadderError("The word list is empty. Give a list with words in it, or leave it out.")
    # The name keeps saved games on different lists apart.
    name = hashlib.sha256(" ".join(sorted(set(words))).encode()).hexdigest()[:8]
    return Lexicon(words, words, name)


def first_pair(
    lexicon: Lexicon, start: Word | None, goal: Word | None, usual: tuple[Word, Word]
) -> tuple[Word, Word]:
    """A widget's opening pair: the one asked for, the usual one, or one that the list has."""
    if start is not None or goal is not None:
        return lexicon.puzzle(start or "", goal or "")
    if set(usual) <= lexicon.accepted and lexicon.solver.ladder(*usual):
        return usual
    short = [word for word in lexicon.accepted if 3 <= len(word) <= 5]
    ladder = Solver(short or lexicon.accepted).hardest()[:7]
    return ladder[0], ladder[-1]
