// What links, buttons, forms and Back do.
import {all, complain, on} from "./common.js";
import {twinOf} from "./drafts.js";
import {isShown, load, messagesIn, rememberAddress, visit} from "./pages.js";
import {afterEntering, send} from "./posting.js";
import {ask, parsed} from "./requests.js";

function addressOf(form) {
  const address = new URL(location.pathname, location.href);
  address.search = new URLSearchParams(new FormData(form));
  return address;
}

// Until the new page has come, a button such as Publish would act on the choice before.
async function showChoice(form) {
  const outdated = all("[data-follows-choice] button:enabled");
  for (const button of outdated) button.disabled = true;
  await afterEntering(() => visit(addressOf(form)));
  for (const button of outdated) button.disabled = false;
}

on("submit", "form", (form, event) => {
  event.preventDefault();
  const button = event.submitter, question = button?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return;
  const post = () => send(twinOf(form) ?? form, button?.name ? [[button.name, button.value]] : [], button?.getAttribute("formaction") ?? undefined);
  if (form.getAttribute("method") !== "post") showChoice(form);
  // Such a button does not save what was typed in its form, so that is entered first.
  else if (button?.matches("[data-after-entering]")) afterEntering(post);
  else post();
});

on("change", "form[data-at-once]:not([enctype]) [name]", control => control.form.requestSubmit());

on("input", "form[data-updates]", async form => {
  const address = addressOf(form), answer = await load(address);
  if (!answer) return;
  rememberAddress(address);
  document.getElementById(form.dataset.updates).replaceWith(answer.response.getElementById(form.dataset.updates));
});

on("click", "a[href^='/']:not([target])", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  afterEntering(() => link.hasAttribute("download") ? download(link) : visit(link.getAttribute("href")));
});

// A click on nothing in particular leaves a form too. On a control, a new page would take the control away.
on("click", "body", (_, {target}) => {
  if (target.isConnected && !target.closest("form, a, button, summary, [data-cell]")) afterEntering();
});

async function download(link) {
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const answer = await ask(link.href, {type: "blob"}), disposition = answer?.getResponseHeader("Content-Disposition");
  const refusal = answer && !disposition && await answer.response.text();
  link.ariaBusy = null;
  if (!disposition) {
    const messages = messagesIn(answer && parsed(refusal));
    return messages.length ? complain(...messages) : visit(answer.responseURL);
  }
  const [, encoded] = /filename\*=UTF-8''([^;]+)/.exec(disposition) ?? [], [, name] = /filename="?([^";]+)/.exec(disposition);
  const href = URL.createObjectURL(answer.response);
  Object.assign(document.createElement("a"), {href, download: encoded ? decodeURIComponent(encoded) : name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Back cannot wait for a form, whose draft is there when its page is next shown.
addEventListener("popstate", async event => {
  if (isShown()) return;
  const address = location.href;
  await visit(address, event.state ?? {});
  if (location.href === address && !isShown() && !document.documentElement.ariaBusy) location.reload();
});
