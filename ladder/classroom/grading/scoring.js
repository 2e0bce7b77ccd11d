// The scoring page. Students' text reaches the page only through textContent.
const element = (id) => document.getElementById(id);
const SHARES = { f: 1, h: 0.5, z: 0 };
let questions = [];
let question = 0;
let card = 0;
let isLoading = false;
let saving = Promise.resolve(true);

const current = () => questions[question].cards[card];
const isOpen = (each) => each.given === null && each.automatic === null && !each.optional;
const firstOpen = (index) => Math.max(questions[index].cards.findIndex(isOpen), 0);

function say(text, isError = false) {
  element("status").textContent = text;
  element("status").className = isError ? "error" : "";
}

function fillMenu(id, labels, chosen) {
  element(id).replaceChildren(...labels.map((label, index) => new Option(label, index)));
  element(id).value = chosen;
}

function show(newQuestion, newCard, focus = true) {
  [question, card] = [newQuestion, newCard];
  const asked = questions[question];
  const shown = current();
  const left = (each) => each.cards.filter(isOpen).length;
  const titles = questions.map((each) => each.title + (left(each) ? ` (${left(each)} left)` : ""));
  const names = asked.cards.map((each) => `${each.who.slice(0, 40)}: ${each.given ?? each.automatic ?? "–"}`);
  fillMenu("question", titles, question);
  fillMenu("card", names, card);
  for (const id of ["rubric", "model", "asked"]) element(id).textContent = asked[id] ?? "";
  for (const id of ["who", "details"]) element(id).textContent = shown[id];
  element("answer").textContent = shown.answer || "(no answer)";
  for (const id of ["answer", "model"]) element(id).classList.toggle("code", asked.code !== false);
  element("progress").textContent = `${card + 1} of ${asked.cards.length}`;
  element("most").textContent = `of ${asked.points}`;
  element("points").value = shown.given ?? "";
  element("points").placeholder = shown.automatic ?? "";
  element("comment").value = shown.comment;
  if (focus) element("points").select();
}

// Send what is in the two boxes, if it is new. False means that it cannot be a score.
function save() {
  const shown = current();
  const most = questions[question].points;
  const text = element("points").value.trim().replace(",", ".");
  const points = text === "" ? null : Number(text);
  const comment = element("comment").value;
  if (points !== null && !(points >= 0 && points <= most)) {
    say(`Give a number from 0 to ${most}.`, true);
    return false;
  }
  if (points === shown.given && comment === shown.comment) return true;
  const before = { given: shown.given, comment: shown.comment };
  Object.assign(shown, { given: points, comment });
  const body = JSON.stringify({ slot: shown.slot, points, comment });
  saving = saving.then(async () => {
    const reply = await fetch("save", { method: "POST", body, keepalive: true }).catch(() => null);
    if (reply?.ok) {
      say(`Saved for ${shown.who}: ${points ?? "no score of yours"}.`);
      return true;
    }
    Object.assign(shown, before);
    const cause = reply ? await reply.text() : "Run ladder grade with --score again.";
    say(`NOT saved for ${shown.who}. ${cause}`, true);
    return false;
  });
  return true;
}

async function goTo(newQuestion, newCard, focus = true) {
  if (!save() || !questions[newQuestion]) {
    [element("question").value, element("card").value] = [question, card];
    return;
  }
  if (newQuestion !== question && newQuestion === questions.length - 1) {
    isLoading = true;
    await saving; // The totals follow from the other scores.
    questions = await fetch("questions").then((reply) => reply.json(), () => questions);
    isLoading = false;
  }
  show(newQuestion, newCard ?? firstOpen(newQuestion), focus);
}

// On to the next answer that has no score yet, or else simply to the next.
function advance() {
  if (!save()) return;
  const cards = questions[question].cards;
  const later = cards.findIndex((each, index) => index > card && isOpen(each));
  const next = questions.findIndex((each, index) => index > question && each.cards.some(isOpen));
  if (later >= 0) goTo(question, later);
  else if (next >= 0) goTo(next);
  else goTo(question, Math.min(card + 1, cards.length - 1));
}

document.querySelector("form").addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (isLoading) return event.preventDefault(); // The key is not meant for the answer still shown.
  const last = questions[question].cards.length - 1;
  // The letters of a comment that is typed in the wrong box must not give marks.
  const isShortcut = event.target.id === "points" && /^[\d.,]*$/.test(event.target.value);
  if (isShortcut && event.key in SHARES) {
    element("points").value = SHARES[event.key] * questions[question].points;
    advance();
  } else if (event.key === "ArrowDown") goTo(question, Math.min(card + 1, last));
  else if (event.key === "ArrowUp") goTo(question, Math.max(card - 1, 0));
  else if (event.key === "PageDown") goTo(question + 1);
  else if (event.key === "PageUp") goTo(question - 1);
  else return;
  event.preventDefault();
});
document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  advance();
});
document.querySelector("form").addEventListener("change", save);
window.addEventListener("pagehide", save);
element("question").onchange = (event) => goTo(Number(event.target.value), null, false);
element("card").onchange = (event) => goTo(question, Number(event.target.value), false);
element("finish").onclick = async () => {
  if (!save() || !(await saving)) return;
  await fetch("finish", { method: "POST" }).catch(() => null);
  document.body.textContent = "Finished. The terminal says where the marks are. You can close this page.";
};

questions = await (await fetch("questions")).json();
const start = Math.max(questions.findIndex((each) => each.cards.some(isOpen)), 0);
show(start, firstOpen(start));
