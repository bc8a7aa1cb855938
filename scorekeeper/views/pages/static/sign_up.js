// Runs the page on which people ask for a place in a tournament, and see when they have it.

import { loadToken, newIdempotencyKey, sendUntilAnswered } from "./api.js";
import { refresh } from "./live_updates.js";
import { inBrowser } from "./storage.js";

const find = (selector) => document.querySelector(selector);
const main = find("main");
const tournament = find("[data-tournament]")?.dataset.tournament;
const texts = find("#status")?.dataset;
let signedUp = inBrowser.get(`signed-up-${tournament}`);

function showStatus(message, tone = "") {
  Object.assign(find("#status"), { textContent: message, className: tone });
}

function showOwnSignUp() {
  if (!signedUp || !find("#status")) return;
  // The club keeps its own spelling of a name that it knows.
  const isOwn = ({ dataset }) => dataset.entrant.localeCompare(signedUp, undefined, { sensitivity: "base" }) === 0;
  const approved = [...main.querySelectorAll("[data-entrant]")].find(isOwn);
  showStatus(texts[approved ? "approved" : "waiting"].replace("{name}", () => signedUp));
  find("#own-page").hidden = !approved;
  if (approved) find("#own-page a").href = approved.querySelector("a").href;
}

function showProblem(form, message) {
  form.querySelector("#problem p").textContent = message;
  form.querySelector("#problem").hidden = !message;
  const { player, partner } = form.elements;
  const isAboutPartner = partner?.value.trim() && message.includes(partner.value.trim());
  player.setAttribute("aria-invalid", Boolean(message && !isAboutPartner));
  partner?.setAttribute("aria-invalid", Boolean(isAboutPartner));
}

async function signUp(form) {
  const names = [...form.querySelectorAll("input")].map((input) => input.value.trim());
  if (!names[0]) return showProblem(form, texts.noName);
  const body = { entrant: names.filter(Boolean).join("+") };
  const request = { method: "POST", path: "/api/sign-ups", body, key: newIdempotencyKey() };
  main.inert = true;
  const { entrant, error } = await sendUntilAnswered(request, () => showStatus(texts.retrying, "waiting"));
  showStatus("");
  showProblem(form, error ? (error.message ?? texts.failed) : "");
  if (entrant) {
    signedUp = entrant;
    inBrowser.set(`signed-up-${tournament}`, entrant);
    form.reset();
  }
  await refresh();
  main.inert = false;
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  signUp(event.target);
});

const adoptToken = () => loadToken([`sign-up-${tournament}`]);
main.addEventListener("updated", showOwnSignUp);
addEventListener("hashchange", adoptToken);
adoptToken();
showOwnSignUp();
