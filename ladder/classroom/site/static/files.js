// Lets Python reach the student's files, which it does through JupyterLite's service worker.
// A kernel that starts before that worker is ready gets an empty folder in memory instead: saved
// boards would not come back, and new ones would be lost. So this runs before JupyterLite does.
const MANAGER = "@jupyterlite/application-extension:service-worker-manager";
const PATIENCE = 30_000; // Milliseconds, after which Python starts without the files.
const RELOADED = `ladder-reloaded ${location.pathname}`;
const workers = navigator.serviceWorker;

let announce;
// JupyterLab's application, as soon as it is made.
export const application = new Promise((resolve) => (announce = resolve));
// Whether Python can reach the files.
export const reachable = application.then((app) =>
  Promise.race([
    workerReady(app).catch(() => false),
    new Promise((resolve) => setTimeout(resolve, PATIENCE, false)),
  ]),
);

async function workerReady(app) {
  if (!workers) return false;
  await app.started;
  const { provides } = app.info.availablePlugins.find(({ id }) => id === MANAGER);
  await (await app.resolveRequiredService(provides)).ready;
  if (!workers.controller) await new Promise((resolve) => (workers.oncontrollerchange = resolve));
  return true;
}

// Unless told that its worker is current, JupyterLite removes every worker of this host on the
// second visit. That can stall, and cuts off other tabs. The browser updates a worker by itself.
function keepWorker(app) {
  const address = workers?.controller?.scriptURL;
  if (address) localStorage.setItem(`${address}-version`, app.version);
}

function holdKernels({ serviceManager: { sessions } }) {
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (...options) => reachable.then(() => startNew(...options));
}

// A kernel that asks after a file which the student has deleted would wait for ever for an answer.
function answerForMissingFiles({ serviceManager: { contents } }) {
  const drive = new BroadcastChannel("/sw-api.v1");
  drive.onmessage = ({ data: { data: request, pathname, browsingContextId, requestId } }) => {
    const response = { getattr: {}, readdir: [] }[request?.method];
    if (!response || !pathname.startsWith(new URL("..", import.meta.url).pathname)) return;
    const answer = () => drive.postMessage({ response, browsingContextId, requestId });
    contents.get(request.path).catch(answer);
  };
}

// A forced reload bypasses the worker, and an ordinary one brings it back.
async function reloadIfBypassed() {
  if (workers.controller) return sessionStorage.removeItem(RELOADED);
  if ((await workers.getRegistration())?.active && !sessionStorage.getItem(RELOADED)) {
    sessionStorage.setItem(RELOADED, "once");
    location.reload();
  }
}

Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    announce(app);
    holdKernels(app);
    answerForMissingFiles(app);
    keepWorker(app);
  },
});
if (workers) reloadIfBypassed().catch(console.warn);
