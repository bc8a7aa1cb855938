// Keeps this browser's token, and sends each write again until the server answers.

import { inBrowser } from "./storage.js";

const TIMEOUT_MS = 8_000;
const RETRY_MS = 1_500;

let token = null;
let tokenNames = [];

// A link carries its token after the #. It moves to storage, out of sight and out of the history.
// It is stored under the first of the names, and looked for under each in turn.
// Returns whether this browser has a token, or is signed in at the desk.
export function loadToken(names) {
  const fromLink = location.hash.slice(1);
  tokenNames = names;
  // If storage is switched off, the link has to keep it.
  if (fromLink && inBrowser.set(names[0], fromLink)) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  token = fromLink || names.map(inBrowser.get).find(Boolean) || null;
  const mayWrite = token !== null || document.body.classList.contains("signed-in");
  document.body.classList.toggle("has-token", mayWrite);
  return mayWrite;
}

// A token that was revoked must not stand in the way of another that this browser has.
function forgetToken(revoked) {
  const names = [...tokenNames, "club"].filter((name) => inBrowser.get(name) === revoked);
  names.forEach((name) => inBrowser.set(name, null));
  if (token === revoked) token = tokenNames.map(inBrowser.get).find(Boolean) ?? null;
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

// Returns the server's JSON, or null if no answer came. `bearer` replaces the page's own token.
export async function sendOnce({ method, path, body, key, bearer = token }) {
  const headers = { "Content-Type": "application/json", "X-Requested-With": "xeri" };
  if (bearer) headers.Authorization = `Bearer ${encodeURIComponent(bearer)}`;
  if (key) headers["Idempotency-Key"] = key;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const options = { method, headers, body: JSON.stringify(body), signal: timeout.signal };
    const response = await fetch(path, options);
    if (response.status === 401 && bearer) forgetToken(bearer);
    // Sending it again would only meet the same fault in the server.
    return response.status === 500 ? { error: {} } : await response.json();
  } catch {
    return null;
  }
}
