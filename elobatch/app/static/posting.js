// Sending forms, one after another. Nothing else happens until what was typed and left has been entered.
import {all} from "./common.js";
import {changedNames, discard, forgetter, hasDraft, markUnsaved, strandedIn, twinOf} from "./drafts.js";
import {explainRefusal, show, visit} from "./pages.js";
import {ask} from "./requests.js";
import {holdKeys, releaseKeys} from "./type-ahead.js";

const CHANGED_MEANWHILE = 409, UNFIT = 422, ON_LEAVE = ["on-leave", "1"];
const waiting = new Set();
let queue = Promise.resolve();

function inTurn(step) {
  const done = queue.then(step);
  queue = done.catch(reportError);
  return done;
}

// `more` are further fields, as the arguments of FormData's append.
function bodyOf(form, more) {
  const body = new FormData(form), changed = changedNames(form);
  // Left out, an untouched field cannot undo what another tab has saved.
  for (const {name} of form.matches("[data-only-changes]") ? all("[name]:not([type=hidden], button)", form) : []) {
    if (!changed.includes(name)) body.delete(name);
  }
  for (const [name] of more) body.delete(name);
  for (const field of more) body.append(...field);
  return body;
}

// Resolves to whether the server accepted it.
async function post(form, more, address = form.getAttribute("action")) {
  const forget = forgetter(form), answer = await ask(address, {body: bodyOf(form, more)});
  if (answer?.status === 200) {
    const asksFirst = answer.response.querySelector("form[data-confirms]")?.getAttribute("action") === address;
    if (!asksFirst) forget();
    show(answer, {sent: form});
    return true;
  }
  if (form.matches("[data-at-once]:not([enctype])")) discard(form);
  if (answer?.status === CHANGED_MEANWHILE) await visit(location.href);
  const twin = twinOf(form), stranded = strandedIn(form, twin).join(" · ");
  const {youTyped, correctFirst} = document.body.dataset, isUnfit = twin && answer?.status === UNFIT;
  const wayOn = isUnfit && more.includes(ON_LEAVE) && correctFirst;
  explainRefusal(answer, ...[stranded && youTyped.replace("#", () => stranded), wayOn].filter(Boolean));
  if (twin) markUnsaved(twin);
  if (isUnfit) pointAtFaults(twin, JSON.parse(answer.response.getElementById("notices").dataset.fields ?? "[]"));
  return false;
}

// In a long form the faults may be far from the button. If the server names no field, a lone change is it.
function pointAtFaults(form, named) {
  const changed = changedNames(form), names = named.length || changed.length !== 1 ? named : changed;
  const controls = all("[name]:not([type=hidden])", form), faulty = controls.filter(each => names.includes(each.name));
  for (const control of controls) control.ariaInvalid = faulty.includes(control) ? "true" : null;
  for (const control of faulty) control.addEventListener("input", () => { control.ariaInvalid = null; }, {once: true});
  faulty[0]?.scrollIntoView({block: "center", inline: "nearest"});
  faulty[0]?.focus({preventScroll: true});
}

// Posts each form, other than `own`, in which leaving counts as Enter. Resolves to false if one is refused.
async function enterLeft(own = null) {
  const isLeft = form => hasDraft(form) && form !== (own && twinOf(own));
  for (let form; (form = all("form[data-enter-on-leave]").find(isLeft));) {
    markUnsaved(form);
    if (!form.reportValidity() || !await post(form, [ON_LEAVE])) return false;
  }
  return true;
}

export async function afterEntering(step = () => {}) {
  if (await inTurn(() => enterLeft())) await step();
}

// A form that is already on its way is not sent again, so a double click counts once.
export function send(form, more = [], address = undefined) {
  if (waiting.has(form)) return;
  waiting.add(form);
  if (form.matches("[data-type-ahead]")) holdKeys();
  inTurn(async () => {
    let accepted = false;
    try {
      // Entering other forms shows the page anew. A form that is out of date for any other reason must stay so.
      const isCurrent = form.isConnected;
      accepted = await enterLeft(form) && await post(isCurrent && twinOf(form) || form, more, address);
    } finally {
      waiting.delete(form);
      for (const input of all("[type=file]", form)) input.value = "";
      releaseKeys(accepted);
    }
  });
}
