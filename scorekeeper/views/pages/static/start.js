// Runs the club link's page: tap who plays, and start. A rematch takes one tap.

import "./live_updates.js";
import { loadToken } from "./api.js";
import { startMatch } from "./club_link.js";
import { inTab } from "./storage.js";

const find = (selector) => document.querySelector(selector);
const main = find("main");
const texts = find("#status").dataset;

// The choices outlive the form, which is replaced when the club's players change.
const choices = { players: [], seating: 0, ...JSON.parse(inTab.get("new-match")) };

function choose(changes) {
  inTab.set("new-match", JSON.stringify(Object.assign(choices, changes)));
  showProblem("");
  showChoices();
}

// Returns each way to make sides of the players. The first two who were tapped are partners.
function seatings() {
  const ways = find("#rules").selectedOptions[0].dataset.fourPlay.split(" ");
  if (choices.players.length !== 4 || !ways.includes("pairs")) return [choices.players];
  const [first, ...others] = choices.players;
  const inPairs = others.map((partner) => [
    `${first}+${partner}`,
    others.filter((other) => other !== partner).join("+"),
  ]);
  return ways.includes("alone") ? [...inPairs, choices.players] : inPairs;
}

function option(type, name, value, label) {
  const element = find("#option").content.firstElementChild.cloneNode(true);
  Object.assign(element.querySelector("input"), { type, name, value });
  element.querySelector("span").textContent = label;
  return element;
}

function showChoices() {
  const boxes = () => [...main.querySelectorAll("[name=player]")];
  for (const name of choices.players.filter((name) => !boxes().some((box) => box.value === name))) {
    find("#players").append(option("checkbox", "player", name, name));
  }
  boxes().forEach((box) => (box.checked = choices.players.includes(box.value)));
  if ([...find("#rules").options].some(({ value }) => value === choices.rules)) {
    find("#rules").value = choices.rules;
  }
  find("#target").placeholder = find("#rules").selectedOptions[0].dataset.target;
  const lineups = seatings().map((sides) => sides.join(" – "));
  if (!lineups[choices.seating]) choices.seating = 0;
  find("#seating").hidden = lineups.length < 2;
  find("#seatings").replaceChildren(...lineups.map((text, at) => option("radio", "seating", at, text)));
  find("#seatings").querySelectorAll("input")[choices.seating].checked = true;
  find("#lineup").value = lineups.length < 2 ? lineups[0] : "";
}

function showProblem(message) {
  find("#problem p").textContent = message;
  find("#problem").hidden = !message;
  if (message) find("#problem").scrollIntoView({ block: "nearest" });
}

function addTypedName() {
  const box = find("#name");
  const typed = box.value.trim();
  const isTyped = (name) => name.localeCompare(typed, undefined, { sensitivity: "base" }) === 0;
  const known = [...main.querySelectorAll("[name=player], datalist option")].map(({ value }) => value);
  box.value = "";
  if (typed) choose({ players: [...new Set([...choices.players, known.find(isTyped) ?? typed])] });
}

function showStatus(message, tone) {
  Object.assign(find("#status"), { textContent: message, className: tone });
  if (message) scrollTo({ top: 0 });
}

async function start(path, body, showRefusal) {
  const refusal = await startMatch(path, body, () => showStatus(texts.retrying, "waiting"));
  showStatus("", "");
  if (refusal) showRefusal(refusal.message ?? texts.failed);
  return !refusal;
}

async function startNewMatch() {
  addTypedName();
  if (choices.players.length < 2) return showProblem(texts.tooFew);
  const target = find("#target").value.trim();
  if (!/^\d*$/.test(target)) return showProblem(texts.notATarget);
  const body = { sides: seatings()[choices.seating], rules: find("#rules").value };
  if (target) body.target = Number(target);
  if (await start("/api/matches", body, showProblem)) inTab.set("new-match", null);
}

main.addEventListener("change", ({ target }) => {
  if (target.id === "rules") choose({ rules: target.value });
  if (target.name === "seating") {
    choose({ seating: Number(target.value) });
    find("#seatings :checked").focus();
  }
  if (target.name === "player") {
    const others = choices.players.filter((name) => name !== target.value);
    choose({ players: target.checked ? [...others, target.value] : others, seating: 0 });
  }
});

main.addEventListener("click", ({ target }) => {
  const { rematch } = target.dataset;
  if (rematch) start(`/api/matches/${rematch}/rematch`, {}, (text) => showStatus(text, "refused"));
  if (target.id === "add") addTypedName();
});

main.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "name") return;
  event.preventDefault();
  addTypedName();
});

main.addEventListener("submit", (event) => {
  event.preventDefault();
  startNewMatch();
});

main.addEventListener("updated", showChoices);
addEventListener("hashchange", () => loadToken(["club"]));
document.body.classList.toggle("has-club-link", loadToken(["club"]));
showChoices();
