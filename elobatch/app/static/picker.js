// Picking members: by a few letters and Enter, or by tapping names. Then one key gives the result.
import {all, complain, matches, on, plain, whenShown} from "./common.js";

const inputsOf = form => all("[data-member]", form);
const nameOf = chip => chip.textContent;
const fittingIn = form => all(".roster button:not([hidden], .taken)", form);
const targetOf = form => form.querySelector("[data-member].picking");

const wordsOf = text => plain(text).split(/[\s,]+/).filter(Boolean);
const sortedWords = text => wordsOf(text).sort().join(" ");

// Lower is better: the whole name, then a whole alias, then whole words of the name, then their beginnings.
function closeness(chip, typed) {
  const own = wordsOf(nameOf(chip)), wanted = wordsOf(typed);
  const fits = [
    own.join(" ") === wanted.join(" "),
    chip.dataset.names.split("|").some(name => sortedWords(name) === sortedWords(typed)),
    wanted.every(word => own.includes(word)),
    wanted.every(word => own.some(each => each.startsWith(word))),
    true,
  ];
  // Somebody who has left comes first only by their whole name.
  const rank = fits.indexOf(true);
  return rank > 1 && "left" in chip.dataset ? rank + fits.length : rank;
}

// The roster shows who fits what is typed in `input`, with the one that Enter takes first.
function offer(form, input) {
  for (const each of inputsOf(form)) each.classList.toggle("picking", each === input);
  const chips = all(".roster button", form), taken = inputsOf(form).filter(each => each !== input).map(each => each.value);
  const exact = chips.find(chip => nameOf(chip) === input?.value), typed = exact ? "" : input?.value.trim() ?? "";
  for (const chip of chips) {
    const isOffered = typed || chip === exact || taken.includes(nameOf(chip)) || !("left" in chip.dataset);
    chip.hidden = !isOffered || !matches(`${nameOf(chip)} ${chip.dataset.names}`, typed);
    chip.classList.toggle("taken", taken.includes(nameOf(chip)));
  }
  mark(form, exact ?? (typed && fittingIn(form).sort((a, b) => closeness(a, typed) - closeness(b, typed))[0]));
}

function mark(form, best) {
  for (const chip of all(".roster button", form)) chip.classList.toggle("best", chip === best);
}

function fill(input, name) {
  input.value = name;
  input.dispatchEvent(new Event("input", {bubbles: true}));
}

const nextEmpty = form => inputsOf(form).filter(each => !each.value).sort((a, b) => b.required - a.required)[0];

on("input", "[data-member]", input => offer(input.form, input));
on("focusin", "[data-member]", input => offer(input.form, input));

on("keydown", "[data-member]", (input, event) => {
  const fitting = fittingIn(input.form), best = input.form.querySelector(".roster .best");
  const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (step) {
    event.preventDefault();
    const next = fitting.at((fitting.indexOf(best) + step) % fitting.length);
    mark(input.form, next);
    next?.scrollIntoView({block: "nearest"});
  }
  if (event.key !== "Enter" && event.key !== "Tab") return;
  if (best) fill(input, nameOf(best));
  if (event.key === "Tab") return;
  event.preventDefault();
  const controls = all("input:not([type=hidden])", input.form);
  if (best || !input.required && !input.value) controls[controls.indexOf(input) + 1].focus();
  else if (input.value) complain(input.form.querySelector(".roster").dataset.nobody.replace("#", () => input.value));
});

// No input gets the focus, which on a phone would bring up the keyboard.
on("click", ".roster button", chip => {
  const form = chip.form, inputs = inputsOf(form), holder = inputs.find(each => each.value === nameOf(chip));
  const input = inputs.length === 1 ? inputs[0] : targetOf(form) ?? nextEmpty(form);
  if (holder) {
    fill(holder, "");
    if (holder === inputs[2] && inputs.length === 4 && !inputs[3].value) {
      fill(holder, inputs[1].value);
      fill(inputs[1], "");
    }
  } else if (input === inputs[1] && inputs.length === 4 && inputs[2].value && !inputs[3].value && input !== document.activeElement) {
    // Two names are singles. A third shows that the first two were a pair.
    fill(input, inputs[2].value);
    fill(inputs[2], nameOf(chip));
  } else if (input) {
    fill(input, nameOf(chip));
  } else {
    // Every place is taken, so this begins another game.
    for (const each of all("[name=result]", form)) Object.assign(each, each.type === "radio" ? {checked: false} : {value: ""});
    for (const each of inputs) fill(each, each === inputs[0] ? nameOf(chip) : "");
  }
  offer(form, nextEmpty(form));
});

on("keydown", "[type=radio][data-keys]", (radio, event) => {
  const meant = all("[data-keys]", radio.form).find(each => [...each.dataset.keys].includes(event.key));
  if (!meant || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  meant.click();
  radio.form.requestSubmit();
});

whenShown(event => {
  const form = document.querySelector(".roster")?.closest("form");
  if (!form) return;
  // The controls below it must stay put while it is filtered.
  const roster = form.querySelector(".roster");
  roster.style.minHeight = `${roster.offsetHeight}px`;
  offer(form, nextEmpty(form));
  const isNext = !event.detail?.stays || event.detail.sent?.id === form.id;
  if (isNext && matchMedia("(pointer: fine)").matches) form.querySelector("[data-first]")?.focus();
});
