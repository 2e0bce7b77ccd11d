"""Compile the browser's Python ahead of time, so that a student's machine need not."""

import hashlib
import shutil
import subprocess
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from ladder.classroom.site.archives import Files, unzipped, write_files, zipped
from ladder.support.files import write_atomically


class Compiler:
    """Runs Pyodide in Node.js, since bytecode suits only the Python that made it."""

    def __init__(self, pyodide: Files, cache: Path) -> None:
        self.pyodide = pyodide
        self.cache = cache / "bytecode"
        self.failed = False  # The site works all the same, and starts more slowly.

    def compile(self, files: Files, home: str) -> Files:
        """The bytecode of each .py file, under that file's name. `home` is their folder there."""
        sources = {name: file for name, file in sorted(files.items()) if name.endswith(".py")}
        key = hashlib.sha256(self.pyodide["package.json"] + repr([home, sources]).encode())
        kept = self.cache / f"{key.hexdigest()[:32]}.zip"
        with suppress(OSError, zipfile.BadZipFile, zlib.error):
            return unzipped(kept.read_bytes())
        try:
            bytecode = self.run(sources, home)
        except (OSError, subprocess.CalledProcessError):
            self.failed = True
            return {}
        with suppress(OSError):
            self.cache.mkdir(parents=True, exist_ok=True)
            write_atomically(kept, zipped(bytecode))
        return bytecode

    def run(self, sources: Files, home: str) -> Files:
        script = Path(__file__).with_name("static") / "compile.mjs"
        with tempfile.TemporaryDirectory() as temporary:
            pyodide, folder = Path(temporary, "pyodide"), Path(temporary, "sources")
            write_files(self.pyodide, pyodide)
            write_files(sources, folder)
            command = [shutil.which("node") or "node", str(script), str(pyodide), str(folder), home]
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
            return {name: (folder / f"{name}c").read_bytes() for name in sources}
