// Page Down and Page Up, which a presenter's remote control also sends, go from heading to heading.
if (!window.ladderTurnsScreens) {
  window.ladderTurnsScreens = true;
  window.addEventListener("keydown", (event) => {
    const direction = { PageDown: 1, PageUp: -1 }[event.key];
    const notebook = event.target.closest?.(".jp-Notebook:has(.ladder-screens)");
    if (!direction || !notebook || event.ctrlKey || event.target.closest(".cm-editor")) return;
    const top = notebook.getBoundingClientRect().top;
    const ahead = [...notebook.querySelectorAll(".jp-MarkdownCell:has(h1, h2)")].filter(
      (cell) => direction * (cell.getBoundingClientRect().top - top) > 40,
    );
    const next = ahead.at(direction > 0 ? 0 : -1);
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    next.scrollIntoView();
  }, true);
}
