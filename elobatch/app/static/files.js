// Choosing, dropping and pasting.
import {complain, on} from "./common.js";
import {send} from "./posting.js";

// `files` are pairs of a file and its path.
function upload(form, files) {
  const size = files.reduce((sum, [file]) => sum + file.size, 0);
  if (size > document.body.dataset.mostBytes) complain(document.body.dataset.tooLarge);
  else send(form, files.map(([file, path]) => ["files", file, path]));
}

on("change", "[data-at-once] [type=file]", input => {
  if (input.files.length) upload(input.form, [...input.files].map(file => [file, file.webkitRelativePath || file.name]));
});

async function filesIn(entry) {
  if (entry.isFile) return [[await new Promise((resolve, reject) => entry.file(resolve, reject)), entry.fullPath.slice(1)]];
  const reader = entry.createReader(), found = [];
  // A folder's entries come a hundred at a time.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;) {
    for (const inner of batch) found.push(...await filesIn(inner));
  }
  return found;
}

// Every page has one, as the frame ends with its own.
const target = () => document.querySelector("form[data-drop]");
const hasFiles = event => event.dataTransfer.types.includes("Files");

// Anywhere on the page will do. Left to itself, the browser would leave the app to show the file.
addEventListener("dragover", event => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = "copy";
  target().classList.add("over");
});
addEventListener("dragleave", () => target().classList.remove("over"));
addEventListener("drop", async event => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  const form = target(), items = [...event.dataTransfer.items].filter(item => item.kind === "file");
  form.classList.remove("over");
  const dropped = items.map(item => [item.webkitGetAsEntry(), item.getAsFile()]);
  try {
    upload(form, (await Promise.all(dropped.map(([entry, file]) => entry?.isDirectory ? filesIn(entry) : [[file, file.name]]))).flat());
  } catch (error) {
    complain(error.message);
  }
});

addEventListener("paste", event => {
  const form = document.querySelector("form[data-paste]"), text = event.clipboardData.getData("text/plain");
  if (!form || event.target.matches("input, textarea")) return;
  if (text.trim()) {
    form.elements.table.value = text;
    send(form);
  } else if (event.clipboardData.files.length) {
    upload(target(), [...event.clipboardData.files].map(file => [file, file.name]));
  }
});
