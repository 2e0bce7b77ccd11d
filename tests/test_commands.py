import os
import re
import subprocess
import sys
import tomllib
import zipfile
from itertools import product
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from ladder.classroom.lab import jupyter_arguments
from ladder.cli import main
from ladder.course import NOTEBOOKS

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    "arguments, status, text",
    [
        ("OIL gas", 0, "oil -> nil -> nip -> nap -> gap -> gas\n5 steps (6 words)"),
        ("chaos order", 0, "uses the large list"),
        ("head tail --all", 0, "7 shortest ladders of 5 steps"),
        ("angel ocean", 1, "no ladder"),
        ("blakc white", 2, "black"),
        ("cat dogs", 2, "same length"),
        ("cat dog --words nope.txt", 2, "nope.txt does not exist"),
        ("aaaaa bbbbb --words cube.txt --all", 0, "only the first 50"),
    ],
)
def test_solve(arguments, status, text, capsys):
    Path("cube.txt").write_text("\n".join(map("".join, product("ab", repeat=5))), encoding="utf-8")
    assert main(["solve", *arguments.split()]) == status
    assert text in capsys.readouterr()[status == 2]


@pytest.mark.parametrize("arguments", ["solve oil gas", "solve head tail --all", "--help"])
def test_a_closed_pipe_is_a_quiet_end(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "ladder", *arguments.split()]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=buffered)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_lab_never_overwrites(capsys):
    assert main(["lab", "my work", "--copy-only", "--no-solutions"]) == 0
    assert len(list(Path("my work").rglob("*.ipynb"))) == len(NOTEBOOKS)
    mine = Path("my work/notebooks/01_part1_array.ipynb")
    mine.write_bytes(b"my answers")
    assert main(["lab", "my work", "--copy-only", "--solutions"]) == 0
    assert mine.read_bytes() == b"my answers"
    assert len(list(Path("my work").rglob("*.ipynb"))) == 2 * len(NOTEBOOKS)
    out = capsys.readouterr().out
    assert "01_part1_array" in out and "fresh copy" in out
    assert main(["lab", str(mine), "--copy-only"]) == 2


def test_lab_leaves_the_token_and_the_address_alone():
    arguments = jupyter_arguments(Path(), ["--LabApp.default_url=/x"])
    assert not re.search(r"\.(token|ip|password)=", " ".join(arguments))
    assert [a for a in arguments if "default_url" in a] == ["--LabApp.default_url=/x"]


def test_a_wheel_carries_the_whole_course(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    code = """import ladder, ladder.cli, ladder.widgets
print(ladder.__file__, ladder.solution("morph"), ladder.widgets.Board("oil", "gas"))
ladder.cli.main(["lab", "../copy", "--copy-only"])"""
    out = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "site", text=True)
    assert str(tmp_path.name) in out.split("__init__")[0] and "def morph" in out
    assert len(list((tmp_path / "copy").rglob("*.ipynb"))) == 2 * len(NOTEBOOKS)


def test_environment_yml_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {*project["project"]["dependencies"], *project["dependency-groups"]["test"]}
    wanted.add("python" + project["project"]["requires-python"])
    text = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    assert set(re.findall(r"- (\S+>=\S+)", text)) == wanted
