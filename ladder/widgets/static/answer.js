// Takes a finished ladder from its board to the cell that is graded, as if the student typed it.

const BLANK = /^[^=]*=\s*(\[\s*\]|\.\.\.|None)?\s*(# Replace .*)?$/;
const NBGRADER_STUB = /^# YOUR CODE HERE\nraise NotImplementedError\(\)/m;

// Where the ladder goes: an editor, the range of its text to replace, and whether that is blank.
function answerPlace(board, name) {
  const notebook = board.closest(".jp-Notebook");
  const editors = [...(notebook?.querySelectorAll(".jp-CodeCell .cm-content") ?? [])].filter(
    (editor) => board.compareDocumentPosition(editor) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const texts = editors.map(textOf);
  for (const [index, editor] of editors.entries()) {
    if (editor.querySelector(".cm-gap")) continue; // A very long cell is only partly on the page.
    const found = assignmentIn(texts[index], name);
    if (found) return { editor, ...found };
    const stub = texts[index].match(NBGRADER_STUB);
    if (stub && texts[index + 1]?.includes(`check("${name}"`)) {
      return { editor, from: stub.index, old: stub[0], blank: true };
    }
  }
}

// The last statement that sets the name, with the further lines of a list that is still open.
function assignmentIn(text, name) {
  const lines = text.split("\n");
  const first = lines.findLastIndex((line) => line.split("=")[0].trimEnd() === name && line.includes("="));
  if (first < 0) return null;
  const isOpen = (code) => code.split(/[[(]/).length > code.split(/[\])]/).length;
  let old = lines[first];
  for (const line of lines.slice(first + 1)) {
    if (!isOpen(old.replace(/#.*/g, "")) || line.startsWith("###") || line.startsWith("check(")) break;
    old += `\n${line}`;
  }
  const from = lines.slice(0, first).reduce((sum, line) => sum + line.length + 1, 0);
  return { from, old, blank: BLANK.test(old) };
}

// Returns what to tell the student.
async function putAnswer(board, { name, code }) {
  const line = `${name} = ${code}`;
  const place = answerPlace(board, name);
  if (!place) return copy(code);
  const { editor, from, old, blank } = place;
  const keep = !blank && old !== line;
  const earlier = `# Your earlier answer:\n${old.replace(/^/gm, "# ")}\n`;
  editor.scrollIntoView({ block: "nearest" });
  await selectIn(editor, from, from + old.length);
  if (document.activeElement === editor) document.execCommand("insertText", false, keep ? earlier + line : line);
  await nextFrame();
  if (!textOf(editor).includes(line)) return copy(code);
  const kept = keep ? " Your earlier answer is kept there as a comment." : "";
  return `It is in the cell below.${kept} Press Shift+Enter to run that cell.`;
}

async function copy(code) {
  try {
    await navigator.clipboard.writeText(code);
    return "The list is copied. Paste it where you need it.";
  } catch {
    return "Click the list to select it, then copy it.";
  }
}

function animate(board) {
  const button = board.querySelector("button[data-code]");
  if (!button) return;
  async function onClick() {
    board.querySelector(".lw-answer-note").textContent = await putAnswer(board, button.dataset);
  }
  button.addEventListener("click", onClick);
  // The cells below are sure to be on the page only once the button is in view.
  const watcher = new IntersectionObserver((changes) => {
    if (!changes.at(-1).isIntersecting) return;
    button.textContent = answerPlace(board, button.dataset.name) ? "Put it in my answer cell" : "Copy the list";
  });
  watcher.observe(button);
  return () => {
    button.removeEventListener("click", onClick);
    watcher.disconnect();
  };
}
