// Whatever is typed into a form is kept, for as long as the tab is open, until that form is accepted or discarded.
import {all, on} from "./common.js";

// By form and then by control, each value that differs from what the server sent.
const drafts = JSON.parse(sessionStorage.getItem("drafts")) ?? {};
const FORMS = "form[method=post]:not([data-at-once])", CONTROLS = "[name]:not([type=hidden], [type=file], button)";

// In a table whose rows can move, `data-kept-as` says whose value it is, so that it never passes to another row.
const nameOf = control => control.dataset.keptAs ?? (control.type === "radio" ? control.name : control.id || control.name);
const valueOf = control => control.type === "checkbox" ? control.checked : control.value;

// A form is known by what it changes. `seen` and `previewed` only say which version of that it showed.
function keyOf(form) {
  const hidden = all("[type=hidden]:not([name=seen], [name=previewed])", form).map(each => each.value);
  const address = form.getAttribute("action");
  return JSON.stringify(form.dataset.draft ? [address.split("?")[0], form.dataset.draft] : [address, form.querySelector(CONTROLS)?.id, ...hidden]);
}

function isChanged(control) {
  if (control.type === "radio" || control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (control.options) return control.selectedIndex !== Math.max([...control.options].findIndex(each => each.defaultSelected), 0);
  return control.value !== (control.type === "textarea" ? control.defaultValue : control.defaultValue.replace(/[\r\n]/g, ""));
}

function store(key, draft) {
  if (Object.keys(draft).length) drafts[key] = draft;
  else delete drafts[key];
  try {
    sessionStorage.setItem("drafts", JSON.stringify(drafts));
  } catch {
    // A pasted table may be more than the browser stores. It is still kept until the next reload.
  }
}

const changedIn = form => all(CONTROLS, form).filter(each => isChanged(each) && (each.type !== "radio" || each.checked));

// A form that `data-confirms` comes filled in with what was typed, and that is still a draft.
function typedIn(form) {
  const unsaved = form.matches("[data-confirms]") ? all(CONTROLS, form).filter(each => nameOf(each) in (drafts[keyOf(form)] ?? {})) : [];
  return Object.fromEntries([...unsaved, ...changedIn(form)].map(each => [nameOf(each), valueOf(each)]));
}

on("input", `:is(${FORMS}) ${CONTROLS}`, control => store(keyOf(control.form), typedIn(control.form)));

export const hasDraft = form => keyOf(form) in drafts && changedIn(form).length > 0;
export const changedNames = form => changedIn(form).map(each => each.name);

// Returns in words what was typed into a form and has no control in its twin, or all of it if there is no twin.
export function strandedIn(form, twin) {
  const kept = new Set(twin ? all(CONTROLS, twin).map(nameOf) : []);
  const inWords = control => {
    const text = control.selectedOptions?.[0].text ?? control.value;
    return text && control.dataset.keptAs ? `${text} (${control.ariaLabel})` : text;
  };
  return changedIn(form).filter(each => !kept.has(nameOf(each))).map(inWords).filter(Boolean);
}

// Returns the same form on the page that is shown now, if that has it.
export const twinOf = form => form.isConnected ? form : all(FORMS).find(each => keyOf(each) === keyOf(form));

// Returns a function that forgets what the form holds now, but not what is typed while that is being sent.
export function forgetter(form) {
  const key = keyOf(form), sent = drafts[key] ?? {};
  return () => store(key, Object.fromEntries(Object.entries(drafts[key] ?? {}).filter(([name, value]) => sent[name] !== value)));
}

on("click", "[data-cancels]", () => all("form[data-confirms]").forEach(form => store(keyOf(form), {})));

export function discard(form) {
  store(keyOf(form), {});
  form.reset();
  for (const control of all("[aria-invalid]", form)) control.ariaInvalid = null;
  form.querySelector(".unsaved")?.remove();
}

on("click", "form [data-discards]", control => discard(control.closest("form")));

// Without this mark, a draft would look as if it had been saved.
export function markUnsaved(form) {
  if (hasDraft(form) && !form.querySelector(".unsaved")) form.append(document.getElementById("unsaved").content.cloneNode(true));
}

export function restoreDraft(form) {
  const draft = drafts[keyOf(form)];
  if (!draft) return;
  for (const control of all(CONTROLS, form).filter(each => nameOf(each) in draft)) {
    const value = draft[nameOf(control)];
    if (control.type === "radio") control.checked = control.value === value;
    else if (!control.options || [...control.options].some(each => each.value === value)) control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
  store(keyOf(form), typedIn(form));
  markUnsaved(form);
  for (const control of changedIn(form)) control.closest("details")?.setAttribute("open", "");
}

export const restoreDrafts = (within = document) => all(FORMS, within).forEach(restoreDraft);
