// node compile.mjs PYODIDE FOLDER HOME
// Writes a .pyc beside each .py in FOLDER. Tracebacks will name the files as if they were in HOME.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, folder, home] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.FS.mkdir("/sources");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, "/sources");
pyodide.globals.set("home", home);
pyodide.runPython(`
import compileall
from py_compile import PycInvalidationMode

mode = PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/sources", ddir=home, legacy=True, quiet=1, invalidation_mode=mode)
`);
