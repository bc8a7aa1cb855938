// Fits the board to a screen on the wall, which nobody can scroll. It uses the largest type at which
// everything fits. If that would be too small for a room to read, it turns through pages instead.
// This file keeps to ES5, because the browsers in TVs are old.
(function () {
  "use strict";

  var NARROWEST_PX = 900;
  var MOST_LINES = 45;
  var FEWEST_COLUMNS = 48;
  var PAGE_MS = 10000;
  var POLL_MS = 5000;

  var main = document.querySelector("main");
  var pager = document.getElementById("pager");
  var hold = document.getElementById("hold");
  var turn = document.getElementById("turn");
  var items = [];
  var pageEnds = [];
  var page = 0;

  function all(selector) {
    return Array.prototype.slice.call(main.querySelectorAll(selector));
  }

  function setShown(element, shown) {
    element.style.display = shown ? "" : "none";
    element.setAttribute("data-shown", shown);
  }

  // A heading is repeated on every page that has one of its items.
  function showItems(start, end) {
    items.forEach(function (item, index) {
      setShown(item, start <= index && index < end);
    });
    all(".group").forEach(function (group) {
      setShown(group, group.querySelector(".item[data-shown=true]") !== null);
    });
  }

  function fits() {
    var reserved = pager.hidden ? 0 : pager.offsetHeight;
    return main.offsetTop + main.offsetHeight <= window.innerHeight - reserved;
  }

  // Returns the highest whole number up to `most` for which the board fits after `apply`, or `least`.
  function mostThatFits(least, most, apply) {
    while (least < most) {
      var middle = Math.ceil((least + most) / 2);
      apply(middle);
      if (fits()) least = middle;
      else most = middle - 1;
    }
    apply(least);
    return least;
  }

  function setFontSize(pixels) {
    main.style.fontSize = pixels + "px";
  }

  function endOfPage(start) {
    return mostThatFits(start + 1, items.length, function (end) {
      showItems(start, end);
    });
  }

  function showPage(number) {
    page = number % pageEnds.length;
    showItems(pageEnds[page - 1] || 0, pageEnds[page]);
    var label = turn.getAttribute("data-label");
    turn.textContent = label.replace("{number}", page + 1).replace("{count}", pageEnds.length) + " ›";
  }

  function layOut() {
    items = all(".item");
    pageEnds = [];
    pager.hidden = true;
    main.style.fontSize = "";
    showItems(0, items.length);
    if (window.innerWidth < NARROWEST_PX) return;
    var largest = Math.floor(window.innerWidth / FEWEST_COLUMNS);
    mostThatFits(Math.min(largest, Math.ceil(window.innerHeight / MOST_LINES)), largest, setFontSize);
    if (fits() || items.length < 2) return;
    pager.hidden = false;
    for (var start = 0; start < items.length; start = pageEnds[pageEnds.length - 1]) {
      pageEnds.push(endOfPage(start));
    }
    showPage(page);
  }

  function turnPage() {
    if (pageEnds.length) showPage(page + 1);
  }

  function isHeld() {
    return hold.getAttribute("aria-pressed") === "true";
  }

  // A real reload would leave the TV on an error page if the server were away for a moment.
  function poll() {
    if (main.getAttribute("data-streaming")) return;
    var request = new XMLHttpRequest();
    request.open("GET", location.pathname + location.search);
    request.responseType = "document";
    request.timeout = 4 * POLL_MS;
    request.onloadend = function () {
      var fresh = request.status === 200 && request.response && request.response.querySelector("main");
      document.getElementById("offline").hidden = Boolean(fresh);
      if (fresh && fresh.getAttribute("data-version") !== main.getAttribute("data-version")) {
        main.setAttribute("data-version", fresh.getAttribute("data-version"));
        main.innerHTML = fresh.innerHTML;
        layOut();
      }
      setTimeout(poll, POLL_MS);
    };
    request.send();
  }

  hold.addEventListener("click", function () {
    hold.setAttribute("aria-pressed", !isHeld());
  });
  turn.addEventListener("click", turnPage);
  main.addEventListener("updated", layOut);
  window.addEventListener("resize", layOut);
  setInterval(function () {
    if (!isHeld()) turnPage();
  }, PAGE_MS);
  setTimeout(poll, POLL_MS);
  layOut();
})();
