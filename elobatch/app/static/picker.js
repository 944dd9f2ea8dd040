// Picking members: by a few letters and Enter, or by tapping names. Then one key gives the result.
import {all, matches, on, plain, whenShown} from "./common.js";

const inputsOf = form => all("[data-member]", form);
const nameOf = chip => chip.textContent;
const targetOf = form => form.querySelector("[data-member].picking");

// The roster shows who fits what is typed in `input`, with the one that Enter takes first.
function offer(form, input) {
  for (const each of inputsOf(form)) each.classList.toggle("picking", each === input);
  const chips = all(".roster button", form), taken = inputsOf(form).filter(each => each !== input).map(each => each.value);
  const exact = chips.find(chip => nameOf(chip) === input?.value), typed = exact ? "" : input?.value.trim() ?? "";
  for (const chip of chips) {
    chip.hidden = !matches(`${nameOf(chip)} ${chip.dataset.aliases}`, typed);
    chip.disabled = taken.includes(nameOf(chip));
  }
  const fitting = chips.filter(chip => !chip.hidden && !chip.disabled);
  const startsSo = chip => plain(nameOf(chip)).split(/[\s,]+/).some(word => word.startsWith(plain(typed)));
  mark(form, exact ?? (typed && (fitting.find(startsSo) ?? fitting[0])));
}

function mark(form, best) {
  for (const chip of all(".roster button", form)) chip.classList.toggle("best", chip === best);
}

function fill(input, chip) {
  input.value = nameOf(chip);
  input.dispatchEvent(new Event("input", {bubbles: true}));
}

const nextEmpty = form => inputsOf(form).filter(each => !each.value).sort((a, b) => b.required - a.required)[0];

on("input", "[data-member]", input => offer(input.form, input));
on("focusin", "[data-member]", input => offer(input.form, input));

on("keydown", "[data-member]", (input, event) => {
  const fitting = all(".roster button:not([hidden], :disabled)", input.form), best = input.form.querySelector(".roster .best");
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (step) {
    event.preventDefault();
    const next = fitting.at((fitting.indexOf(best) + step) % fitting.length);
    mark(input.form, next);
    next?.scrollIntoView({block: "nearest"});
  }
  if (event.key !== "Enter" && event.key !== "Tab") return;
  if (best) fill(input, best);
  if (event.key === "Tab") return;
  event.preventDefault();
  const controls = all("input:not([type=hidden])", input.form);
  if (best || !input.required && !input.value) controls[controls.indexOf(input) + 1].focus();
});

// No input gets the focus, which on a phone would bring up the keyboard.
on("click", ".roster button", chip => {
  const form = chip.form, input = targetOf(form) ?? nextEmpty(form) ?? inputsOf(form).at(-1);
  fill(input, chip);
  offer(form, nextEmpty(form));
});

on("keydown", "[type=radio][data-keys]", (radio, event) => {
  const meant = all("[data-keys]", radio.form).find(each => [...each.dataset.keys].includes(event.key));
  if (!meant || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  meant.checked = true;
  radio.form.requestSubmit();
});

whenShown(event => {
  const form = document.querySelector(".roster")?.closest("form");
  if (!form) return;
  offer(form, nextEmpty(form));
  const isNext = !event.detail?.stays || event.detail.sent?.id === form.id;
  if (isNext && matchMedia("(pointer: fine)").matches) form.querySelector("[data-first]")?.focus();
});
