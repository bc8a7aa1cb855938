// Turns a form's fields into a request, and keeps the fields in step with one another.
//
//   name="sides[]"           adds its value to a list
//   name="_table"            is for the page alone, and is not sent
//   data-joins="+"           joins its value to that of the field before it, which has its name
//   data-prefix="Maria: "    goes before the value
//   data-name="entrants"     is another name by which a refusal may point at the field
//   data-type="number|json"  is how the value is read; an empty field is always left out
//   data-type="lines"        makes a list of the lines that are not empty
//   data-if-changed          on a field or a form: sent only if changed, and then even if it is empty
//   data-when="format=a b"   on any element: shown, and sent, only while that field has such a value
//   data-keep                on a form with an id: what was typed outlasts a reload

import { inTab } from "../storage.js";
import { changedFields } from "./morph.js";

export function valuesOf(form, submitter) {
  const values = {};
  for (const field of form.elements) {
    const value = valueOf(field, submitter);
    if (value === undefined) continue;
    const { joins } = field.dataset;
    if (field.name.endsWith("[]")) {
      const list = (values[field.name.slice(0, -2)] ??= []);
      list.push(joins ? list.pop() + joins + value : value);
    } else {
      values[field.name] = joins ? values[field.name] + joins + value : value;
    }
  }
  return values;
}

function valueOf(field, submitter) {
  if (!/^[^_]/.test(field.name) || field.matches(":disabled")) return;
  if (field.type === "submit" && field !== submitter) return;
  if (field.type === "file") return field.files[0];
  if (field.closest("[data-if-changed]")) return changedValueOf(field);
  if (field.type === "checkbox" && !field.hasAttribute("value")) {
    return field.checked || field.defaultChecked ? field.checked : undefined;
  }
  const text = field.value.trim();
  if (!text || (["checkbox", "radio"].includes(field.type) && !field.checked)) return;
  if (field.dataset.type === "json") return JSON.parse(text);
  if (field.dataset.type === "number") return Number(text);
  if (field.dataset.type === "lines") return text.split(/\s*\n\s*/);
  return (field.dataset.prefix ?? "") + text;
}

function changedValueOf(field) {
  if (!changedFields(field.form).includes(field)) return;
  const value = field.type === "checkbox" ? field.checked : field.value.trim();
  if (field.dataset.prefix) return field.dataset.prefix + value;
  return field.dataset.type === "number" ? Number(value) : value;
}

// A route is written as "POST /api/matches/{match}/fix". A value that its path names goes there.
// The others are the body, or the query if there is no body or the body is a file.
export function requestFor(route, values) {
  const [method, pattern] = route.split(" ");
  const path = filledIn(pattern, values);
  const rest = Object.entries(values).filter(([name]) => !pattern.includes(`{${name}}`));
  const file = rest.find(([, value]) => value instanceof File)?.[1];
  if (!file && !["GET", "DELETE"].includes(method)) return { method, path, body: Object.fromEntries(rest) };
  const query = new URLSearchParams(rest.map(([name, value]) => [name, value === file ? file.name : value]));
  return { method, path: rest.length ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path, body: file };
}

// A browser reads "." and ".." as folders. The server ignores the space that is added to them.
export function filledIn(pattern, values) {
  return pattern.replace(/\{(\w+)\}/g, (_all, name) => encodeURIComponent(`${values[name]}`.replace(/^\.\.?$/, "$& ")));
}

export function fieldsCalled(form, name) {
  const namesOf = (field) => [field.name.replace("[]", ""), field.dataset.name];
  return [...form.elements].filter((field) => name && namesOf(field).includes(name));
}

// Some refusals name no field, as when two scores are wrong only together. They are about the fields
// whose text they quote, or else the scores, or else the fields with a name that they mention.
export function fieldsMeantBy(form, message = "") {
  const asWords = (text) => ` ${text.split(/[^\p{L}\p{N}]+/u).join(" ").trim()} `;
  const isMentioned = (name) => /\p{L}/u.test(name) && asWords(message).includes(asWords(name));
  const filled = filledFields(form).filter(({ type }) => !["checkbox", "radio"].includes(type));
  const guesses = [
    filled.filter(({ value }) => [`"${value.trim()}"`, `«${value.trim()}»`].some((each) => message.includes(each))),
    filled.filter(({ dataset }) => dataset.prefix),
    filled.filter(({ value }) => value.split(/[\n+]/).some(isMentioned)),
  ];
  return guesses.find((fields) => fields.length) ?? [];
}

export function filledFields(form) {
  return [...form.elements].filter((field) => field.type !== "hidden" && valueOf(field) !== undefined);
}

export function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const [name, wanted] = part.dataset.when.split("=");
    part.hidden = !wanted.split(" ").includes(part.closest("form").elements[name].value);
    part.querySelectorAll("[name]").forEach((field) => (field.disabled = part.hidden));
  }
}

const draftKey = (form) => `draft ${location.pathname}${location.search} ${form.id}`;

export function saveDraft(form) {
  if (!form.hasAttribute("data-keep")) return;
  const typed = changedFields(form).map(({ id, value, checked }) => ({ id, value, checked }));
  inTab.set(draftKey(form), JSON.stringify(typed));
}

export function dropDraft(form) {
  inTab.set(draftKey(form), null);
}

export function restoreDraft(form) {
  for (const { id, ...state } of JSON.parse(inTab.get(draftKey(form)) ?? "[]")) {
    Object.assign(document.getElementById(id) ?? {}, state);
  }
}
