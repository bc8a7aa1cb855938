// Sends the desk's requests, each until the server answers it. The cookie says who is asking.

import { newIdempotencyKey } from "../api.js";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 1_500;

const retrying = document.querySelector("#retrying");

// Every attempt has the same key, so a write counts once however many of them arrive.
// The answer is the server's JSON, or else { html } or { file }.
export async function send({ method, path, body, token }) {
  const headers = {
    "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
    "Idempotency-Key": newIdempotencyKey(),
    "X-Requested-With": "xeri",
    Prefer: "notices",
    ...(token && { Authorization: `Bearer ${encodeURIComponent(token)}` }),
  };
  for (;;) {
    const answer = await attempt(path, method, headers, body).catch(() => null);
    retrying.hidden = answer !== null;
    if (answer) return answer;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

async function attempt(path, method, headers, body) {
  const isUpload = body instanceof Blob;
  const timeout = new AbortController();
  // A large file may take any time to send and to read.
  if (!isUpload) setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const options = { method, headers, body: isUpload ? body : JSON.stringify(body), signal: timeout.signal };
  const response = await fetch(path, options);
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("json")) return response.json();
  // A proxy says this while the service restarts.
  if ([502, 503, 504].includes(response.status)) return null;
  if (!response.ok) return { error: {} };
  if (type.includes("html")) return { html: await response.text() };
  const [, name = "xeri"] = /filename\*=utf-8''(.+)/.exec(response.headers.get("Content-Disposition")) ?? [];
  return { file: new File([await response.blob()], decodeURIComponent(name), { type }) };
}
