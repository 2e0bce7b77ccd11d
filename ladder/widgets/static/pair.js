// Gives each button of the player or the race its action. If a new pair has been typed, Python
// records that first, and the action is carried out on the new recording.
function connect(el, pair, actions) {
  const typed = () => [...(el.closest(".lw-form")?.querySelectorAll(".widget-text input") ?? [])]
    .map((box) => box.value.normalize().trim().toLowerCase());
  const isShown = (words) => words.every((word, n) => word === pair[n]);
  for (const [name, action] of Object.entries(actions)) {
    el.querySelector(`[data-do=${name}]`).onclick = () => {
      if (isShown(typed())) return action();
      el.pending = { name, words: typed() };
      const sender = el.querySelector("[data-action=pair]");
      sender.dataset.value = JSON.stringify(typed());
      sender.click();
    };
  }
  const { pending } = el;
  el.pending = null;
  if (pending && isShown(pending.words)) actions[pending.name]();
}
