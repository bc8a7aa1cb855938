// Runs the page on which a table enters its rounds. Several phones may have it open at once.

import { loadToken, newIdempotencyKey, sendOnce, sendUntilAnswered } from "./api.js";
import { askForMatchToken, startMatch } from "./club_link.js";
import { refresh, serverNow } from "./live_updates.js";
import { RoundForm, Unfinished } from "./round_form.js";
import { inBrowser, inTab } from "./storage.js";

const PREVIEW_DELAY_MS = 200;
const DOUBLE_TAP_MS = 600;
const SHORTEST_ROUND_MS = 2 * 60_000;
const DRAFT_KEPT_MS = 12 * 3_600_000;

const find = (selector) => document.querySelector(selector);
const sheet = () => find("#match").dataset;
const lastLine = () => find("#last")?.dataset ?? {};
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_all, name) => values[name]);

const main = find("main");
const status = find("#status");
const texts = status.dataset;
const match = sheet().id;
const api = `/api/matches/${match}`;
const cameFromTable = new URLSearchParams(location.search).get("code") === "table";

let form = null;
// The draft outlives the page. It holds the form's values, the change that the sheet ended with
// when they were last edited, and any write that the server has yet to answer.
let draft = {};
let statusIsAbout = null;
let awaitedWrite = null;
let previewTimer;
let previews = 0;

// The draft

function loadDraft() {
  const stored = JSON.parse(inBrowser.get(`draft-${match}`));
  const sides = find("#round")?.dataset.sides ?? stored?.sides;
  const usable = stored && Date.now() - stored.at < DRAFT_KEPT_MS;
  draft = usable && (stored.sides === sides || stored.unanswered) ? stored : {};
  form = null;
  showSheet();
  if (draft.unanswered) deliver(draft.unanswered);
}

function saveDraft(changes) {
  draft = { ...draft, ...changes, at: Date.now() };
  if (form) Object.assign(draft, { values: form.values, way: form.way, sides: form.element.dataset.sides });
  const isWorthKeeping = draft.unanswered || draft.values?.length;
  inBrowser.set(`draft-${match}`, isWorthKeeping ? JSON.stringify(draft) : null);
}

function clearForm() {
  draft.values = [];
  // The news that the match is over can take the form away before the answer arrives.
  if (draft.way === "final") draft.way = inBrowser.get(`way-${sheet().rules}`);
  if (form) {
    form.clear();
    if (form.way === "final") form.way = draft.way;
    updateForm();
  }
  saveDraft();
}

// What the page shows

// This runs at the start, and whenever the server sends the page again.
function showSheet() {
  const element = find("#round");
  if (element !== form?.element) {
    form = element && new RoundForm(element, texts);
    if (form) {
      form.values = draft.values ?? [];
      form.way = draft.way ?? inBrowser.get(`way-${sheet().rules}`);
      updateForm();
    }
  }
  if (awaitedWrite && awaitedWrite.number === lastLine().number) {
    inTab.set(`own-${match}`, sheet().change);
    statusIsAbout = sheet().change;
    awaitedWrite = null;
  }
  if (statusIsAbout !== sheet().change && !draft.unanswered) showStatus("");
  find("#last")?.classList.toggle("news", isByAnother() && isRecent());
  if (form) showButton();
  const next = find("#next-at-table");
  if (next && (cameFromTable || inBrowser.get(`table-${sheet().table}`))) {
    Object.assign(next, { hash: location.hash, hidden: false });
  }
}

// A status speaks of the sheet as it is now, so it goes as soon as the sheet changes.
function showStatus(message, tone = "") {
  Object.assign(status, { textContent: message, className: tone });
  statusIsAbout = sheet().change;
  if (message) scrollTo({ top: 0 });
}

function showButton() {
  const label = form.way === "final" ? texts.recordFinal : texts.record;
  Object.assign(find("#record"), { textContent: fill(label, { number: sheet().next }), hidden: false });
  find("#question").hidden = true;
}

// The message goes right under the controls at fault, so that it covers nothing.
function showProblem(message, controls = [], offer = null) {
  const problem = find("#problem");
  form.mark(controls);
  problem.hidden = !message;
  if (!message) return;
  const rows = ".large, .side-by-side, fieldset:not(.side-by-side *), .fields:not(fieldset *)";
  const last = controls[controls.length - 1];
  (last?.matches(".choice") ? last : (last?.closest(rows) ?? form.panel)).after(problem);
  problem.querySelector("p").textContent = message;
  problem.querySelectorAll("button").forEach((button) => {
    button.hidden = button.dataset.offer !== offer;
  });
  problem.scrollIntoView({ block: "nearest" });
}

function showRefusal(error) {
  const suggests = (name) => error.hints?.some((hint) => hint.arguments[name]);
  let offer = suggests("stopped") ? "stopped" : null;
  // An unchecked round needs every side's score, which one side's pile cannot give.
  if (suggests("unchecked")) offer = form.countsOneSide ? "totals" : "unchecked";
  const isAboutTheEntry = ["unreadable", "ambiguous", "impossible"].includes(error.code);
  showProblem(error.message, isAboutTheEntry ? form.controlsAtFault(error) : [], offer);
}

function updateForm() {
  showProblem("");
  showButton();
  previews += 1;
  find("#preview").classList.add("outdated");
  clearTimeout(previewTimer);
  previewTimer = setTimeout(showPreview, form.isEmpty ? 0 : PREVIEW_DELAY_MS);
}

async function showPreview() {
  const asked = previews;
  const scores = await previewScores();
  if (form && asked === previews) Object.assign(find("#preview"), { value: scores, className: "" });
}

// Returns the score that the form gives, as in "Maria 26, Nikos 9", or "" if it gives none yet.
async function previewScores() {
  if (!form || form.way === "final") return "";
  try {
    const body = { entries: form.entries() };
    const answer = await sendOnce({ method: "POST", path: `${api}/rounds/preview`, body });
    return answer?.sides?.map(({ name, total }) => `${form?.labelOf(name)} ${total}`).join(", ") ?? "";
  } catch (error) {
    if (error instanceof Unfinished) return "";
    throw error;
  }
}

function onEdit() {
  status.classList.remove("done");
  saveDraft({ editedAfter: sheet().change });
  updateForm();
}

function switchTo(way) {
  form.way = way;
  if (way !== "final") inBrowser.set(`way-${sheet().rules}`, way);
  saveDraft();
  updateForm();
}

// The button goes away, so the keyboard's place moves to what it brought out.
function showOtherWays() {
  form.element.classList.add("all-ways");
  find(".other [name=way]").focus();
}

// Guarding against a round that counts twice

function isByAnother() {
  return Boolean(lastLine().number) && inTab.get(`own-${match}`) !== sheet().change;
}

function isRecent() {
  return serverNow() - 1000 * lastLine().at < SHORTEST_ROUND_MS;
}

async function mayBeTheLastRoundAgain() {
  if (!isByAnother()) return false;
  if (isRecent() || draft.editedAfter !== sheet().change) return true;
  return (await previewScores()) === lastLine().scores;
}

function askWhetherItIsNew(options) {
  const [question, yes] = [find("#question"), find("#new-round")];
  find("#question-text").textContent = fill(texts.question, lastLine());
  yes.textContent = fill(texts.yes, { number: sheet().next });
  yes.onclick = () => record(options, true);
  find("#record").hidden = true;
  question.hidden = false;
  question.focus();
  // The second half of a double tap must not answer it.
  const answers = question.querySelectorAll("button");
  answers.forEach((button) => (button.disabled = true));
  setTimeout(() => answers.forEach((button) => (button.disabled = false)), DOUBLE_TAP_MS);
}

// Writing

async function record(options = {}, isKnownToBeNew = false) {
  // After a round is recorded, a second tap finds the form empty. That is no mistake.
  if (form.isEmpty && status.classList.contains("done")) return;
  let body;
  try {
    body = { entries: form.entries(), ...options };
  } catch (error) {
    if (!(error instanceof Unfinished)) throw error;
    return showProblem(error.message, error.control ? [error.control] : []);
  }
  if (form.way === "final") {
    return write({ method: "POST", path: `${api}/result`, body }, "recordedFinal", "");
  }
  const number = sheet().next;
  if (!isKnownToBeNew && (await mayBeTheLastRoundAgain())) return form && askWhetherItIsNew(options);
  body.number = Number(number);
  return write({ method: "POST", path: `${api}/rounds`, body }, "recorded", number);
}

// It names the change that was on show, so it cannot remove a round that has replaced that one.
function takeBack(button) {
  const { number } = lastLine();
  const path = `${api}/${number ? `rounds/${number}` : "result"}?change=${sheet().change}`;
  if (!confirm(button.dataset.ask)) return;
  write({ method: "DELETE", path }, number ? "takenBack" : "takenBackFinal", number);
}

function write(request, outcome, number) {
  if (draft.unanswered) return;
  saveDraft({ unanswered: { request: { ...request, key: newIdempotencyKey() }, outcome, number } });
  deliver(draft.unanswered);
}

async function deliver({ request, outcome, number }) {
  main.inert = true;
  const { error, warnings = [] } = await sendUntilAnswered(request, () =>
    showStatus(texts.retrying, "waiting"),
  );
  const isEntry = request.method === "POST";
  if (isEntry && !error) {
    awaitedWrite = { number };
    clearForm();
  }
  await refresh();
  saveDraft({ unanswered: null });
  main.inert = false;
  showStatus("");
  if (!error) {
    const isGone = isEntry && number && Number(sheet().next) <= Number(number) && find("#offline").hidden;
    const message = fill(texts[isGone ? "takenBack" : outcome], { number });
    showStatus([message, ...warnings].join(" "), warnings.length ? "done waiting" : "done");
  } else if (!isEntry || !form || !error.message) {
    showStatus(error.message ?? texts.failed, "refused");
  } else if (error.field === "number" && isByAnother()) {
    askWhetherItIsNew({ unchecked: request.body.unchecked });
  } else {
    showRefusal(error);
  }
}

async function rematch() {
  const refusal = await startMatch(`${api}/rematch`, {}, () => showStatus(texts.retrying, "waiting"));
  if (refusal) showStatus(refusal.message ?? texts.failed, "refused");
}

// A phone with the club link needs no code for a match that another of the family started.
async function adoptToken() {
  const names = [`match-${match}`, `table-${sheet().table}`];
  if (loadToken(cameFromTable ? names.reverse() : names) || sheet().table) return;
  if (inBrowser.get("club")) {
    inBrowser.set(names[0], await askForMatchToken(match));
    loadToken(names);
  }
}

main.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const offer = button?.dataset.offer;
  if (target.name === "way") switchTo(target.value);
  else if (button?.dataset.step) {
    form.step(button);
    onEdit();
  } else if (offer === "totals") switchTo(offer);
  else if (offer) record({ [offer]: true });
  else if (button?.id === "take-back") takeBack(button);
  else if (button?.id === "rematch") rematch();
  else if (button?.id === "same-round") clearForm();
  else if (button?.id === "other-ways") showOtherWays();
});

main.addEventListener("input", ({ target }) => {
  if (target.name !== "way") onEdit();
});

main.addEventListener("submit", (event) => {
  event.preventDefault();
  record();
});

main.addEventListener("updated", showSheet);
addEventListener("hashchange", adoptToken);
addEventListener("pageshow", ({ persisted }) => persisted && loadDraft());
adoptToken();
loadDraft();
