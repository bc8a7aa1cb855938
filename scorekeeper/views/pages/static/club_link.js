// Starts matches with the club link, and gets the token with which each of them is scored.

import { newIdempotencyKey, sendOnce, sendUntilAnswered } from "./api.js";
import { inBrowser } from "./storage.js";

const isSignedIn = () => document.body.classList.contains("signed-in");
const withClubLink = () => (inBrowser.get("club") ? { bearer: inBrowser.get("club") } : {});

// Returns null if the club link does not cover this match, or no answer came.
export async function askForMatchToken(match) {
  const request = { method: "POST", path: `/api/matches/${match}/links`, ...withClubLink() };
  return (await sendOnce(request))?.token ?? null;
}

// Opens the form of the match that the request makes. If it is refused, this returns the error.
export async function startMatch(path, body, onSilence) {
  const main = document.querySelector("main");
  if (main.hasAttribute("inert")) return null; // It is the second half of a double tap.
  main.setAttribute("inert", "");
  const sender = isSignedIn() ? { bearer: null } : withClubLink();
  const request = { method: "POST", path, body, key: newIdempotencyKey(), ...sender };
  const { id, error } = await sendUntilAnswered(request, onSilence);
  if (error) {
    main.removeAttribute("inert");
    return error;
  }
  const token = isSignedIn() ? null : await askForMatchToken(id);
  location.assign(`/matches/${id}/enter${token ? `#${token}` : ""}`);
  return null;
}

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.querySelector("main").removeAttribute("inert");
});
