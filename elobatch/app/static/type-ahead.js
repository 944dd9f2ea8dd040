// Keys that are pressed while one entry is being saved belong to the next. They wait, and are then played in order.
let holding = false, waiting = [];

addEventListener("keydown", event => {
  const isTyping = event.key.length === 1 || ["Enter", "Backspace", "Tab", "ArrowDown", "ArrowUp"].includes(event.key);
  const isShortcut = event.metaKey || event.ctrlKey && !event.altKey;
  if (!holding || !isTyping || isShortcut) return;
  event.preventDefault();
  event.stopPropagation();
  waiting.push(event.key);
}, {capture: true});

// Some keyboards put an accented letter together from several keys.
addEventListener("compositionend", event => holding && waiting.push(...event.data));

export function holdKeys() {
  holding = true;
}

// After a refusal they are dropped, as the form still has the refused entry.
export function releaseKeys(accepted) {
  holding = false;
  if (!accepted) waiting = [];
  while (waiting.length && !holding) play(waiting.shift(), document.activeElement);
}

// The browser does nothing of its own for a key that a script sends.
function play(key, control) {
  const isUnhandled = control.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
  if (!isUnhandled || !control.form) return;
  if (key === "Enter") {
    control.form.requestSubmit();
  } else if (key === "Tab") {
    const inputs = [...control.form.querySelectorAll("input:not([type=hidden])")];
    inputs[inputs.indexOf(control) + 1]?.focus();
  } else if (control.type === "text" && !key.startsWith("Arrow")) {
    const {selectionStart: start, selectionEnd: end} = control;
    if (key === "Backspace") control.setRangeText("", start < end ? start : Math.max(start - 1, 0), end, "end");
    else control.setRangeText(key, start, end, "end");
    control.dispatchEvent(new Event("input", {bubbles: true}));
  }
}
