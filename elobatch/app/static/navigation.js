// Links and forms load in place, so that a refusal leaves what was typed, and a double click counts once.
import {all, complain, on, whenShown} from "./common.js";
import {forget, restoreDrafts} from "./drafts.js";
import {ask, parsed} from "./requests.js";
import {holdKeys, releaseKeys} from "./type-ahead.js";

const CHANGED_MEANWHILE = 409, PAUSE_BEFORE_LATER = 400;
let posting = false, latest = 0, shownAddress = withoutHash();

if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", location.pathname);

function withoutHash() {
  return location.pathname + location.search;
}

const messagesIn = page => all("#notices p", page).map(each => each.textContent);

// Whether the answer is a page to show. If not, it says why.
async function isAccepted(answer) {
  if (answer?.status === 200) return true;
  const messages = answer?.response ? messagesIn(answer.response) : [document.body.dataset.noAnswer];
  if (answer?.status === CHANGED_MEANWHILE) await visit(location.href);
  complain(...messages);
  if (answer?.response) document.getElementById("notices").append(...all("#answers", answer.response));
  return false;
}

async function visit(address) {
  const turn = ++latest, answer = await ask(address);
  if (turn === latest && await isAccepted(answer)) show(answer);
}

export async function post(form, body, address = form.getAttribute("action")) {
  if (posting) return;
  posting = true;
  if (form.matches("[data-type-ahead]")) holdKeys();
  let accepted = false;
  try {
    const answer = await ask(address, {body});
    accepted = await isAccepted(answer);
    if (accepted) {
      latest++;
      forget(form);
      show(answer, form);
    }
  } finally {
    posting = false;
    for (const input of all("[type=file]", form)) input.value = "";
    releaseKeys(accepted);
  }
}

function show({response: page, responseURL}, sent = null) {
  const address = new URL(responseURL), stays = address.pathname === location.pathname;
  const focused = document.activeElement?.id, opened = all("details[id][open]").map(each => each.id);
  const scrolled = all("[id]").filter(each => each.scrollTop || each.scrollLeft).map(each => [each.id, each.scrollLeft, each.scrollTop]);
  // Until it is worked out anew, the part that comes later shows what it did.
  const waiting = stays && page.querySelector("[data-later]"), before = waiting && document.getElementById(waiting.id);
  if (before) waiting.replaceChildren(...before.childNodes);

  if (address.href !== location.href && !responseURL.endsWith("/quit")) history[stays && sent ? "replaceState" : "pushState"](null, "", address);
  shownAddress = withoutHash();
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.replaceWith(page.body);

  if (stays) {
    for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
    for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
  } else {
    scrollTo(0, 0);
  }
  const again = sent?.matches("[data-again]") && document.querySelector("[data-again] input:not([type=hidden])");
  (again || stays && document.getElementById(focused) || document.getElementById("main")).focus({preventScroll: true});
  document.dispatchEvent(new CustomEvent("shown", {detail: {sent, stays}}));
}

function addressOf(form) {
  const address = new URL(location.pathname, location.href);
  address.search = new URLSearchParams(new FormData(form));
  return address;
}

on("submit", "form", (form, event) => {
  event.preventDefault();
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (posting || question && !confirm(question)) return;
  if (form.getAttribute("method") === "post") post(form, new FormData(form, event.submitter), event.submitter?.getAttribute("formaction") ?? undefined);
  else visit(addressOf(form));
});

on("change", "form[data-at-once]:not([enctype]) [name]", control => control.form.requestSubmit());

on("input", "form[data-updates]", async form => {
  const turn = ++latest, address = addressOf(form), answer = await ask(address);
  if (turn !== latest || !await isAccepted(answer)) return;
  history.replaceState(null, "", address);
  shownAddress = withoutHash();
  document.getElementById(form.dataset.updates).replaceWith(answer.response.getElementById(form.dataset.updates));
});

on("click", "a[href^='/']:not([target])", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hasAttribute("download")) download(link);
  else visit(link.getAttribute("href"));
});

async function download(link) {
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const answer = await ask(link.href, {type: "blob"}), disposition = answer?.getResponseHeader("Content-Disposition");
  link.ariaBusy = null;
  if (!disposition) {
    const messages = answer ? messagesIn(parsed(await answer.response.text())) : [document.body.dataset.noAnswer];
    return messages.length ? complain(...messages) : visit(answer.responseURL);
  }
  const [, encoded] = /filename\*=UTF-8''([^;]+)/.exec(disposition) ?? [], [, name] = /filename="?([^";]+)/.exec(disposition);
  const href = URL.createObjectURL(answer.response);
  Object.assign(document.createElement("a"), {href, download: encoded ? decodeURIComponent(encoded) : name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

addEventListener("popstate", () => withoutHash() === shownAddress || location.reload());

whenShown(event => {
  restoreDrafts();
  const part = document.querySelector("[data-later]");
  if (!part) return;
  part.ariaBusy = "true";
  // After an entry the next one may follow at once, and should not have to share the server.
  setTimeout(async () => {
    const answer = part.isConnected && await fetch(part.dataset.later).catch(() => null);
    const text = answer && await answer.text().catch(() => null);
    if (!text) return;
    const page = parsed(text);
    part.replaceChildren(...(page.getElementById(answer.ok ? part.id : "notices")?.childNodes ?? []));
    part.ariaBusy = null;
  }, event.detail?.sent ? PAUSE_BEFORE_LATER : 0);
});
