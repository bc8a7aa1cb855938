// Copies a box's text. Phones reach the service over plain HTTP, where there is no clipboard API.

import "./live_updates.js";

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".copy-box button")) return;
  const box = target.closest(".copy-box");
  const text = box.querySelector("textarea");
  text.select();
  text.setSelectionRange(0, text.value.length); // Safari on a phone ignores select().
  const { copied, selected } = target.dataset;
  box.querySelector("[role=status]").textContent = document.execCommand("copy") ? copied : selected;
});
