import os
import re

import pytest
from playwright.sync_api import expect

from ladder import load_words
from ladder.classroom.puzzles import choose_puzzles
from ladder.classroom.sheets import write_sheets
from tests.gallery.first import WORKED
from tools.browser import find_chromium, play, running_lab

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=20_000)
    with running_lab(tmp_path_factory.mktemp("course"), width=1024, height=768) as running:
        yield running


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def type_words(lab, words):
    """By keyboard alone, and without waiting for the board between words."""
    for word in words:
        lab.page.keyboard.type(word)
        lab.page.keyboard.press("Enter")


def test_four_ladders_by_keyboard_and_a_restart(lab):
    lab.open()
    lab.run_all()
    board = lab.widget("board", "oil → gas")
    board.locator("input").focus()
    type_words(lab, ["nil", " NIP ", "nap", "gap"])
    expect(board).to_contain_text("That is par")

    lab.open("notebooks/01_part1_array.ipynb")
    lab.run_all()
    cells = lab.page.locator(".jp-Notebook .jp-Cell").count()
    board = lab.widget("board", "duke → wins")
    board.locator("input").focus()
    type_words(lab, ["dupe"])
    for word, reason in {
        "dxpe": "not in the word list",
        "dupes": "has 5 letters",
        "dome": "u→o and p→m",
        "dupe": "changes no letter",
        "duke": "already used",
    }.items():
        type_words(lab, [word])
        expect(board.locator(".lw-message")).to_contain_text(reason)
        expect(board.locator("input")).to_be_focused()
    for key in (
        "Tab",
        "Tab",
        "a",
        "d",
        "d",
        "Enter",
    ):  # To Undo. The letters must not edit the notebook.
        lab.page.keyboard.press(key)
    expect(board.locator('[data-word="dupe"]')).to_have_count(0)
    assert lab.page.locator(".jp-Notebook .jp-Cell").count() == cells
    ladders = [re.findall(r'"(\w+)"', WORKED[name]) for name in WORKED if "_to_" in name]
    for ladder in ladders:
        board = lab.widget("board", f"{ladder[0]} → {ladder[-1]}")
        board.locator("input").focus()
        type_words(lab, ladder[1:])
        expect(board.locator(".lw-message")).to_contain_text("That is par")
        assert board.evaluate("board => board.scrollWidth <= board.clientWidth")

    lab.restart()
    type_words(lab, ["?"])
    press(board, "Undo")
    expect(lab.page.get_by_text("Python has not answered")).to_be_visible()
    lab.run_all()
    for ladder in ladders:
        answer = lab.widget("board", f"{ladder[0]} → {ladder[-1]}").locator(".lw-answer")
        expect(answer).to_have_text(str(ladder).replace("'", '"'))
    expect(lab.widget("trees")).to_contain_text("backtracked out of 1 branch")


def test_morph_board(lab):
    lab.open("exercises/word_morph.ipynb")
    lab.run_all()
    board = lab.widget("board", "cold → warm")
    play(board, "bold")
    expect(board).to_contain_text("Dead end")
    expect(board.locator('[data-word="bold"] svg')).to_have_count(1)
    type_words(lab, ["told"])
    expect(board).to_contain_text("that position is locked")
    press(board, "Undo")
    play(board, "cord", "card", "ward")
    expect(board).to_contain_text("Morph success")


def test_explorers(lab):
    lab.open("notebooks/04_explore.ipynb")
    lab.run_all()
    explorer, walker = lab.widget("explorer"), lab.widget("walker")
    expect(explorer).to_contain_text("7 shortest ladders")
    explorer.get_by_label("From").fill("angel")
    explorer.get_by_label("to", exact=True).fill("ocean")
    lab.page.keyboard.press("Enter")
    expect(explorer.locator("svg")).to_have_count(2)
    press(walker, "store")
    walker.get_by_role("button", name="shore").press("Enter")
    expect(walker).to_contain_text("stone → store → shore")


@pytest.mark.parametrize(
    "length, steps, count, pages",
    [(4, 4, 3, 2), (5, 8, 4, 2), (4, 5, 8, 2), (5, 30, 2, 2), (5, 8, 12, 4)],
)
def test_sheets_print_on_an_even_number_of_pages(lab, length, steps, count, pages, tmp_path):
    sheet, _ = write_sheets(choose_puzzles(load_words(length), steps, count, 2, 0), 0, tmp_path)
    page = lab.page.context.browser.new_page()
    page.goto(sheet.as_uri())
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2 * pages
