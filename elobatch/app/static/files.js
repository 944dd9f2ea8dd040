// Choosing, dropping and pasting.
import {complain, on} from "./common.js";
import {post} from "./navigation.js";

// `files` are pairs of a file and its path.
function send(form, files) {
  const body = new FormData(form), size = files.reduce((sum, [file]) => sum + file.size, 0);
  if (size > document.body.dataset.mostBytes) return complain(document.body.dataset.tooLarge);
  body.delete("files");
  for (const [file, path] of files) body.append("files", file, path);
  post(form, body);
}

on("change", "[type=file]", input => {
  if (input.files.length) send(input.form, [...input.files].map(file => [file, file.webkitRelativePath || file.name]));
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

const target = () => document.querySelector("form[data-drop]");
const hasFiles = event => event.dataTransfer.types.includes("Files");

// Anywhere on the page will do. Left to itself, the browser would leave the app to show the file.
addEventListener("dragover", event => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = target() ? "copy" : "none";
  target()?.classList.add("over");
});
addEventListener("dragleave", () => target()?.classList.remove("over"));
addEventListener("drop", async event => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  const form = target(), items = [...event.dataTransfer.items].filter(item => item.kind === "file");
  if (!form) return;
  form.classList.remove("over");
  const dropped = items.map(item => [item.webkitGetAsEntry(), item.getAsFile()]);
  try {
    send(form, (await Promise.all(dropped.map(([entry, file]) => entry?.isDirectory ? filesIn(entry) : [[file, file.name]]))).flat());
  } catch (error) {
    complain(error.message);
  }
});

addEventListener("paste", event => {
  const form = document.querySelector("form[data-paste]"), text = event.clipboardData.getData("text/plain");
  if (!form || event.target.matches("input, textarea")) return;
  if (text.trim()) {
    form.elements.table.value = text;
    post(form, new FormData(form));
  } else if (event.clipboardData.files.length) {
    send(target(), [...event.clipboardData.files].map(file => [file, file.name]));
  }
});
