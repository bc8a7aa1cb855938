// Opens the form of the match that is seated at this table, and passes the table's token on.

import "./live_updates.js";

function openMatch() {
  const link = document.querySelector("#go");
  if (link) location.replace(link.href + location.hash);
}

document.querySelector("main").addEventListener("updated", openMatch);
openMatch();
