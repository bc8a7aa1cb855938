// Turns the menus and buttons of an import's preview into the fields of its form.
//
// A menu is sent only once it has been touched, since sending it overrules what the file shows.

const form = document.querySelector("#import");
const preview = document.querySelector("#import-preview");

// A choice makes those after it in this list stale.
const CHOICES = ["file", "tab", "shape", "columns"];

const menus = (name) => [...preview.querySelectorAll(`[data-menu=${name}]`)];

function choose(name, value) {
  const field = form.elements[name];
  if (field.type === "checkbox") field.checked = value;
  else field.value = value;
  forgetChoicesAfter(name);
}

function forgetChoicesAfter(name) {
  for (const later of CHOICES.includes(name) ? CHOICES.slice(CHOICES.indexOf(name) + 1) : []) {
    form.elements[later].value = "";
    for (const option of menus(later).flatMap((menu) => [...menu.options])) option.selected = option.defaultSelected;
  }
}

function pointAt(name) {
  const field = menus(name)[0] ?? form.elements[name];
  field.closest("details")?.setAttribute("open", "");
  field.focus();
}

form?.addEventListener("input", ({ target }) => {
  const name = target.dataset.menu;
  if (name === "columns") form.elements.shape.value = menus("shape")[0].value;
  if (name) choose(name, menus(name).map((menu) => menu.value).join());
  if (target.name === "file") {
    forgetChoicesAfter("file");
    preview.replaceChildren();
  }
  // Nothing may be imported in a way that has not been shown.
  preview.querySelector(".primary")?.setAttribute("disabled", "");
});

// A hint's button sets the fields that it names. One that has no value is left to the person.
preview?.addEventListener("click", ({ target }) => {
  for (const [name, value] of Object.entries(JSON.parse(target.dataset.set ?? "{}"))) {
    if (value === null) return pointAt(name);
    choose(name, value);
    form.elements[name].dispatchEvent(new Event("input", { bubbles: true }));
  }
});

form?.addEventListener("reset", () => preview.replaceChildren());
