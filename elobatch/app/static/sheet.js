// The user's table: a click or the arrow keys choose a cell, and the bar above it edits that.
import {all, on, whenShown} from "./common.js";
import {discard, hasDraft, restoreDraft} from "./drafts.js";
import {rememberAddress} from "./pages.js";
import {send} from "./posting.js";

const MOVES = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};
let cameForACell = false;
// A cell that is clicked while the page is being fetched anew must still be the chosen one afterwards.
let clickedMeanwhile = null;

function choose(cell) {
  const sheet = cell.closest("#cells"), editor = document.getElementById("editor"), problem = document.getElementById("cell-problem");
  sheet.querySelector(".at")?.classList.remove("at");
  cell.classList.add("at");
  bringIntoView(sheet, cell);
  problem.textContent = cell.title || problem.dataset.usual;
  if (!editor) return;
  const label = editor.querySelector("label");
  label.textContent = label.dataset.line ? `${label.dataset.line} ${cell.dataset.cell.slice(1)}` : cell.dataset.cell;
  editor.elements.at.value = cell.dataset.cell;
  // A draft belongs to a row, and must not pass to whichever takes its number when another tab inserts one.
  const others = all("[data-cell]:not(.at)", cell.parentNode).map(each => each.textContent);
  editor.elements["row-of-cell"].value = others.length ? others.join("|") : cell.textContent;
  editor.elements.value.value = editor.elements.value.defaultValue = cell.textContent;
  restoreDraft(editor);
  const forAll = editor.elements["all-alike"];
  forAll.hidden = !(cell.dataset.alike > 1);
  forAll.textContent = forAll.dataset.label.replace("#", cell.dataset.alike);
}

// Within the sheet only: the page stays where it is.
function bringIntoView(sheet, cell) {
  const frame = sheet.getBoundingClientRect(), box = cell.getBoundingClientRect(), headings = sheet.querySelector("thead")?.offsetHeight ?? 0;
  if (box.top < frame.top + headings || box.bottom > frame.top + sheet.clientHeight) sheet.scrollTop += box.top - frame.top - sheet.clientHeight / 2;
  const covered = cell.parentNode.querySelector("[data-names]:has(~ .at)")?.offsetWidth ?? 0;
  if (box.width < sheet.clientWidth && (box.left < frame.left + 48 + covered || box.right > frame.left + sheet.clientWidth)) sheet.scrollLeft += box.right - frame.right + 60;
}

function edit() {
  const input = document.getElementById("value");
  input?.focus();
  if (!input?.matches(".lines")) input?.select();
}

on("click", "#cells [data-cell]", cell => {
  // As in a spreadsheet, leaving a cell enters what was typed.
  const editor = document.getElementById("editor");
  clickedMeanwhile = document.documentElement.ariaBusy ? cell : null;
  if (editor && hasDraft(editor)) return send(editor, [["next", cell.dataset.cell]]);
  choose(cell);
  edit();
});

// A reload must come back to the cell that is being typed in.
on("input", "#value", input => {
  const address = new URL(location.href);
  for (const name of ["file", "sheet", "at"]) address.searchParams.set(name, input.form.elements[name]?.value ?? "");
  rememberAddress(address);
});

on("click", "[data-to-editor]", () => { cameForACell = true; });

on("keydown", "#cells", (sheet, event) => {
  const at = sheet.querySelector(".at"), move = MOVES[event.key];
  if (event.target !== sheet || !(move || event.key === "Enter")) return;
  event.preventDefault();
  if (!move) return edit();
  const next = sheet.querySelector("tbody").rows[at.parentNode.sectionRowIndex + move[0]]?.cells[at.cellIndex + move[1]];
  const editor = document.getElementById("editor");
  if (next?.dataset.cell && editor && hasDraft(editor)) send(editor, [["next", next.dataset.cell]]);
  else if (next?.dataset.cell) choose(next);
});

on("keydown", "#value", (input, event) => {
  if (event.key !== "Escape") return;
  discard(input.form);
  document.getElementById("cells").focus();
});

whenShown(event => {
  const sheet = document.getElementById("cells");
  const cellAt = name => sheet?.querySelector(`[data-cell="${name}"]`), twin = clickedMeanwhile && cellAt(clickedMeanwhile.dataset.cell);
  const isStillThere = twin && twin.textContent === clickedMeanwhile.textContent;
  if (sheet) choose(isStillThere ? twin : cellAt(sheet.dataset.at));
  if (sheet && (cameForACell || isStillThere || event.detail?.sent?.matches("#editor, [action$=insert-row]"))) edit();
  cameForACell = false;
  clickedMeanwhile = null;
});
