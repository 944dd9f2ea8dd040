// Pages are swapped in, so all handlers hang on the document. "shown" fires for each new page.
export function on(type, selector, handle) {
  document.addEventListener(type, event => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const whenShown = handle => document.addEventListener("shown", handle);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const plain = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
export const matches = (text, typed) => plain(typed).split(/[\s,]+/).every(word => plain(text).includes(word));

export function complain(...messages) {
  const notices = messages.map(text => Object.assign(document.createElement("p"), {className: "notice error", role: "alert", textContent: text}));
  document.getElementById("notices").replaceChildren(...notices);
}
