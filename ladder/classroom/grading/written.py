"""Find a student's answer to a written question, wherever near the question it was typed."""

import re
from zlib import crc32

from ladder.course.cells import Cell
from ladder.course.marks import ANSWER_LABEL, INVITATIONS, is_answer, nbgrader_marks
from ladder.course.notebook import Notebook, Written

MAX_WRITTEN = 20_000  # characters that are kept of one written answer
# The ids of our own cells, in every release. Jupyter gives a student's new cell another kind.
OUR_ID = re.compile(r"cell-[0-9a-f]{6}")
# The checksums of our questions that the first release worded otherwise.
EARLIER_WORDING = {3067335004, 3556227420}


def written_answer(cells: list[Cell], question: Written, notebook: Notebook) -> str | None:
    """The answer cell, with the student's own text around it. None if its place is gone."""
    asking = notebook.cells[question.cell - 1]
    opening = openings_of([asking])
    asked = [index for index, cell in enumerate(cells) if is_same(cell, asking)]
    asked = asked or [index for index, cell in enumerate(cells) if cell.source.startswith(opening)]
    # If the answer cell was deleted or lost its name, look under the question instead.
    places = [index for index, cell in enumerate(cells) if cell.name == question.name]
    places += [index + 1 for index in asked]
    if not places:
        return None
    limits = {-1, len(cells), *asked, *limits_of(cells, question, notebook)}
    headings = {index for index, cell in enumerate(cells) if cell.source.startswith("## ")}
    place = places[0]
    end = min(index for index in limits | (headings - {place}) if index >= place)
    above = max(index for index in limits if index < place)
    if is_answer(asking):  # What lies between two answers belongs to the first.
        above = place - 1
    texts = [own_text(cell) for cell in cells[above + 1 : end]]
    if above in asked and asking.kind != "code" and not is_answer(asking):
        texts.insert(0, added_to(asking.source, cells[above].source, is_answered=any(texts)))
    return "\n\n".join(filter(None, texts))[:MAX_WRITTEN]


def limits_of(cells: list[Cell], question: Written, notebook: Notebook) -> set[int]:
    """The cells that came with the hand-out, other than this question's answer."""
    others = [cell for cell in notebook.cells if cell is not notebook.cells[question.cell]]
    names = {each.name for each in others} - {""} | {each.name for each in notebook.written}
    sources, openings = {other.source for other in others} - {""}, openings_of(others)
    limits = set()
    for index, cell in enumerate(cells):
        if cell.name == question.name:
            continue
        is_known = cell.name in names or cell.source in sources or cell.source.startswith(openings)
        if is_known or OUR_ID.fullmatch(cell.name):
            limits.add(index)
        elif cell.kind != "code" and is_answer(cell) and "grade_id" in nbgrader_marks(cell):
            limits |= {index - 1, index}  # A question that the course has since dropped.
    return {index for index in limits if index < 0 or cells[index].name != question.name}


def is_same(cell: Cell, ours: Cell) -> bool:
    return cell.source == ours.source != "" or cell.name == ours.name != ""


def openings_of(ours: list[Cell]) -> tuple[str, ...]:
    """The texts by which our prose is known, even with something typed after it."""
    prose = [cell.source.strip() for cell in ours if cell.kind != "code" and not is_answer(cell)]
    return tuple(text for text in prose if len(text.split()) > 2)


def own_text(cell: Cell) -> str:
    text = ANSWER_LABEL.sub("", cell.source)
    for invitation in INVITATIONS:
        text = text.replace(invitation, "").replace(invitation.strip("*"), "")
    return text.strip() if text.strip("*_ \n") else ""


def added_to(question: str, theirs: str, is_answered: bool) -> str:
    """What a student typed into the question's cell. Other changes may be a hand-out's wording."""
    if question.strip() in theirs:
        return theirs.replace(question.strip(), "", 1).strip()
    if is_answered or not theirs.strip() or crc32(ascii(theirs).encode()) in EARLIER_WORDING:
        return ""
    return f"(The question's cell was changed to this.)\n\n{theirs}"
