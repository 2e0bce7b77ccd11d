// A student's work, out of the browser's storage as one zip file, and back in.
import { strFromU8, strToU8, unzipSync, zipSync } from "./fflate.js";

const SOLVED = /(^|\/)solutions\//;
const CLUTTER = /(^|\/)(\.|__MACOSX\/|__pycache__\/)/;
const PROGRESS = /(^|\/)ladder-progress\.json$/;
const MOST_FILES = 1000;
const MOST_BYTES = 200e6;
// The browser's kernel has a name that no other Jupyter knows.
const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

const isWork = (path) => !path.endsWith("/") && !SOLVED.test(path) && !CLUTTER.test(path);
const isNotebook = (path) => path.endsWith(".ipynb");

function parsed(bytes) {
  try {
    return JSON.parse(strFromU8(bytes));
  } catch {
    return null;
  }
}

function bytesOf(model) {
  if (model.format === "json") return strToU8(JSON.stringify(model.content, null, 1));
  if (model.format === "text") return strToU8(model.content);
  return Uint8Array.from(atob(model.content), (letter) => letter.charCodeAt(0));
}

async function* filesIn(contents, folder) {
  for (const { path, type } of (await contents.get(folder, { content: true })).content) {
    if (type === "directory") yield* filesIn(contents, path);
    else if (isWork(path)) yield await contents.get(path, { content: true });
  }
}

export async function packWork(contents) {
  const files = {};
  for await (const model of filesIn(contents, "")) {
    let bytes = bytesOf(model);
    // The course's own word list, settings and exercise files are not the student's work.
    if (!isNotebook(model.path) && same(model.path, bytes, await published(model.path))) continue;
    const notebook = isNotebook(model.path) && parsed(bytes);
    if (notebook?.metadata) {
      notebook.metadata.kernelspec = KERNEL;
      bytes = bytesOf({ format: "json", content: notebook });
    }
    // A zip file cannot hold a time before 1980.
    files[model.path] = [bytes, { mtime: Math.max(Date.parse(model.last_modified), 4e11) }];
  }
  return zipSync(files);
}

// What the student wrote. Running a notebook changes its outputs, and that is no new work.
function writing(path, bytes) {
  const json = parsed(bytes);
  if (isNotebook(path) && Array.isArray(json?.cells)) {
    return JSON.stringify(json.cells.map((cell) => [cell?.source].flat().join("")).filter(Boolean));
  }
  return json === null ? strFromU8(bytes, true) : JSON.stringify(json);
}

const same = (path, one, other) => one && other && writing(path, one) === writing(path, other);

async function stored(contents, path) {
  const model = await contents.get(path, { content: true }).catch(() => null);
  return model && model.type !== "directory" ? bytesOf(model) : null;
}

async function published(path) {
  const escaped = path.split("/").map(encodeURIComponent).join("/");
  const response = await fetch(new URL(`../files/${escaped}`, import.meta.url)).catch(() => null);
  return response?.ok ? new Uint8Array(await response.arrayBuffer()) : null;
}

async function store(contents, path, bytes) {
  const steps = path.split("/");
  for (let depth = 1; depth < steps.length; depth++) {
    const folder = steps.slice(0, depth).join("/");
    await contents.get(folder).catch(() => contents.save(folder, { type: "directory" }));
  }
  const notebook = isNotebook(path) && parsed(bytes);
  if (notebook) return contents.save(path, { type: "notebook", format: "json", content: notebook });
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return contents.save(path, { type: "file", format: "base64", content });
}

async function freeName(contents, path, label) {
  for (let number = 1; ; number++) {
    const name = path.replace(/(\.[^./]*)?$/, `-${label}-${number}$1`);
    if (!(await stored(contents, name))) return name;
  }
}

function unpack(zip) {
  let count = 0;
  let size = 0;
  const filter = (file) => {
    count += 1;
    size += file.originalSize;
    return count <= MOST_FILES && size <= MOST_BYTES;
  };
  let entries;
  try {
    entries = Object.entries(unzipSync(zip, { filter }));
  } catch {
    throw new Error("It is not a zip file, or it is damaged. Choose your ladder-work.zip.");
  }
  if (count > MOST_FILES || size > MOST_BYTES) {
    throw new Error(`It holds over ${MOST_FILES} files or ${MOST_BYTES / 1e6} MB.`);
  }
  // Safari unpacks a download, and zipping that folder again puts its name in front of each path.
  const files = entries
    .map(([path, bytes]) => [path.replaceAll("\\", "/").replace(/^\/+/, ""), bytes])
    .map(([path, bytes]) => [path.replace(/^ladder-(work|course)[^/]*\//, ""), bytes])
    .filter(([path]) => path && isWork(path));
  if (!files.some(([path]) => isNotebook(path))) {
    throw new Error("It holds no notebook. Choose your ladder-work.zip.");
  }
  return files;
}

// Sorts a zip's files into those that are simply new, and those that differ from work kept here.
export async function compareWork(contents, zip) {
  const fresh = [];
  const clashing = [];
  for (const [path, bytes] of unpack(zip)) {
    const [here, blank] = [await stored(contents, path), await published(path)];
    if (same(path, bytes, here) || same(path, bytes, blank)) continue;
    (!here || same(path, here, blank) ? fresh : clashing).push({ path, bytes, here });
  }
  return { fresh, clashing };
}

// Both sides' boards and predictions. Where both have the same one, the preferred side's stays.
function mergedProgress(preferred, other) {
  const [first, second] = [parsed(preferred), parsed(other)];
  if (!first?.version || first.version !== second?.version) return preferred;
  for (const [section, entries] of Object.entries(second)) {
    if (entries?.constructor === Object) first[section] = { ...entries, ...first[section] };
  }
  return strToU8(JSON.stringify(first));
}

// Where the two differ, one takes the name and the other is kept beside it. Returns those copies.
export async function loadWork(contents, { fresh, clashing }, preferZip) {
  const copies = [];
  for (const { path, bytes } of fresh) await store(contents, path, bytes);
  for (const { path, bytes, here } of clashing) {
    const [preferred, other] = preferZip ? [bytes, here] : [here, bytes];
    copies.push(await freeName(contents, path, preferZip ? "earlier" : "loaded"));
    await store(contents, copies.at(-1), other);
    await store(contents, path, PROGRESS.test(path) ? mergedProgress(preferred, other) : preferred);
  }
  return copies;
}
