"""Copy the course to a working folder, and open it in JupyterLab."""

import os
import sys
from pathlib import Path

from ladder.course import NOTEBOOKS, course_root, solved_path, student_path
from ladder.support.errors import LadderError, plural


def copy_course(folder: Path, solutions: bool = True) -> str:
    """Copy the notebooks that the folder lacks, and say what was copied and what was kept."""
    sources = [student_path(name) for name in NOTEBOOKS]
    solved = [solved_path(name) for name in NOTEBOOKS]
    kept = []
    for source in (sources := sources + solved * solutions):
        relative = source.relative_to(course_root())
        content = source.read_bytes()
        try:
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            if not write_if_new(folder / relative, content):
                kept.append(relative)
        except OSError as error:
            raise LadderError(
                f"Cannot copy the course to {folder} ({error.strerror}). "
                "Name a folder that you can write to: ladder lab DIR"
            ) from None
    lines = [f"Copied {plural(len(sources) - len(kept), 'notebook')} to {folder.resolve()}"]
    if kept:
        lines.append(f"Kept {len(kept)} that were already there, untouched:")
        lines += [f"  {path}" for path in kept]
        lines.append("For a fresh copy, rename yours and run this again, or name a new folder.")
    if not solutions and (folder / "exercises" / "solutions").exists():
        lines.append("Note: exercises/solutions is there from before. Move it before you share.")
    return "\n".join(lines)


def write_if_new(path: Path, content: bytes) -> bool:
    """Create the file, unless it exists. A write that fails leaves no half file to be kept."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise
    return True


def jupyter_arguments(folder: Path, extra: list[str]) -> list[str]:
    """JupyterLab's arguments. The token and the address are left at Jupyter's own defaults."""
    first = "/lab/tree/notebooks/00_start_here.ipynb"
    ours = {"ServerApp.root_dir": str(folder.resolve()), "LabApp.default_url": first}
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in extra:
        ours["ServerApp.allow_root"] = "True"
    theirs = {argument.split("=")[0] for argument in extra}
    return [
        f"--{name}={value}" for name, value in ours.items() if f"--{name}" not in theirs
    ] + extra


def open_lab(folder: Path, extra: list[str]) -> int:
    """Run JupyterLab in this process, so that Ctrl+C reaches it and nothing is left behind."""
    from jupyterlab.labapp import main

    # The stock kernel is started as "python", which must be the one that has this package.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    main(jupyter_arguments(folder, extra))
    return 0
