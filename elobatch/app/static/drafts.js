// What is typed into a form with data-draft outlives a reload, until the form is accepted or its page is left.
import {all, on} from "./common.js";

const keyOf = form => `draft ${form.getAttribute("action")}`;
const draftOf = form => JSON.parse(sessionStorage.getItem(keyOf(form))) ?? {};
const nameOf = control => control.type === "radio" ? control.name : control.id || control.name;

on("input", "form[data-draft] [name]", control => {
  const value = control.type === "checkbox" ? control.checked : control.value;
  try {
    sessionStorage.setItem(keyOf(control.form), JSON.stringify({...draftOf(control.form), [nameOf(control)]: value}));
  } catch {
    // A pasted table may be more than the browser stores.
  }
});

export const forget = form => sessionStorage.removeItem(keyOf(form));

export function restoreDrafts() {
  // Shown again later, a draft would look as if it had been saved.
  if (sessionStorage.getItem("page") !== location.href) {
    for (const key of Object.keys(sessionStorage).filter(each => each.startsWith("draft "))) sessionStorage.removeItem(key);
    sessionStorage.setItem("page", location.href);
  }
  for (const form of all("form[data-draft]")) {
    const draft = draftOf(form);
    for (const control of all("[name]:not([type=hidden])", form).filter(each => nameOf(each) in draft)) {
      const value = draft[nameOf(control)];
      if (control.type === "radio") control.checked = control.value === value;
      else control[control.type === "checkbox" ? "checked" : "value"] = value;
      control.closest("details")?.setAttribute("open", "");
    }
  }
}
