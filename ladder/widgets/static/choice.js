// ipywidgets holds back a second change of a control until Python has answered the first, so a
// press of Commit could overtake it. The choice on the page is therefore sent just before a press.
function listen(el, model, signal) {
  const report = ({ target }) => {
    const form = target.closest?.("button")?.closest(".lw-form");
    if (!form?.contains(el)) return;
    const index = [...form.querySelectorAll("input[type=radio]")].findIndex((radio) => radio.checked);
    if (index >= 0) model.send({ index });
  };
  window.addEventListener("click", report, { capture: true, signal });
}
