"""Read the numbers that the lessons state, so that a test can compare them with the real ones."""

import json
import re
from functools import cache
from pathlib import Path

SOLVED = Path(__file__).resolve().parent.parent / "exercises" / "solutions"
WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
NUMBER = rf"\d+(?:,\d{{3}})*(?:\.\d+)?|{'|'.join(WORDS)}"
# Numbers that name something, such as a question or a position, and measure nothing.
LABELS = re.compile(
    r"\b(?:parts?|steps?|questions?|experiments?|notebooks?|sections?|positions?)"
    r" \d[\d.]*[a-c]?(?:(?:,| and| to) \d[\d.]*[a-c]?)*|\w+-letter|^\d\.$",
    re.IGNORECASE,
)
# "One" and "two" are left out: nearly always they belong to a rule, as in "one letter apart".
QUANTITY = re.compile(
    rf"\d|\b(?:{'|'.join(WORDS[3:])}|dozens?|hundreds?|thousands?|millions?)\b", re.IGNORECASE
)


@cache
def markdown_of(notebook):
    cells = json.loads((SOLVED / f"{notebook}.ipynb").read_text(encoding="utf-8"))["cells"]
    texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    return re.sub(r"\[([^]]*)\]\(\S+?\)", r"\1", "\n".join(texts))


def plain(text):
    return " ".join(re.sub("[*`]", "", text).split())


def pattern(template):
    """A regular expression for a piece of text in which each {} is a number."""
    gaps = f"({NUMBER})".join(map(re.escape, plain(template).split("{}")))
    return re.compile(rf"(?<!\w)(?<!\d[.,]){gaps}(?!\w|[.,]\d)", re.IGNORECASE)


def value_of(text):
    return WORDS.index(text.lower()) if text.isalpha() else float(text.replace(",", ""))


def stated(notebook, template):
    """The number that the notebook has in the template's gap, or a tuple for several gaps."""
    found = {
        tuple(map(value_of, match.groups()))
        for match in pattern(template).finditer(plain(markdown_of(notebook)))
    }
    assert len(found) == 1, f"{notebook} gives {len(found)} readings of {template!r}: {found}"
    numbers = found.pop()
    return numbers[0] if len(numbers) == 1 else numbers


def says(notebook, template, *values):
    """Assert that the notebook has this text, with these values in its gaps."""
    numbers = stated(notebook, template)
    expected = values[0] if len(values) == 1 else values
    assert numbers == expected, f"{notebook}: {template!r} states {numbers}, not {expected}"


def sentences_with_numbers(notebook):
    """Each sentence or table row that states a quantity, outside headings and code."""
    text = re.sub(
        r"```.*?```|^#+ [^\n]*", "", markdown_of(notebook), flags=re.DOTALL | re.MULTILINE
    )
    return [
        plain(sentence)
        for sentence in re.split(r"\n|(?<=[.?!])\**\s+(?=[A-Z*(`])", text)
        if QUANTITY.search(LABELS.sub("", plain(re.sub("`[^`]*`", "", sentence))))
    ]
