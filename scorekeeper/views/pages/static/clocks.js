// Counts down each match's clock, by the server's time. It keeps to ES5 for the browsers in TVs.
(function () {
  "use strict";

  var LAST_MINUTES = 5;
  var offset = 1000 * document.body.getAttribute("data-served-at") - Date.now();

  function show(clock) {
    var left = Date.parse(clock.getAttribute("datetime")) - Date.now() - offset;
    // The offset is late by the time that the page took to load, which must not add a minute.
    var minutes = Math.min(Math.ceil(left / 60000), clock.getAttribute("data-minutes"));
    var text = clock.getAttribute(minutes > 0 ? "data-left" : "data-over").replace("{minutes}", minutes);
    if (clock.textContent === text) return;
    clock.textContent = text;
    clock.className = "clock " + (minutes <= 0 ? "over" : minutes <= LAST_MINUTES ? "ending" : "");
  }

  function showAll() {
    Array.prototype.forEach.call(document.querySelectorAll("time[data-left]"), show);
  }

  document.querySelector("main").addEventListener("updated", showAll);
  setInterval(showAll, 1000);
  showAll();
})();
