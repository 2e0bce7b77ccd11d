"""The rules of the puzzle: what a step is."""

Word = str
Ladder = list[Word]


def one_letter_apart(a: Word, b: Word) -> bool:
    """Do the two words differ in exactly one position?

    >>> one_letter_apart("oil", "nil"), one_letter_apart("oil", "oil")
    (True, False)
    """
    if len(a) != len(b):
        return False
    differences = 0
    for x, y in zip(a, b):
        if x != y:
            differences += 1
    return differences == 1


def changed_positions(a: Word, b: Word) -> list[int]:
    """The positions, counted from 0, at which two words of one length differ.

    >>> changed_positions("duke", "dine")
    [1, 2]
    """
    return [position for position in range(len(a)) if a[position] != b[position]]
