// Takes a slip from the keyboard alone: the table's number, each side's score, and Enter.
//
// Each seated match has a form of its own, and the number only chooses which is shown. So scores
// that were typed for one match can never go to the next match at that table.

const main = document.querySelector("main");
const tableField = () => document.querySelector("#slip-table");
const scoresIn = (form) => [...form.querySelectorAll("input[data-prefix]")];

function showChosenTable() {
  if (!tableField()) return null;
  const table = tableField().value.trim();
  const forms = [...document.querySelectorAll("[data-slip]")];
  const chosen = forms.find((form) => form.dataset.slip === table);
  for (const form of forms) form.hidden = form !== chosen;
  document.querySelector("#slip-help").hidden = table !== "";
  document.querySelector("#slip-unknown").hidden = table === "" || chosen !== undefined;
  return chosen;
}

function focusOn(field) {
  field.focus();
  field.select();
}

function start() {
  if (!tableField()) return;
  tableField().value = "";
  showChosenTable();
  tableField().focus();
}

// A cursor that is nowhere goes to the slip. On a phone, that would bring up the keyboard.
function onUpdate() {
  showChosenTable();
  if (document.activeElement !== document.body || matchMedia("(pointer: coarse)").matches) return;
  tableField()?.focus({ preventScroll: true });
}

// Returns the button that a refusal offers, for as long as the refused scores are unchanged.
function offerIn(form) {
  const isUnchanged = scoresIn(form).every((field) => field.hasAttribute("aria-invalid"));
  return isUnchanged ? form.querySelector("#refusal button") : null;
}

// Enter and the space bar both move on. In the last score, Enter sends the slip, unless it would
// only be refused again.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const form = target.closest("[data-slip]");
  if (!form && target !== tableField()) return;
  // While a slip is on its way, the next one's figures must not be added to it.
  if (form?.ariaBusy === "true" && key.length === 1) return event.preventDefault();
  if (key === "Escape") {
    form?.reset();
    return start();
  }
  if (![" ", "Enter"].includes(key) || !target.matches("input")) return;
  const chosen = showChosenTable();
  const next = chosen && scoresIn(chosen)[scoresIn(chosen).indexOf(target) + 1];
  const offer = form && !next && offerIn(form);
  if (next || offer || !form || key === " ") event.preventDefault();
  if (!chosen) target.select();
  else if (offer) offer.focus();
  else if (next && target.value) focusOn(next);
});

document.addEventListener("input", ({ target }) => target === tableField() && showChosenTable());
document.addEventListener("done", ({ target }) => target.matches("[data-slip]") && start());
main.addEventListener("updated", onUpdate);
onUpdate();
