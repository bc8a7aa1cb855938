// Nobody scrolls a screen on the wall, so the board takes the largest type at which it all fits.

import "./live_updates.js";

const SMALLEST_PX = 8;
const LARGEST_PX = 40;

const main = document.querySelector("main");
const wide = matchMedia("(min-width: 60rem)");

function fit() {
  main.style.fontSize = "";
  if (!wide.matches) return;
  let [fits, overflows] = [SMALLEST_PX, Math.min(LARGEST_PX, innerWidth / 48)];
  while (overflows - fits > 0.25) {
    const size = (fits + overflows) / 2;
    main.style.fontSize = `${size}px`;
    if (document.documentElement.scrollHeight > innerHeight) overflows = size;
    else fits = size;
  }
  main.style.fontSize = `${fits}px`;
}

main.addEventListener("updated", fit);
addEventListener("resize", fit);
fit();
