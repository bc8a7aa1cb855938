// Shows the organiser a new link for a match, to be scanned from this screen.

import { loadToken, sendOnce } from "./api.js";
import "./live_updates.js";

const dialog = document.querySelector("#link");

document.addEventListener("click", async ({ target }) => {
  if (target.matches("#link button")) dialog.close();
  if (!target.matches("[data-match]")) return;
  const link = await sendOnce({ method: "POST", path: `/api/matches/${target.dataset.match}/links` });
  if (!link?.url) return;
  const anchor = dialog.querySelector("a");
  anchor.href = anchor.textContent = link.url;
  dialog.querySelector("h2").textContent = target.closest("article").querySelector("h2").textContent;
  dialog.querySelector("img").src = link.qr;
  dialog.showModal();
});

addEventListener("hashchange", () => loadToken(["organiser"]));
loadToken(["organiser"]);
