// Shows the HTML that Python writes, and reports what the user does.
// A widget's own file may add a function animate(el, data), which is called after each draw, or
// listen(el, model, signal), which is called once. The signal says when the widget has gone.

// Change only what differs, so that focus, typed text and screen readers are not disturbed.
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((next, index) => {
    const node = old.childNodes[index];
    if (!node) old.append(next);
    else if (node.nodeName !== next.nodeName) node.replaceWith(next);
    else if (node.nodeType === Node.TEXT_NODE) {
      if (node.data !== next.data) node.data = next.data;
    } else {
      for (const { name } of [...node.attributes]) if (!next.hasAttribute(name)) node.removeAttribute(name);
      for (const { name, value } of next.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
      patch(node, next);
    }
  });
}

function render({ model, el }) {
  const body = el.appendChild(document.createElement("div"));
  const silence = el.appendChild(document.createElement("div"));
  silence.className = "lw lw-error";
  silence.setAttribute("role", "alert");
  let timer, stopAnimation;

  function draw() {
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    const hadFocus = body.contains(document.activeElement);
    patch(body, fresh.content);
    if (hadFocus && !body.contains(document.activeElement)) {
      (body.querySelector("[data-home]") ?? body.querySelector("button, input"))?.focus();
    }
    if (typeof animate === "function") {
      stopAnimation?.();
      stopAnimation = animate(body, model.get("data"));
    }
  }

  function send(action, fields) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      silence.textContent = "Python has not answered. If a cell shows [*], wait or interrupt it. " +
        "If you restarted the kernel, run the first code cell and then this one again.";
    }, 2500);
    model.send({ action, fields });
  }

  function heard() {
    clearTimeout(timer);
    silence.textContent = "";
  }

  function press(target) {
    if (!target || target.matches("form") || target.getAttribute("aria-disabled")) return;
    const { action, value } = target.dataset;
    send(action, value === undefined ? {} : { value });
  }

  body.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    press(target);
    // After a mouse click on the board, the student wants to go on typing.
    if (target?.matches("button") && event.detail) body.querySelector("input[data-home]")?.focus();
  });
  body.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target.dataset.action, Object.fromEntries(new FormData(event.target)));
    if (event.target.matches(".lw-entry")) event.target.reset();
  });
  model.on("msg:custom", () => {
    heard();
    if (document.activeElement.matches("input[data-home]") && body.contains(document.activeElement)) {
      document.activeElement.scrollIntoView({ block: "nearest" });
    }
  });
  model.on("change:html", heard);
  model.on("change:html", draw);
  draw();
  const gone = new AbortController();
  if (typeof listen === "function") listen(el, model, gone.signal);
  return () => {
    gone.abort();
    clearTimeout(timer);
    stopAnimation?.();
  };
}

export default { render };
