// Keeps this browser's token, and sends each write again until the server answers.

const TIMEOUT_MS = 8_000;
const RETRY_MS = 1_500;

const notice = document.querySelector("#notice");
let token;
let storedAs;

// A link carries its token after the #. It moves to storage, out of sight and out of the history.
export function loadToken(...names) {
  const given = location.hash.slice(1);
  try {
    if (given) localStorage.setItem(names[0], given);
    storedAs = names.find((name) => localStorage.getItem(name));
    token = localStorage.getItem(storedAs);
    history.replaceState(null, "", location.pathname + location.search);
  } catch {
    token = given; // Storage is switched off, so the link has to keep it.
  }
  document.body.classList.toggle("has-token", Boolean(token));
}

export function showNotice(message, tone) {
  notice.textContent = message;
  notice.className = tone ?? "";
  notice.hidden = !message;
}

// Every attempt has the same key, so the server counts it once however many arrive.
export async function send(method, path, body) {
  const headers = {
    "Authorization": `Bearer ${encodeURIComponent(token)}`,
    "Content-Type": "application/json",
    "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-"),
  };
  const main = document.querySelector("main");
  main.inert = true;
  let answer;
  while (!(answer = await attempt(path, { method, headers, body: JSON.stringify(body) }))) {
    showNotice(notice.dataset.retrying, "waiting");
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  main.inert = false;
  if (answer.error?.code === "unauthorized" && storedAs) localStorage.removeItem(storedAs);
  showNotice(answer.error?.message, "refused");
  return answer;
}

async function attempt(path, options) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    return await (await fetch(path, { ...options, signal: timeout.signal })).json();
  } catch {
    return null;
  }
}

notice.addEventListener("click", () => showNotice(""));
