// The keys and the dragging of the lines to put in order. Python keeps the order itself.
function animate(el) {
  const list = el.querySelector("[role=listbox]");
  const press = (action, value) => el.querySelector(`button[data-action=${action}][data-value="${value}"]`).click();

  function submit(action, fields) {
    const form = el.querySelector(`form[data-action=${action}]`);
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    form.requestSubmit();
  }

  list.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (right) press("indent", right);
    else if (down && event.shiftKey) press("move", down);
    else if (down) submit("choose_next", { value: down });
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  list.onmousedown = (event) => event.stopPropagation(); // JupyterLab would select the cell instead.
  list.ondragstart = (event) => event.dataTransfer.setData("application/x-line", event.target.dataset.value);
  list.ondragover = (event) => event.preventDefault();
  list.ondrop = (event) => {
    event.preventDefault();
    const line = event.dataTransfer.getData("application/x-line");
    const place = event.target.dataset.value;
    if (line && place) submit("drop", { line, place });
  };
}
