"""Replay, the player and the race, in the real JupyterLab."""

import json
import os

import nbformat
import pytest
from playwright.sync_api import expect

from tests.replay_answers import ENDLESS, HELPERS, MORPH, RETURNS_EARLY
from tools.browser import PANEL, find_chromium, running_lab

pytestmark = pytest.mark.browser
THEMES = ["JupyterLab Light", "JupyterLab Dark"]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=30_000)
    with running_lab(tmp_path_factory.mktemp("course"), width=1024, height=768) as running:
        yield running


def run_notebook(lab, name, *sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / name)
    lab.open(name)
    lab.run_all()


def keys(lab, *names):
    for name in names:
        lab.page.keyboard.press(name)
