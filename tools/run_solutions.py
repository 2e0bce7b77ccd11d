"""Run the solved notebooks in JupyterLab, and save each widget and drawing as a still picture.

A picture shows everywhere: on GitHub, and in a JupyterLab that does not trust the notebook.
Give the names of notebooks to run only those.
"""

import base64
import io
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image
from playwright.sync_api import Locator, expect

from ladder.course import NOTEBOOKS, answer_cells, solved_path, worked_answer
from ladder.lessons.predictions import QUESTIONS
from tools.browser import PANEL, Lab, play, running_lab

WIDGET = "application/vnd.jupyter.widget-view+json"


def pose(cell: Locator, source: str) -> None:
    """Use a widget as a student would have, so that its picture shows something."""

    def press(name: str) -> None:
        cell.get_by_role("button", name=name, exact=True).click()

    if found := re.search(r'^(Morph)?Board\("(\w+)", "(\w+)"', source, re.MULTILINE):
        moves = {"oil": "nil nip nap gap", "cold": "cord card", "fire": "file"}.get(
            found[2], ""
        ).split()
        if answer := answer_cells("01_part1_array").get(f"{found[2]}_to_{found[3]}"):
            moves = re.findall(r'"(\w+)"', worked_answer(answer))[1:-1]
        if found[2] == "army":  # A wrong turn, for question 1.2 to draw.
            play(cell, "arty", "arts")
            press("Restart")
        play(cell, *moves)
    elif found := re.match(r'Prediction\("(.+)"\)', source):
        press(QUESTIONS[found[1]].answer)
        press("Commit")
        if QUESTIONS[found[1]].experiment:
            press("Explain")
        expect(cell.locator(".lw-message.good")).to_be_visible()
    elif source.startswith(("SearchPlayer", "Race")):
        press("End")
    elif source.startswith("EdgeChooser"):
        for (
            word
        ) in "stone store stone shone store shore store stare shore shone stare spare".split():
            press(word)
        press("Check my edges")
        expect(cell.locator(".lw-message.good")).to_be_visible()
    for fold in cell.locator("details:not([open])").element_handles():
        fold.evaluate("fold => fold.open = true")


def still(output: Locator) -> str:
    output.page.evaluate("document.activeElement.blur()")
    output.page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(output.screenshot())).convert("RGB")
    small = io.BytesIO()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "png", optimize=True)
    return base64.b64encode(small.getvalue()).decode()


def run(lab: Lab, name: str) -> Any:
    notebook = nbformat.read(solved_path(name), as_version=4)
    lab.open(f"exercises/solutions/{name}.ipynb")
    lab.run_all()
    ran = lab.page.evaluate(f"{PANEL}.context.model.toJSON().cells")
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            continue
        on_page = lab.page.locator(".jp-Notebook .jp-Cell").nth(index)
        cell.outputs = [nbformat.from_dict(output) for output in ran[index]["outputs"]]
        cell.execution_count = ran[index]["execution_count"]
        for number, output in enumerate(cell.outputs):
            if output.output_type == "error":
                raise SystemExit(f"{name}: {output.ename}: {output.evalue}")
            data = output.get("data", {})
            if WIDGET in data or re.search("<svg|<img", data.get("text/html", "")):
                if WIDGET in data:
                    expect(on_page.locator(".lw-frame")).to_be_visible()
                pose(on_page, cell.source)
                picture = still(on_page.locator(".jp-OutputArea-output").nth(number))
                output.update(
                    data={"image/png": picture, "text/plain": data["text/plain"]}, metadata={}
                )
    return nbformat.from_dict(notebook)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(solved_path("challenges").parent, Path(folder, "exercises", "solutions"))
        with running_lab(Path(folder), width=1380, height=1800) as lab:
            for name in sys.argv[1:] or NOTEBOOKS:
                text = nbformat.writes(run(lab, name)) + "\n"
                solved_path(name).write_text(text, encoding="utf-8", newline="\n")
                print("ran", name)


if __name__ == "__main__":
    main()
