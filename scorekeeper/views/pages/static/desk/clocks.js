// Counts down each match's clock by the server's time.

import { serverNow } from "../live_updates.js";

function tick() {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    const left = Math.ceil(clock.dataset.deadline - serverNow() / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.textContent = left > 0 ? time : clock.dataset.over;
    clock.classList.toggle("over", left <= 0);
  }
}

document.querySelector("main").addEventListener("updated", tick);
setInterval(tick, 1000);
tick();
