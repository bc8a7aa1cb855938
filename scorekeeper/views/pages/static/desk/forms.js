// Sends the desk's forms to the API. A form says all that is needed in its attributes:
//
//   data-api="POST /api/matches"     the route; a button may name another
//   data-ask="Delete match 3?"       a question that has to be answered first; {entrant} is what
//                                    the menu of that name shows
//   data-needs="Tick someone."       what to say, instead of sending, if nothing is filled in
//   data-then="/desk/matches/{id}"   the page to go to, filled in from the answer
//   data-done="Saved."               what to say if the answer brings no news; {scores} is a match's
//   data-quiet                       say nothing on the page that data-then leads to
//   data-auto                        send the form as soon as a field changes
//   data-again                       put the cursor back in the first field afterwards
//   data-fill="ID key"               put the answer's list under "key" into the field with this id
//   data-preview="POST /api/..."     a route that answers with HTML while the form is filled in;
//                                    each of its elements replaces the page's one of the same id
//
// An answer with a link is shown as a QR code, a page is printed, and a file is saved.
// fields.js says how fields become values. A form's event "done" follows each success.

import { refresh } from "../live_updates.js";
import { ask, printPage, saveFile, showLink } from "./dialogs.js";
import { dropDraft, filledFields, filledIn, requestFor, restoreDraft, saveDraft, showWhatApplies, valuesOf } from "./fields.js";
import { clearMessages, keepForNextPage, showNotices, showRefusal } from "./messages.js";
import { morph } from "./morph.js";
import { send } from "./requests.js";

const PREVIEW_DELAY_MS = 250;

const main = document.querySelector("main");
const previews = new WeakMap();

async function submit(form, button, added) {
  const options = { ...form.dataset, ...button?.dataset };
  if (form.ariaBusy === "true") return;
  if (options.needs && !filledFields(form).length) {
    clearMessages();
    return showRefusal({ message: options.needs, field: "entries" }, form);
  }
  // These are read first, since the page may change while the question waits.
  const request = requestFor(options.api, { ...valuesOf(form, button), ...added });
  if (options.ask && !added && !(await ask(withChoices(options.ask, form), button))) return;
  form.ariaBusy = "true";
  // The page may show the change just before it is left, and is not worth reading or using then.
  if (options.then) main.ariaBusy = "true";
  clearMessages();
  const answer = await send(request);
  if (answer.error) {
    if ("auto" in options) form.reset();
    showRefusal(answer.error, form, (more) => submit(form, button, { ...added, ...more }));
  } else {
    dropDraft(form);
    if (options.then) return goOn(filledIn(options.then, answer), answer, options);
    await finish(form, answer, options, button);
  }
  form.ariaBusy = main.ariaBusy = null;
}

function withChoices(question, form) {
  return question.replace(/\{(\w+)\}/g, (all, name) => form.elements[name]?.selectedOptions?.[0]?.text ?? all);
}

function goOn(address, answer, options) {
  if (!("quiet" in options)) keepForNextPage(answer.notices, options.done);
  location.assign(address);
}

async function finish(form, answer, options, button) {
  const scores = () => answer.sides.map(({ total }) => total).join("–");
  showNotices(answer.notices, options.done?.replace("{scores}", scores));
  if (answer.token && answer.qr) showLink(answer, options.title ?? button?.textContent, options.about);
  if (answer.html) printPage(answer.html);
  if (answer.file instanceof File) saveFile(answer.file);
  if (options.fill) fill(...options.fill.split(" "), answer);
  form.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: answer }));
  await refresh();
  form.reset();
  showWhatApplies();
  if ("again" in options) form.querySelector("input:not([type=hidden])").focus();
}

function fill(id, key, answer) {
  const field = document.getElementById(id);
  setValue(field, [field.value.trim(), ...answer[key]].filter(Boolean).join("\n"));
}

function setValue(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function preview(form) {
  clearTimeout(previews.get(form));
  const timer = setTimeout(async () => {
    const answer = await send(requestFor(form.dataset.preview, valuesOf(form)));
    if (previews.get(form) !== timer || !answer.html) return;
    const template = Object.assign(document.createElement("template"), { innerHTML: answer.html });
    for (const part of template.content.children) {
      const shown = document.getElementById(part.id);
      if (shown) morph(shown, part.innerHTML);
    }
  }, PREVIEW_DELAY_MS);
  previews.set(form, timer);
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.api) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});

document.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  if (!target.form) return;
  showWhatApplies();
  saveDraft(target.form);
  if (target.form.dataset.preview) preview(target.form);
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.hasAttribute("data-auto")) target.form.requestSubmit();
});

// A button with data-pick puts its name into the first empty field that takes a player.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.pick) return;
  const seats = [...target.form.querySelectorAll("[list=players][name$='[]']:enabled")];
  const empty = seats.find((field) => !field.value);
  if (empty && !seats.some((field) => field.value === target.dataset.pick)) setValue(empty, target.dataset.pick);
});

// The browser can point at a field that it finds wrong only if the field is not folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
// A page that the Back button brings out of the browser's cache still has its form busy.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

main.addEventListener("updated", showWhatApplies);
main.querySelectorAll("form[data-keep]").forEach(restoreDraft);
showWhatApplies();
main.querySelectorAll("form[data-preview]").forEach(preview);
