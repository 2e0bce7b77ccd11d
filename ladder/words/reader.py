"""Read a teacher's own word list."""

import os
import sys
import unicodedata
from pathlib import Path

from ladder.support.errors import LadderError, listed, plural
from ladder.words import MAX_LETTERS, require_length, tidy
from ladder.words.columns import Column
from ladder.words.decoding import read_text
from ladder.words.formats import entries_of

QUOTES = {'""', "''", "“”", "‘’", "„“", "«»"}


def read_words(
    path: str | os.PathLike[str],
    length: int | None = None,
    *,
    column: Column = None,
    drop_names: bool = False,
) -> list[str]:
    """The words of a file, in its order, in lower case and without repeats.

    `column` picks a table's column by its heading or its number from 1; "all" takes every cell.
    `drop_names` leaves out capitalised entries. One printed line says what was skipped.
    """
    require_length(length)
    if not isinstance(path, str | os.PathLike):
        raise LadderError(f"Expected the name of a file, such as 'words.txt', not {path!r:.60}.")
    path = Path(path).expanduser()
    words, notes = words_and_notes(path, length, column, drop_names)
    if notes:
        in_notebook = type(sys.stdout).__module__.startswith("ipykernel")  # There, stderr is red.
        line = f"{path.name}: {plural(len(words), 'word')}; {'; '.join(notes)}."
        print(line, file=sys.stdout if in_notebook else sys.stderr)
    return words


def words_and_notes(
    path: Path, length: int | None, column: Column, drop_names: bool
) -> tuple[list[str], list[str]]:
    """A file's words, and what was decided or left out on the way."""
    notes: list[str] = []
    try:
        text = read_text(path)
        if not text.strip():
            raise LadderError("is empty. Put one word on each line and save it again.")
        entries = entries_of(text, path.suffix.lower(), column, notes)
        words = of_length(words_among(entries, drop_names, notes), length, notes)
    except LadderError as error:
        raise LadderError(f"{path} {error}") from None
    return words, notes


def words_among(entries: list[str], drop_names: bool, notes: list[str]) -> list[str]:
    """The entries that are words, tidied."""
    entries = list(filter(None, map(unquoted, entries)))
    # In a list that is all capitals, as Scrabble lists are, a capital does not mark a name.
    if drop_names and not all(map(str.isupper, entries)):
        kept = [entry for entry in entries if not entry[0].isupper()]
        if len(kept) < len(entries):
            notes.append(f"dropped {plural(len(entries) - len(kept), 'capitalised name')}")
        entries = kept
    words, skipped = {}, []
    for entry in entries:
        if is_word(word := tidy(entry)):
            words[word] = True
        else:
            skipped.append(entry)
    if skipped:
        notes.append(f"skipped {len(skipped):,} that are not plain words, like {skipped[0][:30]!r}")
    return list(words)


def unquoted(entry: str) -> str:
    entry = entry.strip()
    return entry[1:-1].strip() if entry[:1] + entry[-1:] in QUOTES else entry


def is_word(text: str) -> bool:
    """Letters only, in any script. Some scripts write their vowels as marks on a letter."""
    if len(text) > MAX_LETTERS or not text[0].isalpha():
        return False
    return text.isalpha() or all(unicodedata.category(letter)[0] in "LM" for letter in text)


def of_length(words: list[str], length: int | None, notes: list[str]) -> list[str]:
    """The words of the wanted length. Finding none is an error."""
    if not words:
        reasons = f" ({'; '.join(notes)})" if notes else ""
        raise LadderError(f"holds no words{reasons}. Put one word on each line, in letters only.")
    if chosen := [word for word in words if length in (None, len(word))]:
        return chosen
    lengths = listed(sorted({len(word) for word in words}), "or")
    raise LadderError(f"has no word of length {length}. Choose a length of {lengths}.")
