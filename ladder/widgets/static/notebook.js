// How our widgets get along with the notebook around them.

// JupyterLab takes Enter and single letters as commands, even while a button has the focus.
// Inside our widgets it keeps only Shift+Enter, Escape, Ctrl+S and the like.
function onWidgetKey(event) {
  const { target, key } = event;
  if (!target.closest?.(".lw-frame") || event.isComposing) return;
  // JupyterLab does nothing with Shift+Enter in a box, so there it means the same as Enter.
  const runsCell = key === "Enter" && event.shiftKey && !target.matches("form input, .lw-row input");
  const command = event.ctrlKey || event.metaKey || key === "Escape" || runsCell;
  target.toggleAttribute("data-lm-suppress-shortcuts", !command);
  if (command) return;
  if (key === "Enter" && target.matches("form input")) {
    event.preventDefault();
    target.form.requestSubmit();
  } else if (key === "Enter" && target.matches(".lw-row input")) {
    event.preventDefault();
    target.dispatchEvent(new Event("change", { bubbles: true })); // A stock box sends its text.
    setTimeout(() => target.closest(".lw-row").querySelector(".lw-submit")?.click());
  } else if ((key === "Enter" || key === " ") && target.matches("g[data-action]")) {
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
}

// Stock radio buttons are not a group, so Tab would stop at each and a screen reader would
// count each as "1 of 1".
function onFocus({ target }) {
  const group = target.closest?.(".lw-form .widget-radio-box");
  if (!group || target.name) return;
  const name = `choices-${Math.random()}`;
  for (const radio of group.querySelectorAll("input")) radio.name = name;
  group.setAttribute("role", "radiogroup");
  group.setAttribute("aria-label", "Choices");
}

// The text in a cell's editor. These three functions use only what any editable text on a page
// has, so the editor sees ordinary typing, and Ctrl+Z takes it back.
function textOf(editor) {
  return [...editor.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n");
}

function placeIn(editor, offset) {
  for (const line of editor.querySelectorAll(".cm-line")) {
    const pieces = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (pieces.nextNode()) {
      if (offset <= pieces.currentNode.length) return [pieces.currentNode, offset];
      offset -= pieces.currentNode.length;
    }
    if (offset-- === 0) return [line, 0];
  }
}

async function selectIn(editor, from, to) {
  editor.focus();
  await nextFrame();
  getSelection().setBaseAndExtent(...placeIn(editor, from), ...placeIn(editor, to));
  await nextFrame();
}

const nextFrame = () => new Promise(requestAnimationFrame);

// A written answer is a Markdown cell. JupyterLab leaves it in Command mode after a click or a
// double-click, and there the letters of an answer would cut, move and convert cells.
const ANSWER_START = /^(Answer\.|YOUR ANSWER HERE)/;
const ANSWER_PROMPT = /\*(Click|Double-click) here[^*]*\*|YOUR ANSWER HERE/;
let typedAhead = null; // While an editor opens, this holds the letters that have been typed.

function isAnswerCell(cell) {
  const shown = cell?.matches?.(".jp-MarkdownCell") && cell.querySelector(".jp-RenderedMarkdown");
  return Boolean(shown) && ANSWER_START.test(shown.textContent.trim());
}

async function openAnswer(cell) {
  typedAhead = "";
  try {
    cell.dispatchEvent(new MouseEvent("dblclick", { bubbles: true }));
    let editor;
    for (let frames = 0; frames < 120 && !editor?.offsetParent; frames++) {
      await nextFrame();
      editor = cell.querySelector(".cm-content");
    }
    if (!editor?.offsetParent) return;
    await nextFrame();
    const text = textOf(editor);
    const prompt = text.match(ANSWER_PROMPT);
    if (prompt) await selectIn(editor, prompt.index, prompt.index + prompt[0].length);
    else await selectIn(editor, text.length, text.length);
    if (typedAhead) document.execCommand("insertText", false, typedAhead);
  } finally {
    typedAhead = null;
  }
}

function onAnswerKey(event) {
  const isLetter = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
  const isEnter = event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
  const opening = typedAhead !== null;
  if (!(isLetter || isEnter) || !(opening || isAnswerCell(event.target))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!opening) openAnswer(event.target);
  if (isLetter) typedAhead += event.key;
}

function onDoubleClick(event) {
  const cell = event.target.closest?.(".jp-MarkdownCell");
  if (typedAhead === null && isAnswerCell(cell)) openAnswer(cell);
}

// Every widget has its own copy of this file, and the first one listens for them all.
if (!window.ladderIsListening) {
  window.ladderIsListening = true;
  window.addEventListener("keydown", onWidgetKey, true);
  window.addEventListener("keydown", onAnswerKey, true);
  window.addEventListener("focusin", onFocus, true);
  window.addEventListener("dblclick", onDoubleClick, true);
}
