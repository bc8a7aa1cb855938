// Keeps this browser's token, and sends each write again until the server answers.

import { inBrowser } from "./storage.js";

const TIMEOUT_MS = 8_000;
const RETRY_MS = 1_500;

let token = null;
let tokenNames = [];

// A link carries its token after the #. It moves to storage, out of sight and out of the history.
// It is stored under each of the names, and looked for under them in their order.
export function loadToken(names) {
  tokenNames = names;
  token = location.hash.slice(1) || names.map(inBrowser.get).find(Boolean) || null;
  // If storage is switched off, the link has to keep it.
  if (token && names.every((name) => inBrowser.set(name, token))) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  const signedIn = document.body.classList.contains("signed-in");
  document.body.classList.toggle("has-token", signedIn || token !== null);
}

export function newIdempotencyKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// Every attempt has the request's one key, so the server counts it once however many arrive.
export async function sendUntilAnswered(request, onSilence) {
  for (;;) {
    const answer = await sendOnce(request);
    if (answer) return answer;
    onSilence();
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

// Returns the server's JSON, or null if no answer came.
export async function sendOnce({ method, path, body, key }) {
  const headers = { "Content-Type": "application/json", "X-Requested-With": "xeri" };
  if (token) headers.Authorization = `Bearer ${encodeURIComponent(token)}`;
  if (key) headers["Idempotency-Key"] = key;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const options = { method, headers, body: JSON.stringify(body), signal: timeout.signal };
    const response = await fetch(path, options);
    if (response.status === 401) tokenNames.forEach((name) => inBrowser.set(name, null));
    // Sending it again would only meet the same fault in the server.
    return response.status === 500 ? { error: {} } : await response.json();
  } catch {
    return null;
  }
}
