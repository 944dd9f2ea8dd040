// Every page is made by the server. These modules only make using it quicker.
import "./navigation.js";
import "./files.js";
import "./picker.js";
import "./sheet.js";
import {all, matches, on} from "./common.js";
import {afterEntering} from "./posting.js";

on("click", "[data-print]", () => afterEntering(print));

// On paper nothing can be opened.
addEventListener("beforeprint", () => {
  const closed = all(".norm:not([open])");
  for (const card of closed) card.open = true;
  addEventListener("afterprint", () => closed.forEach(card => card.open = false), {once: true});
});

on("click", "[data-copies]", async button => {
  await navigator.clipboard.writeText(document.getElementById(button.dataset.copies).textContent);
  button.textContent = button.dataset.copied;
});

on("input", "[data-filters]", input => {
  for (const row of document.getElementById(input.dataset.filters).tBodies[0].rows) row.hidden = !matches(row.textContent, input.value);
});

document.dispatchEvent(new Event("shown"));
