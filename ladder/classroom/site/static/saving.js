// Saves each open document soon after every change, since a closing tab gives no time to save.
// JupyterLab's own autosave will not do at this pace: when two of its saves overlap it reports that
// the file has changed on disk, and it takes what was typed during a save to be saved.
const PAUSE = 700; // Milliseconds with no change, after which to save.
const LONGEST_WAIT = 5000;
const watched = new WeakSet();

export function documents(app) {
  const contexts = [...app.shell.widgets("main")].map((widget) => widget.context);
  return contexts.filter((context) => context?.isReady);
}

export async function saveAll(app) {
  for (const context of documents(app)) {
    if (context.model.dirty && !context.model.readOnly) await context.save();
  }
}

function watch(context) {
  const save = context.save.bind(context);
  // On a first visit the browser makes its store of checkpoints, and a save meanwhile would fail.
  let last = context.listCheckpoints();
  let changedAt = null; // The time of the oldest change that no save has begun on.
  let timer;
  const saveNow = async () => {
    clearTimeout(timer);
    changedAt = null;
    if (context.isDisposed || context.model.readOnly) return;
    await save();
    if (changedAt) context.model.dirty = true;
  };
  context.save = () => (last = last.then(saveNow, saveNow));
  context.model.contentChanged.connect(() => {
    changedAt ??= Date.now();
    clearTimeout(timer);
    timer = setTimeout(context.save, Math.min(PAUSE, changedAt + LONGEST_WAIT - Date.now()));
  });
  if (context.model.dirty) context.save();
}

export function keepSaving(app) {
  const watchNew = () => {
    for (const { context } of app.shell.widgets("main")) {
      if (!context || watched.has(context)) continue;
      watched.add(context);
      context.ready.then(() => watch(context));
    }
  };
  watchNew();
  app.shell.layoutModified.connect(watchNew);
  document.addEventListener("visibilitychange", () => saveAll(app));
}
