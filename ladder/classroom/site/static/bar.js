// The bar above the course. It says where the work is kept, and takes it out and in.
import { application, reachable } from "./files.js";
import { documents, keepSaving, saveAll } from "./saving.js";

const HERE_ONLY = "Your work is saved in this browser only.";
const NO_FILES =
  "Boards and predictions are NOT being saved. Reload the page. If this stays, open the course " +
  "at an https:// address, in a window that is not private.";
const ENDLESS =
  "If a cell shows [*] and never ends, it probably has an endless loop, and Interrupt cannot " +
  "stop it here. Restarting Python does. Your notebook and boards are kept. Mend the loop, " +
  "then run the cells above it again.";
const NOTE = `ladder-note ${location.pathname}`; // A message that outlives a reload.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Shows a dialog, and resolves to the button that was pressed, or "" for Escape.
function ask(title, text, items = [], choices = ["OK"]) {
  const dialog = element(
    "dialog",
    { className: "ladder-dialog", ariaLabel: title },
    element("h2", {}, title),
    element("p", {}, text),
    element("ul", {}, ...items.map((item) => element("li", {}, item))),
    element(
      "form",
      { method: "dialog" },
      ...choices.map((choice) => element("button", { value: choice }, choice)),
    ),
  );
  dialog.dataset.lmSuppressShortcuts = "true";
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

async function restored() {
  const app = await application;
  await app.restored;
  return app;
}

async function download() {
  const [app, { packWork }] = await Promise.all([restored(), import("./work.js")]);
  await saveAll(app);
  const zip = new Blob([await packWork(app.serviceManager.contents)], { type: "application/zip" });
  element("a", { href: URL.createObjectURL(zip), download: "ladder-work.zip" }).click();
}

async function load(file) {
  const [app, { compareWork, loadWork }] = await Promise.all([restored(), import("./work.js")]);
  const { contents, sessions } = app.serviceManager;
  await saveAll(app);
  const work = await compareWork(contents, new Uint8Array(await file.arrayBuffer()));
  if (!work.fresh.length && !work.clashing.length) {
    return ask("Nothing to load", `This browser already has all the work in ${file.name}.`);
  }
  const [keep, replace] = ["Keep this browser's", "Use the zip file's"];
  let choice = keep;
  if (work.clashing.length) {
    choice = await ask(
      "This browser has different work",
      `These files are not the same here as in ${file.name}. Which do you want to go on with? ` +
        "The others are kept too, under new names.",
      work.clashing.map(({ path }) => path),
      [keep, replace, "Cancel"],
    );
    if (choice !== keep && choice !== replace) return;
  }
  // An open notebook or a running board would save its old state over the new.
  await saveAll(app);
  for (const context of documents(app)) context.model.readOnly = true;
  await sessions.shutdownAll();
  try {
    sessionStorage.setItem(NOTE, JSON.stringify(await loadWork(contents, work, choice === replace)));
  } catch (error) {
    await ask("Only a part of your file was loaded", error.message);
  }
  for (const context of documents(app)) context.model.dirty = false;
  location.reload();
}

async function offerRestart() {
  const restart = "Restart Python";
  if ((await ask("A cell that never ends", ENDLESS, [], [restart, "Keep waiting"])) === restart) {
    await (await restored()).shell.currentWidget?.sessionContext?.restartKernel();
  }
}

function reporting(title, action) {
  return () => action().catch((error) => ask(title, error.message));
}

function button(text, onclick) {
  return element("button", { type: "button", onclick }, text);
}

const message = element("span", { role: "status" }, HERE_ONLY);
const chooser = element("input", { type: "file", accept: ".zip", hidden: true });
chooser.onchange = reporting("Your file was not loaded", async () => {
  const [file] = chooser.files;
  chooser.value = "";
  if (file) await load(file);
});
document.body.prepend(
  element(
    "div",
    { id: "ladder-bar", role: "region", ariaLabel: "Your work" },
    message,
    button("Download my work", reporting("Your work was not downloaded", download)),
    button("Load my work", () => chooser.click()),
    button("A cell never ends?", offerRestart),
    chooser,
  ),
);

const app = await restored();
keepSaving(app);
// A reload opens the document that the address names, so that is kept to the one in front.
function nameInAddress() {
  const path = app.shell.currentWidget?.context?.path;
  if (path) history.replaceState(history.state, "", `?${new URLSearchParams({ path })}`);
}
app.shell.currentPathChanged.connect(nameInAddress);
addEventListener("beforeunload", nameInAddress);
reachable.then((reached) => {
  if (!reached) Object.assign(message, { textContent: NO_FILES, className: "ladder-warning" });
});
app.commands.commandExecuted.connect((_, { id }) => {
  const kernel = app.shell.currentWidget?.sessionContext?.session?.kernel;
  const asking = document.querySelector(".ladder-dialog");
  if (id.includes("interrupt") && kernel?.status === "busy" && !asking) offerRestart();
});

const copies = JSON.parse(sessionStorage.getItem(NOTE));
if (copies) {
  sessionStorage.removeItem(NOTE);
  const kept = copies.length ? " The other versions are kept as:" : "";
  ask("Your work is loaded", `Run a notebook's cells to bring its boards back.${kept}`, copies);
}
