// Starts the desk's scripts, and signs the browser in if it came by a link.

import { updateWith } from "../live_updates.js";
import "../clocks.js";
import "./forms.js";
import "./importing.js";
import "./slip.js";
import { showRefusal } from "./messages.js";
import { morph } from "./morph.js";
import { send } from "./requests.js";

// A link that no longer works leaves a browser that is signed in as it is.
async function signInByLink() {
  const token = location.hash.slice(1);
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  const { error } = await send({ method: "POST", path: "/api/session", token });
  if (!error) location.reload();
  else if (!document.body.dataset.role) showRefusal(error);
}

updateWith(morph);
addEventListener("hashchange", signInByLink);
document.body.classList.toggle("signing-in", location.hash !== "");
signInByLink().then(() => document.body.classList.remove("signing-in"));
