"""From rows of cells to entries: is this a list or a table, and which column holds the words?"""

import re

from ladder.support.errors import LadderError, listed, plural

Row = list[str]
Column = str | int | None
SAMPLE = 200  # How many rows are looked at to decide the shape of a file.

WORD_HEADINGS = set(
    """word words wordlist headword lemma term terms entry spelling spellings vocabulary vocab
    token mot mots wort wörter palabra palabras parola palavra woord ord kupu""".split()
)
OTHER_HEADINGS = set(
    """count frequency freq rank score points length level definition meaning translation example
    sentence pos category topic note notes source english french german spanish italian
    frecuencia fréquence häufigkeit frequenza frequência frequentie frekvens anzahl""".split()
)


def is_word_heading(cell: str) -> bool:
    """Is this how people head a column of words: "Word", "word list", "spelling_word"?"""
    parts = re.split(r"[\s_]+", cell.strip(' "').lower().removesuffix(" list"))
    return len(parts) <= 2 and parts[-1] in WORD_HEADINGS


def has_letter(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def cells_at(rows: list[Row], index: int) -> list[str]:
    return [row[index].strip() for row in rows if index < len(row) and row[index].strip()]


def pick_entries(
    rows: list[Row], column: Column, spreadsheet: bool, notes: list[str], headed: bool = False
) -> list[str]:
    """The cells that are meant as words."""
    if not rows or (len(rows) == 1 and is_usual_header(rows[0])):
        return []
    rows = without_margins(rows, notes)
    body = rows[1:SAMPLE] or rows
    samples = {index: cells_at(body, index) for index in range(max(map(len, rows[:SAMPLE])))}
    samples = {index: cells for index, cells in samples.items() if cells}
    texts = [i for i, cells in samples.items() if 2 * sum(map(mostly_letters, cells)) > len(cells)]
    top = [cell.strip() for cell in rows[0]]
    if column == "all":
        return every_cell(rows)
    named = [i for i, cell in enumerate(top) if cell.lower() == str(column).strip().lower()]
    named = named if column is not None else []
    if headed or named or (len(rows) > 1 and is_header(top, samples, texts, spreadsheet)):
        notes.append(f"left out the header {', '.join(filter(None, top))[:40]!r}")
        rows, headed = rows[1:], True
    if column is not None:
        number = named[0] + 1 if named else int(column) if str(column).isdecimal() else 0
        if number - 1 not in samples:
            raise LadderError(
                f"has no column {column!r}. {how_to_choose(top, list(samples), headed)}"
            )
        return cells_at(rows, number - 1)
    if not headed and (not texts or is_plain_list(rows[:SAMPLE], samples, texts)):
        if len(rows) > 1 and len(texts) > 1:
            notes.append("read every column (choose one with column=1)")
        return every_cell(rows)
    labelled = [i for i in texts if headed and i < len(top) and is_word_heading(top[i])]
    evident = labelled or [index for index in texts if looks_like_words(samples[index])] or texts
    if len(evident) > 1:
        raise LadderError(f"has several columns of text. {how_to_choose(top, evident, headed)}")
    return cells_at(rows, evident[0]) if evident else []


def is_usual_header(row: Row) -> bool:
    """A row such as Word,Frequency, which is a header wherever it stands."""
    others = [cell.strip().lower() for cell in row if cell.strip() and not is_word_heading(cell)]
    return bool(others) and any(map(is_word_heading, row)) and set(others) <= OTHER_HEADINGS


def without_margins(rows: list[Row], notes: list[str]) -> list[Row]:
    """A table without the rows above its header, and without a spreadsheet's total below it."""
    if above := next((index for index, row in enumerate(rows[:5]) if is_usual_header(row)), 0):
        notes.append(f"left out {plural(above, 'row')} above the header")
        rows = rows[above:]
    labels = [cell.strip() for cell in rows[-1] if has_letter(cell)]
    if len(rows) > 2 and len(rows[-1]) > 1 and labels in (["Total"], ["TOTAL"], ["Sum"]):
        if all(cell.islower() for cell in rows[-2] if has_letter(cell)):
            notes.append(f"left out the row {labels[0]!r}")
            return rows[:-1]
    return rows


def mostly_letters(cell: str) -> bool:
    """True of "cat" and "can't", but not of a number such as "1e-05"."""
    return has_letter(cell) and not any(map(str.isdigit, cell[:1] + cell[-1:]))


def every_cell(rows: list[Row]) -> list[str]:
    return [part for row in rows for cell in row for part in re.split(r"[,;\t]", cell)]


def is_header(top: Row, samples: dict[int, list[str]], texts: list[int], spreadsheet: bool) -> bool:
    """Does the first row name the columns? "word" is also a word, so the name is not enough."""
    cells = list(filter(None, top))
    if any(i < len(top) and mostly_letters(top[i]) for i in samples if i not in texts):
        return True  # Letters on top of a column of numbers.
    below = [cell for index in texts for cell in samples[index]]
    other_case = all(cell[0].isupper() for cell in cells) and not all(
        cell[0].isupper() and cell.isupper() == cells[0].isupper() for cell in below
    )
    names_words = any(map(is_word_heading, cells))
    if len(cells) == 1:
        out_of_order = len(below) > 3 and below == sorted(below) and below[0] < cells[0]
        return names_words and (spreadsheet or other_case or out_of_order)
    known = sum(cell.lower() in OTHER_HEADINGS or is_word_heading(cell) for cell in cells)
    phrases = any(not looks_like_words(samples[index]) for index in texts)
    if names_words:
        return other_case or phrases or 2 * known > len(cells)
    return known == len(cells) or (other_case and len(cells) == len(samples))


def looks_like_words(cells: list[str]) -> bool:
    """Single words, and not the same few again and again, as parts of speech are."""
    single = sum(" " not in cell for cell in cells)
    return 2 * single > len(cells) and (len(cells) < 4 or len(set(cells)) > 0.6 * len(cells))


def is_plain_list(rows: list[Row], samples: dict[int, list[str]], texts: list[int]) -> bool:
    """Words that just run on from line to line, as opposed to a table without a header."""
    widths = {sum(bool(cell.strip()) for cell in row) for row in rows}
    if len(rows) == 1 or len(samples) == 1:
        return True
    if len(texts) < len(samples):
        return len(texts) > 2 and len(widths) > 1
    cells = [cell.strip() for row in rows for cell in row if cell.strip()]
    if len(set(map(len, cells))) == 1 or cells == sorted(cells):
        return True
    if not all(looks_like_words(samples[index]) for index in texts):
        return len(texts) > 3
    return widths != {2}  # Two full columns may well be words and their translations.


def how_to_choose(top: Row, indexes: list[int], headed: bool) -> str:
    choices = [repr(top[i]) if headed and i < len(top) else str(i + 1) for i in indexes[:8]]
    return (
        f"Choose with {listed([f'column={choice}' for choice in choices], 'or')}, "
        "or take every cell with column='all' (--column on the command line)."
        if choices
        else "Choose a file that has words in it."
    )
