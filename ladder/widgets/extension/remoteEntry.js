// The smallest JupyterLab extension: it loads written.js, which pyproject.toml installs beside it.
{
  const written = new URL("written.js", document.currentScript.src);
  const plugin = { id: "ladder-written-answers:plugin", autoStart: true, activate: () => import(written) };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["ladder-written-answers"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
