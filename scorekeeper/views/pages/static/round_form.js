// Reads and writes the controls of the form for a round. It sends nothing and stores nothing.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const checkedValues = (root) => all(root, ":checked").map((input) => input.value);

// A control that is missing or wrong, found before anything is sent.
export class Unfinished extends Error {
  constructor(control, message) {
    super(message);
    this.control = control;
  }
}

export class RoundForm {
  constructor(element, texts) {
    this.element = element;
    this.texts = texts;
  }

  // The way of entering that is shown, such as "totals" or "tally".
  get way() {
    return this.element.elements.way.value;
  }

  set way(wanted) {
    const choices = all(this.element, "[name=way]");
    const chosen = choices.find((choice) => choice.value === wanted) ?? choices[0];
    chosen.checked = true;
    choices.forEach((choice) => choice.parentElement.classList.toggle("chosen", choice === chosen));
    all(this.element, "[data-way]").forEach((panel) => {
      panel.hidden = panel.dataset.way !== chosen.value;
    });
    this.element.classList.remove("all-ways");
  }

  get panel() {
    return this.element.querySelector(`[data-way=${this.way}]`);
  }

  get countsOneSide() {
    return this.panel.hasAttribute("data-one-side");
  }

  get isEmpty() {
    return !countingInputs(this.panel).some(isChanged);
  }

  // What has been filled in, in every way of entering, as pairs of a name and a value.
  get values() {
    return all(this.element, "input, textarea")
      .filter((input) => input.name !== "way" && isChanged(input))
      .map((input) => [input.name, input.value]);
  }

  set values(values) {
    for (const input of all(this.element, "input:not([name=way]), textarea")) {
      const given = values.filter(([name]) => name === input.name).map(([, value]) => value);
      if (isTickable(input)) input.checked = given.includes(input.value);
      else input.value = given[0] ?? input.defaultValue;
    }
  }

  // The same person usually counts the same pile again, so that choice stays.
  clear() {
    this.values = this.values.filter(([name]) => name.endsWith(".counted"));
  }

  // Returns what the form calls a side, which may be its team or its players' first names.
  labelOf(side) {
    const boxes = all(this.element, "[data-label]");
    return boxes.find((box) => box.dataset.side === side)?.dataset.label ?? side;
  }

  step(button) {
    const field = button.closest(".field");
    const input = field.querySelector("input");
    const stepped = Number(input.value) + Number(button.dataset.step);
    input.value = Math.max(0, Math.min(Number(field.dataset.most), stepped));
  }

  // Returns the API's `entries` for the visible controls alone. Throws Unfinished.
  entries() {
    if (this.isEmpty) throw new Unfinished(null, this.texts.empty);
    const typed = this.panel.querySelector("textarea");
    if (typed) return typed.value.split("\n").filter((line) => line.trim());
    const counted = this.panel.querySelector(".counted");
    if (counted) requireChoice(counted);
    const sides = new Map();
    for (const field of all(this.panel, "[data-kind]")) {
      if (isInUncountedPile(field)) continue;
      const side = this.sideOf(field);
      sides.set(side, { ...sides.get(side), ...this.dataOf(field) });
    }
    if (this.way === "final") return [...sides].map(([side, { total }]) => `${side}: ${total}`);
    return Object.fromEntries(sides);
  }

  // Returns the controls that a refusal is about, from its `field` and `side`.
  controlsAtFault({ field, side }) {
    const ofSide = (each) => !side || this.sideOf(each) === side;
    const named = all(this.panel, "[data-key]").filter((each) =>
      each.dataset.key.split(" ").includes(field),
    );
    // One side's pile also settles the other's, so a fault in either lies in the same control.
    const found = named.some(ofSide) ? named.filter(ofSide) : named;
    if (found.length) return found;
    return all(this.panel, ".field:not(.counted)").filter(
      (each) => (this.countsOneSide || ofSide(each)) && countingInputs(each).some(isChanged),
    );
  }

  mark(controls) {
    for (const field of all(this.element, ".field")) {
      const atFault = controls.includes(field);
      field.classList.toggle("at-fault", atFault);
      all(field, "input, textarea").forEach((input) => input.setAttribute("aria-invalid", atFault));
    }
  }

  sideOf(field) {
    const own = field.closest("[data-side]");
    if (own) return own.dataset.side;
    return this.panel.querySelector(".counted :checked")?.value;
  }

  dataOf(field) {
    const { key, kind } = field.dataset;
    if (kind === "choice") return { [requireChoice(field)]: true };
    if (kind === "cards") return { [key]: checkedValues(field) };
    if (kind === "flag") return { [key]: checkedValues(field).length > 0 };
    const typed = field.querySelector("input").value.trim();
    if (!typed && field.matches(".required")) {
      throw new Unfinished(field, field.closest("[data-missing]").dataset.missing);
    }
    // Penalties can leave a match's total below zero, but a round never does.
    const number = this.way === "final" ? /^-?\d+$/ : /^\d*$/;
    if (!number.test(typed)) throw new Unfinished(field, this.texts.notANumber);
    return typed ? { [key]: Number(typed) } : {};
  }
}

function countingInputs(root) {
  return all(root, "input, textarea").filter((input) => !input.closest(".counted"));
}

// Among three or four, one pile may be left uncounted. Its zeros do not mean that it holds nothing.
function isInUncountedPile(field) {
  const ofPile = "[data-kind]:not([data-every-side])";
  const side = field.closest("fieldset[data-side]");
  return side && field.matches(ofPile) && !all(side, `${ofPile} input`).some(isChanged);
}

function isTickable(input) {
  return input.type === "checkbox" || input.type === "radio";
}

function isChanged(input) {
  return isTickable(input) ? input.checked : input.value.trim() !== input.defaultValue;
}

function requireChoice(field) {
  const [chosen] = checkedValues(field);
  if (chosen === undefined) throw new Unfinished(field, field.dataset.missing);
  return chosen;
}
