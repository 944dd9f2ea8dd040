// The user's place on a page: what is scrolled to, opened, searched for and focused.
import {all} from "./common.js";

export const placeNow = () => ({
  top: scrollY,
  focused: document.activeElement?.id,
  opened: all("details[id][open]").map(each => each.id),
  filters: all("[data-filters]").map(each => each.value),
  scrolled: all("[id]").filter(each => each.scrollTop || each.scrollLeft).map(each => [each.id, each.scrollLeft, each.scrollTop]),
});

// With no place, it goes to the top.
export function goTo({top = 0, focused, opened = [], filters = [], scrolled = []} = {}) {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  for (const [at, input] of all("[data-filters]").entries()) {
    input.value = filters[at] ?? "";
    input.dispatchEvent(new Event("input", {bubbles: true}));
  }
  for (const [id, left, down] of scrolled) document.getElementById(id)?.scrollTo(left, down);
  scrollTo(0, top);
  (document.getElementById(focused) ?? document.getElementById("main")).focus({preventScroll: true});
}

export function goToPart(id) {
  const part = document.getElementById(id);
  if (part?.matches("details")) part.open = true;
  part?.scrollIntoView({block: "center"});
  part?.focus({preventScroll: true});
}
