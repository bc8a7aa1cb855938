// Shows refusals and notices. A hint that the desk can follow becomes a button.

import { inTab } from "../storage.js";
import { fieldsCalled, fieldsMeantBy, filledIn } from "./fields.js";

const NEWS_MS = 9_000;

const tray = document.querySelector("#notices");
const list = tray.querySelector("div");
const hintButtons = JSON.parse(tray.dataset.hints);
let timer;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function clearMessages() {
  clearTimeout(timer);
  document.querySelector("#refusal")?.remove();
  list.replaceChildren();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
}

// The refusal goes under its form, unless the form is only a button or has left the page.
export function showRefusal(error, form, retry) {
  const text = element("p", {}, error.message || tray.dataset.failed);
  const box = element("div", { id: "refusal", role: "alert" }, text, ...offers(error.hints, retry));
  const hasRoom = form?.isConnected && form.offsetParent && !form.matches(".action, [data-auto]");
  (hasRoom ? form : list).append(box);
  if (hasRoom) markFields(form, error);
  box.scrollIntoView({ block: "nearest" });
}

function markFields(form, { field, side, message }) {
  const named = fieldsCalled(form, field).filter((each) => each.type !== "hidden");
  const meant = named.length ? named : fieldsMeantBy(form, message);
  const ofSide = meant.filter((each) => each.dataset.prefix === `${side}: `);
  const wrong = ofSide.length ? ofSide : meant;
  for (const each of wrong) {
    each.setAttribute("aria-invalid", "true");
    each.setAttribute("aria-errormessage", "refusal");
    each.closest("details")?.setAttribute("open", "");
  }
  wrong[0]?.focus();
  wrong[0]?.select?.();
}

// News goes away by itself. A warning or an offer stays until it is closed or something else is done.
export function showNotices(notices = [], done = "") {
  const news = done && !notices.some(({ kind }) => kind === "news") ? [{ kind: "news", text: done }] : [];
  for (const { kind, text, hints } of [...news, ...notices]) {
    const offered = offers(hints);
    if (text || offered.length) list.append(element("div", { className: kind }, element("p", {}, text), ...offered));
  }
  if (!list.querySelector(".warnings, .news .hint")) timer = setTimeout(() => list.replaceChildren(), NEWS_MS);
}

export function keepForNextPage(notices, done) {
  inTab.set("notices", JSON.stringify({ notices, done }));
}

function offers(hints = [], retry = null) {
  return hints.flatMap((hint) => {
    const control = hint.action === "retry" ? retryButton(hint, retry) : actionButton(hint);
    return control ? [element("div", { className: "hint" }, element("span", {}, `${hint.purpose}:`), control)] : [];
  });
}

function retryButton({ arguments: added }, retry) {
  if (!retry || Object.values(added).includes(null)) return null;
  const { label } = hintButtons[`retry ${Object.keys(added)[0]}`] ?? hintButtons.retry;
  return element("button", { type: "button", className: added.force ? "danger" : "", onclick: () => retry(added) }, label);
}

function actionButton({ action, arguments: given }) {
  const { label, page, api, body = {} } = hintButtons[`${action} ${Object.keys(given)[0]}`] ?? hintButtons[action] ?? {};
  const needed = [page, api, ...Object.values(body)].join().match(/\{\w+/g) ?? [];
  if (!label || needed.some((name) => (given[name.slice(1)] ?? null) === null)) return null;
  if (page) {
    const href = filledIn(page, given);
    return isThisPage(href) ? null : element("a", { className: "button", href }, label);
  }
  const form = element("form", { className: "action" }, element("button", {}, label));
  form.dataset.api = filledIn(api, given);
  for (const [name, pattern] of Object.entries(body)) {
    const field = element("input", { type: "hidden", name, value: JSON.stringify(given[pattern.slice(1, -1)]) });
    field.dataset.type = "json";
    form.append(field);
  }
  return form;
}

function isThisPage(address) {
  const tab = document.querySelector(".tabs [aria-current]")?.getAttribute("href") ?? "";
  return [location.pathname + location.search, tab].map(decodeURIComponent).includes(decodeURIComponent(address));
}

tray.querySelector(":scope > button").addEventListener("click", clearMessages);

const kept = JSON.parse(inTab.get("notices"));
inTab.set("notices", null);
if (kept) showNotices(kept.notices, kept.done);
