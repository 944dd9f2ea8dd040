// Asking the server, with progress on screen once that takes more than a moment.
const PATIENCE = 300;
let unanswered = 0;

function countUnanswered(step) {
  unanswered += step;
  document.documentElement.ariaBusy = unanswered ? "true" : null;
}

// Resolves to the finished XMLHttpRequest, which alone reports an upload's progress, or to null for no answer.
export function ask(address, {body = null, type = "document"} = {}) {
  const request = new XMLHttpRequest();
  const busy = document.getElementById("busy"), [meter, label] = busy.children;
  let sending = false;
  countUnanswered(1);
  request.upload.onprogress = event => {
    sending = event.loaded < event.total;
    if (sending) meter.value = event.loaded / event.total;
    else meter.removeAttribute("value");
  };
  const timer = setInterval(async () => {
    const step = sending ? label.dataset.sending : await fetch("/progress").then(answer => answer.ok ? answer.text() : "").catch(() => "");
    if (request.readyState === request.DONE) return;
    label.textContent = step || label.dataset.working;
    busy.hidden = false;
  }, PATIENCE);
  return new Promise(resolve => {
    request.onloadend = () => {
      clearInterval(timer);
      busy.hidden = true;
      countUnanswered(-1);
      resolve(request.status ? request : null);
    };
    request.open(body ? "POST" : "GET", address);
    request.responseType = type;
    request.send(body);
  });
}

export const parsed = html => new DOMParser().parseFromString(html, "text/html");
