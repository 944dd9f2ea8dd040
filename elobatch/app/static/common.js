// Pages are swapped in, so all handlers hang on the document. "shown" fires for each new page.
export function on(type, selector, handle) {
  document.addEventListener(type, event => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const whenShown = handle => document.addEventListener("shown", handle);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// As in the engine, case, accents and apostrophes do not count, and ü is both u and ue.
const letters = JSON.parse(document.body.dataset.letters);
export const plain = text => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’`ʼ]/gu, "").replace(/./gu, each => letters[each] ?? each);
const bothWays = text => plain(`${text} ${text.normalize("NFC").replace(/[äöü]/gi, "$&e")}`);
export const matches = (text, typed) => plain(typed).split(/[\s,]+/).every(word => bothWays(text).includes(word));

export function complain(...messages) {
  const notices = messages.map(text => Object.assign(document.createElement("p"), {className: "notice error", role: "alert", textContent: text}));
  document.getElementById("notices").replaceChildren(...notices);
}
