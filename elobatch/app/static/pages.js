// Fetching a page and showing it in place of this one, so that a refusal leaves the page as it is.
import {all, complain, whenShown} from "./common.js";
import {restoreDrafts} from "./drafts.js";
import {goTo, goToPart, placeNow} from "./place.js";
import {ask, parsed} from "./requests.js";

const PAUSE_BEFORE_LATER = 400;
const withoutHash = () => location.pathname + location.search;

if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", location.pathname);
let latest = 0, shownAddress = withoutHash();

export const isShown = () => withoutHash() === shownAddress;
export const messagesIn = page => page ? all("#notices p", page).map(each => each.textContent) : [document.body.dataset.noAnswer];

export function rememberAddress(address) {
  history.replaceState(history.state, "", address);
  shownAddress = withoutHash();
}

export function explainRefusal(answer, ...more) {
  complain(...messagesIn(answer?.response), ...more);
  if (answer?.response) document.getElementById("notices").append(...all("#answers", answer.response));
}

// Resolves to the answer, or to null if it is a refusal or another page has been asked for since.
export async function load(address) {
  const turn = ++latest, answer = await ask(address);
  if (turn !== latest) return null;
  if (answer?.status !== 200) explainRefusal(answer);
  return answer?.status === 200 ? answer : null;
}

export async function visit(address, place) {
  const answer = await load(address);
  if (!answer) return;
  show(answer, {place});
  goToPart(new URL(address, location.href).hash.slice(1));
}

// `sent` is the form that led here, and `place` is where the user was when they last saw this page.
export function show({response: page, responseURL}, {sent = null, place}) {
  latest++;
  const address = new URL(responseURL), stays = address.pathname === location.pathname, before = placeNow();
  // Until it is worked out anew, the part that comes later shows what it did.
  const waiting = stays && page.querySelector("[data-later]"), shown = waiting && document.getElementById(waiting.id);
  if (shown) waiting.replaceChildren(...shown.childNodes);

  if (address.pathname + address.search !== withoutHash() && address.pathname !== "/quit") {
    history.replaceState(before, "");
    history[stays && sent ? "replaceState" : "pushState"](null, "", address);
  }
  shownAddress = withoutHash();
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.replaceWith(page.body);

  goTo(place ?? (stays ? before : {}));
  if (sent?.matches("[data-again]")) document.querySelector("[data-again] input:not([type=hidden])")?.focus({preventScroll: true});
  document.dispatchEvent(new CustomEvent("shown", {detail: {sent, stays}}));
}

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
    restoreDrafts(part);
  }, event.detail?.sent ? PAUSE_BEFORE_LATER : 0);
});
