"""Write the students' notebooks from the solved ones."""

import re
from typing import Any

import nbformat

from ladder.course import BLANK_WRITTEN, NOTEBOOKS, solved_path, student_path

ANSWER = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)### END SOLUTION", re.MULTILINE | re.DOTALL)


def blank(answer: re.Match[str]) -> str:
    """What stands in an answer's place. It runs without an error."""
    if indent := answer[1]:
        return f"{indent}...  # Replace the dots with your code."
    return f"{answer[2].split(' = ')[0]} = []  # Replace [] with your ladder."


def student_copy(name: str) -> Any:
    notebook = nbformat.read(solved_path(name), as_version=4)

    def link(found: re.Match[str]) -> str:
        folder = NOTEBOOKS[found[1]]
        return found[0] if folder == NOTEBOOKS[name] else f"](../{folder}/{found[1]}.ipynb)"

    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(source=ANSWER.sub(blank, cell.source), outputs=[], execution_count=None)
        elif cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = BLANK_WRITTEN
        else:
            cell.source = re.sub(r"\]\((\w+)\.ipynb\)", link, cell.source)
    return notebook


def main() -> None:
    for name in NOTEBOOKS:
        text = nbformat.writes(student_copy(name)) + "\n"
        student_path(name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
