"""The board's rules for Word Morph: a position that has changed is locked."""

from functools import cached_property

from ladder.rules import Ladder, Word, changed_positions
from ladder.widgets.game import Game, Path, nth
from ladder.word_morph import morph


class MorphGame(Game):
    two_ended = False

    def locked(self, word: Word) -> list[int]:
        return changed_positions(self.start, word)

    def spoiled(self, word: Word) -> list[int]:
        """The positions that are locked with a letter that is not the target's."""
        return [position for position in self.locked(word) if word[position] != self.goal[position]]

    def refusal(self, word: Word) -> str:
        if reason := super().refusal(word):
            return reason
        position = changed_positions(self.mine[-1], word)[0]
        if position in self.locked(self.mine[-1]):
            return (
                f"“{word}” changes the {nth(position)} letter again, but that position is locked."
            )
        return ""

    def meeting(self, mine: Path) -> int | None:
        reachable = self.goal in self.lexicon.accepted and not self.spoiled(mine[-1])
        return super().meeting(mine) if reachable else None

    def route(self, mine: Path, other: Path) -> Ladder | None:
        return None if self.spoiled(mine[-1]) else morph(mine[-1], self.goal, self.common_first)

    @cached_property
    def common_first(self) -> list[Word]:
        words = [word for word in self.lexicon.accepted if len(word) == len(self.start)]
        return sorted(words, key=lambda word: (word not in self.lexicon.common, word))

    def dead_end(self) -> str:
        last = self.mine[-1]
        for position in self.spoiled(last):
            return (
                f"Dead end: the {nth(position)} letter is now locked as “{last[position]}”, but "
                f"{self.goal} needs “{self.goal[position]}” there. {self.way_back()}"
            )
        return (
            f"Dead end: the letters are right so far, but no morph goes on from {last}."
            f" {self.way_back()}"
        )

    def verdict(self) -> str:
        return "Morph success! No position changed twice."
