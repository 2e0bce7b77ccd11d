"""Part 1: the dictionary is an array, so finding neighbours means reading all of it."""

from collections.abc import Container, Iterable

from ladder.rules import Ladder, Word, one_letter_apart
from ladder.search import breadth_first
from ladder.support.inputs import require_puzzle, require_words

ALPHABET = "abcdefghijklmnopqrstuvwxyz"


def scan_neighbors(words: Iterable[Word], word: Word) -> list[Word]:
    """Compare the word with every word in the list."""
    neighbors = []
    for other in words:
        if one_letter_apart(word, other):
            neighbors.append(other)
    return neighbors


def scan_ladder(words: Iterable[Word], start: Word, goal: Word) -> Ladder | None:
    """A shortest ladder, or None when there is none.

    >>> scan_ladder(["cat", "cog", "cot", "dog"], "cat", "dog")
    ['cat', 'cot', 'cog', 'dog']
    """
    words = require_words(words)
    require_puzzle(words, start, goal)
    return breadth_first(lambda word: scan_neighbors(words, word), start, goal)


def letter_neighbors(known: Container[Word], word: Word, alphabet: str = ALPHABET) -> list[Word]:
    """A way to avoid the scan: try every other letter in each place, and look it up in a set.

    >>> letter_neighbors({"cat", "cot", "bat", "dog"}, "cat")
    ['bat', 'cot']
    """
    neighbors = []
    for position in range(len(word)):
        for letter in alphabet:
            candidate = word[:position] + letter + word[position + 1 :]
            if candidate != word and candidate in known:
                neighbors.append(candidate)
    return neighbors


def alphabet_of(words: Iterable[Word]) -> str:
    """Every letter that the words use, for a language that has more than a to z."""
    return "".join(sorted(set("".join(words))))
