// Keeps <main> up to date. The server sends its contents again whenever they change.

import { inBrowser } from "./storage.js";

const SILENCE_MS = 40_000;
const RETRY_MS = 1_000;
const REFRESH_MS = 4_000;

const main = document.querySelector("main");
const offline = document.querySelector("#offline");
const asServed = new WeakMap([...main.children].map((part) => [part, part.outerHTML]));
const clockOffset = 1000 * document.body.dataset.servedAt - Date.now();
let source;
let timer;
let replaceParts = replaceChangedParts;

// Lets a page bring <main> up to date in its own way. The function gets <main> and the new HTML.
export function updateWith(replace) {
  replaceParts = replace;
}

function update(html) {
  replaceParts(main, html);
  main.dispatchEvent(new Event("updated"));
}

// A part that the server has not changed stays as it is, with whatever was typed into it.
function replaceChangedParts(main, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = [...template.content.children];
  const old = [...main.children];
  const focused = main.contains(document.activeElement) && document.activeElement.getAttribute("href");
  const scrolled = [...main.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
  const parts = fresh.map((part) => {
    const served = part.outerHTML;
    asServed.set(part, served);
    const same = old.findIndex((each) => asServed.get(each) === served);
    return same < 0 ? part : old.splice(same, 1)[0];
  });
  old.forEach((part) => part.remove());
  parts.forEach((part, index) => {
    if (main.children[index] !== part) main.insertBefore(part, main.children[index] ?? null);
  });
  main.querySelectorAll(".scroll").forEach((box, index) => {
    if (scrolled[index]) box.scrollLeft = scrolled[index];
  });
  if (focused && document.activeElement === document.body) {
    main.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
}

function reconnectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    offline.hidden = false;
    connect();
  }, delay);
}

function onServerEvent() {
  offline.hidden = true;
  reconnectIn(SILENCE_MS);
}

// A browser allows only a few connections to one server, so a hidden tab closes its own.
export function connect() {
  source?.close();
  clearTimeout(timer);
  if (document.hidden || !main.dataset.version) return;
  const address = new URL(location.pathname + location.search, location);
  address.searchParams.set("seen", main.dataset.version); // The server need not send that again.
  source = new EventSource(address);
  source.addEventListener("pulse", onServerEvent);
  source.addEventListener("reload", () => location.reload());
  source.addEventListener("message", ({ data, lastEventId }) => {
    onServerEvent();
    if (lastEventId === main.dataset.version) return;
    main.dataset.version = lastEventId;
    update(data);
  });
  source.addEventListener("error", () => {
    source.close();
    reconnectIn(RETRY_MS);
  });
  reconnectIn(SILENCE_MS);
}

// Fetches the page at once, for a script that has just changed what it shows.
export async function refresh() {
  source?.close(); // An event that is already on its way could be older.
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), REFRESH_MS);
  try {
    const response = await fetch(location.pathname + location.search, { signal: timeout.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("main");
    offline.hidden = true;
    main.dataset.version = fresh.dataset.version;
    update(fresh.innerHTML);
  } catch {
    offline.hidden = false;
  }
  connect();
}

// Returns the time by the server's clock, which a phone's may not agree with.
export function serverNow() {
  return Date.now() + clockOffset;
}

// Every page's script imports this one, so this runs only if they can all be loaded.
document.querySelector("#no-script").remove();
main.dataset.streaming = true;
document.body.classList.toggle("signed-in", document.cookie.includes("xeri-desk="));
document.body.classList.toggle("has-club-link", Boolean(inBrowser.get("club")));
document.addEventListener("visibilitychange", connect);
connect();
