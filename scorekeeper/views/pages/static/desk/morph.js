// Brings part of the page up to date in place, and keeps whatever the person is in the middle of.

import { Idiomorph } from "../vendor/idiomorph.js";

const isLocal = (node) => node instanceof Element && node.hasAttribute("data-local");
const stateOf = (field) => (["checkbox", "radio"].includes(field.type) ? "checked" : "value");

const callbacks = {
  beforeNodeMorphed: (old) => !isLocal(old),
  // Idiomorph skips the field that is being typed in, which would later be reset to an old value.
  afterNodeMorphed: (old, served) => {
    if (old.defaultValue !== served.defaultValue) old.defaultValue = served.defaultValue;
  },
  beforeNodeRemoved: (old) => old.id !== "refusal",
  beforeAttributeUpdated: (name) => !["open", "aria-invalid", "aria-busy", "aria-errormessage"].includes(name),
};

export function morph(target, html) {
  const typed = changedFields(target).map((field) => [field, field[stateOf(field)]]);
  const active = document.activeElement;
  const ignoreActiveValue = typed.some(([field]) => field === active);
  Idiomorph.morph(target, html, { morphStyle: "innerHTML", ignoreActiveValue, callbacks });
  for (const [field, state] of typed) {
    if (field[stateOf(field)] !== state) field[stateOf(field)] = state;
  }
}

// Returns the fields that no longer hold what the server put in them.
export function changedFields(within) {
  return [...within.querySelectorAll("input:not([type=file]), textarea, select")].filter((field) => {
    if (field.options) {
      const served = [...field.options].findIndex((option) => option.defaultSelected);
      return field.selectedIndex !== Math.max(served, 0);
    }
    return stateOf(field) === "checked" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  });
}
