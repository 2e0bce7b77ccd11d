"""Build the site in a temporary folder, and put it in place only when it is whole."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ladder.classroom.site.archives import Files, npm_files, write_files
from ladder.classroom.site.downloads import default_cache, fetch, read_pins
from ladder.classroom.site.page import write_page
from ladder.classroom.site.runtime import write_runtime
from ladder.support.errors import LadderError

RECORD = "ladder-site.json"  # Lists what the build wrote, so that the next one replaces no more.
VERSION = 1
EXTENSIONS = ["anywidget", "jupyterlab-widgets", "jupyterlite-pyodide-kernel"]
SETTINGS = {
    # A closed tab gives no time to save, so every change is saved as it is made.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
    # A widget that is scrolled out of a windowed notebook is taken off the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


def build_site(
    out: Path, course: Files, first: str, cache: Path | None = None, distribution: str | None = None
) -> None:
    """Write a site that holds the course's files, and opens at the notebook named `first`."""
    if not (find_spec("jupyterlite_core") and find_spec("pip")):
        raise LadderError(
            "Building a site needs the extra called site. In a clone, run "
            '`uv run --extra site ladder site OUT`, or first `pip install ".[site]"`.'
        )
    out = out.resolve()
    earlier = files_of_earlier_site(out)
    cache = cache or default_cache()
    downloads = fetch(read_pins(), cache)
    print("Building the site", flush=True)
    with tempfile.TemporaryDirectory() as temporary:
        site = build_jupyterlite(Path(temporary), course, downloads)
        configure(site, write_runtime(site, downloads, cache, distribution))
        write_page(site, first, npm_files(downloads["fflate"]))
        record = {"version": VERSION, "files": [*files_in(site), RECORD]}
        (site / RECORD).write_text(json.dumps(record), encoding="utf-8")
        put_in_place(site, out, earlier)


def build_jupyterlite(folder: Path, course: Files, downloads: dict[str, Path]) -> Path:
    write_files(course, folder / "files")
    build = {
        "apps": ["lab"],
        "output_dir": "site",
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,  # Whatever else this machine has installed stays out.
        "federated_extensions": [str(downloads[name].resolve()) for name in EXTENSIONS],
        # By default, JupyterLite leaves out files with such names as lib/ or Untitled.ipynb.
        "ignore_contents": [],
    }
    config = {"LiteBuildConfig": build, "ContentsManager": {"allow_hidden": True}}
    (folder / "jupyter_lite_config.json").write_text(json.dumps(config), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=folder,
        env={name: value for name, value in os.environ.items() if "JUPYTERLITE" not in name},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        ending = "\n  ".join(done.stdout.splitlines()[-12:])
        raise LadderError(f"JupyterLite could not build the site. It said:\n  {ending}")
    return folder / "site"


def configure(site: Path, kernel: dict[str, Any]) -> None:
    path = site / "jupyter-lite.json"
    config = json.loads(path.read_text(encoding="utf-8"))
    config["jupyter-config-data"] |= {
        "appName": "Word ladders",
        "faviconUrl": "./icon-120x120.png",  # The default is 70 times the size.
        "exposeAppInBrowser": True,  # work.js reaches the student's files through it.
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": SETTINGS,
    }
    path.write_text(json.dumps(config, indent=1), encoding="utf-8")


def files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def files_of_earlier_site(out: Path) -> set[str]:
    """What a new site may replace. A folder that holds something else is refused."""
    if out.is_file():
        raise LadderError(f"{out} is a file. Name a folder for the site.")
    try:
        return set(json.loads((out / RECORD).read_text(encoding="utf-8"))["files"])
    except (OSError, ValueError, LookupError, TypeError):
        if any(not path.name.startswith(".") and path.name != "CNAME" for path in out.glob("*")):
            raise LadderError(
                f"{out} holds files, and is not a site that `ladder site` wrote. "
                "Name a new or empty folder."
            ) from None
        return set()


def put_in_place(site: Path, out: Path, earlier: set[str]) -> None:
    """Replace the earlier site. Files that were added to it, such as .git or CNAME, stay."""
    out.mkdir(parents=True, exist_ok=True)
    new = files_in(site)
    # The copy can fail, for want of space. The moves that follow stay on one disk.
    with tempfile.TemporaryDirectory(dir=out, prefix=".ladder-") as staging:
        shutil.copytree(site, staging, dirs_exist_ok=True)
        for name in sorted(new, key=lambda name: name != RECORD):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            Path(staging, name).replace(out / name)
    for name in earlier.intersection(files_in(out)).difference(new):
        (out / name).unlink()
        for folder in (out / name).parents:
            if any(folder.iterdir()):
                break
            folder.rmdir()
