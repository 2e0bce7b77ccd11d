"""Write and edit notebooks as an instructor would in JupyterLab."""

import json
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ladder.cli import main

COUNT_VOWELS = """from ladder.checks import Exercise


def count_vowels(word):
    return sum(letter in "aeiou" for letter in word)


Exercise(
    name="count_vowels",
    reference=count_vowels,
    cases=lambda: [("oil",), ("rhythm",), ("banana",)],
    hints=["Look at one letter at a time."],
)
"""
VOWELS_ANSWER = """def count_vowels(word):
    ### BEGIN SOLUTION
    count = 0
    for letter in word:
        if letter in "aeiou":
            count += 1
    return count
    ### END SOLUTION"""
PALABRAS = "sol sal col NIÑO niña piña pila mila gato pato perro cerro carro barro burro"
SPANISH = "Palabra;Veces\n" + "".join(f"{word};{len(word)}\n" for word in PALABRAS.split())


def code(source, **metadata):
    return new_code_cell(source, metadata=metadata)


def text(source, **metadata):
    return new_markdown_cell(source, metadata=metadata)


def marked(source):
    return f"### BEGIN SOLUTION\n{source}\n### END SOLUTION"


def save(path, *cells):
    """Write a notebook. A plain string is a code cell."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    Path(path).write_text(json.dumps(new_notebook(cells=cells)), encoding="utf-8")


def load(path):
    return nbformat.read(path, as_version=4)


def cell_with(notebook, start):
    (cell,) = [cell for cell in notebook.cells if cell.source.startswith(start)]
    return cell


def hand_out(*flags, solved="solved", out="out"):
    return main(["handout", solved, "--out", out, *flags])
