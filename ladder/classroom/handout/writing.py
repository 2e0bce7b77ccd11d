"""Write a hand-out, and write it again later, without losing anyone's work."""

import hashlib
import json
from pathlib import Path

from ladder.course.folder import Course
from ladder.support.errors import LadderError, listed
from ladder.support.files import write_atomically

RECORD = ".ladder-handout.json"  # The digest of each file, as the last hand-out wrote it.
VERSION = 1


def write_handout(course: Course, files: dict[str, bytes], out: Path, replace: bool) -> None:
    """Write the files. One that somebody has changed is an error, unless `replace` is set."""
    require_apart(course, files, out)
    if in_place := out.exists() and out.samefile(course.folder):
        at_top = [name for name in files if "/" not in name]  # The instructor's own settings.
        files = {name: files[name] for name in files if name not in at_top}
    before = last_written(out)
    present = {
        name: digest((out / name).read_bytes())
        for name in {*files, *before}
        if (out / name).is_file()
    }
    changed = [
        name
        for name in files
        if name in present and present[name] not in (before.get(name), digest(files[name]))
    ]
    if changed and not replace:
        raise LadderError(
            f"Nothing was written, because {out} has its own {listed(changed[:4])}, which may be "
            "someone's work. Name a new folder, or add --replace to write over it."
        )
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(out / name, content)
    for name in present.keys() - files.keys():
        if present[name] == before[name]:  # The course no longer has it, and nobody touched it.
            (out / name).unlink()
    if not in_place:
        record = {"version": VERSION, "files": {name: digest(files[name]) for name in files}}
        write_atomically(out / RECORD, json.dumps(record, indent=1).encode())


def require_apart(course: Course, files: dict[str, bytes], out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise LadderError(f"{out} is a file. Name a folder after --out.")
    targets = {(out / name).resolve() for name in files}
    for notebook in course.notebooks.values():
        if notebook.path.resolve() in targets:
            raise LadderError(
                f"That would write over the solved {notebook.path}. Give --out another folder."
            )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def last_written(out: Path) -> dict[str, str]:
    """What the last hand-out wrote here. A record that cannot be read vouches for nothing."""
    try:
        record = json.loads((out / RECORD).read_bytes())
        files = dict(record["files"]) if record["version"] == VERSION else {}
        return {
            name: files[name] for name in files if out.resolve() in (out / name).resolve().parents
        }
    except (OSError, ValueError, LookupError, TypeError):
        return {}
