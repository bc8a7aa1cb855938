// Turns the form into the entries that someone would type, and sends them.

import { connect } from "./live_updates.js";
import { loadToken, send, showNotice } from "./api.js";

const match = location.pathname.split("/")[2];
const rounds = `/api/matches/${match}/rounds`;
const PRESSED = "[aria-pressed=true]";

// The round that the form was begun for. If another phone enters it first, this one is refused.
let number = null;

const all = (root, selector) => [...root.querySelectorAll(selector)];
const sheet = () => document.querySelector("#match").dataset;

function itemOf(field) {
  const input = field.querySelector("input");
  if (input.type === "checkbox") return input.checked ? field.dataset.one : "";
  const tapped = field.matches(".points") ? all(field.parentElement, PRESSED) : [];
  if (tapped.length) return tapped.map((card) => card.textContent).join(" ");
  const value = input.value.trim();
  return value && (value === "1" ? field.dataset.one : field.dataset.many.replace("#", value));
}

function entriesOf(form) {
  const counted = all(form, "[data-side]").flatMap((side) => {
    const items = all(side, ".field").map(itemOf).filter(Boolean);
    return items.length ? [`${side.dataset.side}: ${items.join(", ")}`] : [];
  });
  return [...counted, ...form.elements.typed.value.split("\n").filter((line) => line.trim())];
}

function release(cards) {
  cards.forEach((card) => card.setAttribute("aria-pressed", "false"));
}

function offerUnchecked(form, offered) {
  form.querySelector(".unchecked").hidden = !offered;
  form.elements.unchecked.checked = false;
}

function clear(form) {
  number = null;
  form.reset();
  release(all(form, PRESSED));
  offerUnchecked(form, false);
}

function edited(form) {
  number ??= Number(sheet().next);
  offerUnchecked(form, false);
  showNotice("");
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  input.value = Math.max(0, Number(input.value) + Number(button.dataset.step)) || "";
}

function tap(card) {
  card.setAttribute("aria-pressed", String(!card.matches(PRESSED)));
  const side = card.closest("[data-side]");
  const points = all(side, PRESSED).reduce((sum, each) => sum + Number(each.dataset.worth), 0);
  side.querySelector(".points input").value = points || "";
}

async function record(form) {
  const entries = entriesOf(form);
  if (!entries.length) return showNotice(form.dataset.empty, "refused");
  number ??= Number(sheet().next);
  const unchecked = form.elements.unchecked.checked;
  const answer = await send("POST", rounds, { entries, number, unchecked });
  if (answer.error) {
    const { code, message, hints = [] } = answer.error;
    if (code === "conflict") {
      // Left filled in, a second press would enter the same counts as the next round.
      clear(form);
      return showNotice(`${message} ${form.dataset.taken}`, "refused");
    }
    showNotice(message, "refused");
    offerUnchecked(form, hints.some((hint) => hint.arguments.unchecked));
    return;
  }
  const done = form.dataset.done.replace("{number}", number);
  clear(form);
  written(answer, [done, ...(answer.warnings ?? [])].join(" "), answer.warnings && "waiting");
}

async function takeBack({ dataset }) {
  if (!confirm(dataset.ask)) return;
  const answer = await send("DELETE", `${rounds}/${dataset.number}`);
  if (!answer.error) written(answer, dataset.done);
}

function written(answer, message, tone) {
  number = null;
  sheet().next = answer.rounds.length + 1;
  showNotice(message, tone ?? "done");
  scrollTo({ top: 0 });
  connect();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("#take-back")) return takeBack(target);
  if (target.matches("[data-step]")) step(target);
  else if (target.matches("[data-worth]")) tap(target);
  else return;
  edited(target.form);
});

document.addEventListener("input", ({ target }) => {
  if (target.name === "unchecked") return;
  if (target.matches(".points input")) release(all(target.closest("[data-side]"), PRESSED));
  edited(target.form);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  record(event.target);
});

const adopt = () => loadToken(`match-${match}`, "organiser");
addEventListener("hashchange", adopt);
adopt();
