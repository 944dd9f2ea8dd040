// The form. `system.rate` gives each game's expected score and change.
const STORE = `elobatch ${location.pathname}`, KEPT = 8;
const SCORES = [[1, "win"], [0.5, "draw"], [0, "loss"]];
const people = new Map(data.members.map(([name, rating, deviation, volatility]) => [plain(name), {rating, deviation, volatility}]));
const panels = make("div"), totals = make("div", {"aria-live": "polite"}), recent = make("div");

const field = (key, control) => make("label", {}, say(key), control);
const choice = (name, options) => make("select", {name}, options.map(([value, key]) => make("option", {value}, say(key))));
const whoFields = key => [
  field(people.size ? key : `${key}-rating`, make("input", {name: "who", list: "members", autocomplete: "off", inputmode: !people.size && "decimal"})),
  system.hasDeviation && field("deviation", make("input", {name: "deviation", inputmode: "decimal", placeholder: data.constants.deviation})),
];

const own = make("div", {class: "panel"}, make("div", {class: "controls"}, whoFields("you")),
  system.asks.map(name => make("label", {class: "check"}, make("input", {type: "checkbox", name}), say(name, data.constants.k))),
  make("p"));

function addGame() {
  const panel = make("div", {class: "panel game"}, make("div", {class: "controls"},
    whoFields("opponent"),
    field("result", choice("score", [["", "to-play"], ...SCORES])),
    data.homeAdvantage !== 0 && field("where", choice("home", [[1, "home"], [-1, "away"]])),
    data.margin && field("margin", make("input", {name: "margin", type: "number", min: 1, value: 1})),
    make("button", {type: "button", "aria-label": say("remove"), onclick: () => { panel.remove(); update(); }}, "×"),
  ), make("p"));
  panels.append(panel);
  return panel;
}

const controlsOf = panel => [...panel.querySelectorAll("[name]")];
const typedIn = panel => Object.fromEntries(controlsOf(panel).map(each => [each.name, each.type === "checkbox" ? each.checked : each.value]));

const decimal = text => Number(String(text ?? "").replace(",", "."));
// As in a results file, 1.850 and 1,850 are 1850, and 1850,5 has a half.
const asRating = text => decimal(text.trim().replace(/^(\d\d?)[.,'\s](?=\d{3}(\D|$))/, "$1"));

// What a panel says, or null while its rating or deviation is not sound.
function read(panel) {
  const typed = typedIn(panel);
  const known = people.get(plain(typed.who.trim())), rating = known?.rating ?? asRating(typed.who);
  const sound = rating > 0 && rating < 1e4 && (!system.whole || Number.isInteger(rating));
  panel.lastChild.replaceChildren(!sound && typed.who.trim() ? say(people.size ? "unknown" : "no-rating") : known ? `${say("rating")} ${number(rating)}. ` : "");
  if (!sound) return null;
  const highest = data.constants.deviation;
  if (system.hasDeviation) panel.querySelector("[name=deviation]").placeholder = number(known?.deviation ?? highest);
  const deviation = typed.deviation?.trim() ? decimal(typed.deviation) : known?.deviation ?? highest;
  if (system.hasDeviation && !(deviation > 0)) {
    panel.lastChild.replaceChildren(say("no-deviation"));
    return null;
  }
  return {
    ...typed, ...known, rating,
    deviation: Math.min(deviation, highest),
    score: typed.score ? Number(typed.score) : null,
    home: Number(typed.home ?? 0),
    margin: Math.max(Math.round(typed.margin) || 1, 1),
  };
}

const sum = (lines, name) => lines.reduce((total, line) => total + line[name], 0);
const roundHalfAway = value => Math.sign(value) * Math.floor(Math.abs(value) + 0.5 + 5e-10);

function update() {
  const player = read(own), games = [...panels.children].map(panel => [panel, read(panel)]).filter(([, game]) => game);
  const played = games.map(([, game]) => game).filter(game => game.score !== null);
  for (const [panel, game] of player ? games : []) {
    const others = played.filter(each => each !== game), at = played.includes(game) ? played.indexOf(game) : played.length;
    const lineIf = score => system.rate(player, [...others.slice(0, at), {...game, score}, ...others.slice(at)]).lines[at];
    panel.lastChild.append(say("expected-in", {value: number(lineIf(1).expected, 2)}), ...SCORES.flatMap(([score, key]) => {
      const change = lineIf(score).change;
      return [" · ", make("span", {class: `${key}-worth ${tone(change)} ${score === game.score ? "strong" : ""}`}, `${say(key)}\u00a0${signed(change, 1)}`)];
    }));
  }
  totals.replaceChildren();
  if (!player || !played.length) return;
  const {k, deviation, lines} = system.rate(player, played), exact = sum(lines, "change");
  const change = roundHalfAway(exact), after = system.whole ? player.rating + change : player.rating + exact;
  const summary = `${number(player.rating)} → ${number(after)} (${number(sum(played, "score"), 1)} / ${played.length})`;
  totals.append(facts([
    k && ["k", number(k, Number.isInteger(k) ? 0 : 1)], ["expected", number(sum(lines, "expected"), 2)],
    ["change", make("span", {class: tone(exact)}, signed(exact, 2))], ["new-rating", number(after)], deviation && ["deviation", number(deviation)],
  ]));
  return summary;
}

// A page in a frame may be refused its storage, and then simply remembers nothing.
function remembered() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? [];
  } catch {
    return [];
  }
}

// One visit's edits are one calculation, until it is cleared or another is recalled.
let current = Date.now();

function remember(summary) {
  const entry = {id: current, summary, own: typedIn(own), games: [...panels.children].map(typedIn)};
  try {
    localStorage.setItem(STORE, JSON.stringify([entry, ...remembered().filter(each => each.id !== current)].slice(0, KEPT)));
  } catch {
    return;
  }
  showRecent();
}

function recall(entry) {
  const restore = (panel, typed) => controlsOf(panel).forEach(each => {
    if (each.type === "checkbox") each.checked = Boolean(typed[each.name]);
    else if (each.name in typed || each.type === "text") each.value = typed[each.name] ?? "";
  });
  current = entry.id;
  restore(own, entry.own);
  panels.replaceChildren();
  for (const typed of entry.games) restore(addGame(), typed);
  update();
}

function showRecent() {
  const entries = remembered();
  recent.replaceChildren(make("div", {}, entries.length > 0 && [make("h3", {}, say("recent")), make("ul", {}, entries.map(entry =>
    make("li", {}, make("a", {href: "#", onclick: event => { event.preventDefault(); recall(entry); }}, entry.summary))))]));
}

const changed = () => { const summary = update(); if (summary) remember(summary); };
document.querySelector("main").replaceChildren(
  make("form", {oninput: changed, onsubmit: event => event.preventDefault()},
    make("datalist", {id: "members"}, data.members.map(([name]) => make("option", {value: name}))),
    own, panels,
    make("div", {class: "controls"},
      make("button", {type: "button", onclick: () => addGame().querySelector("input").focus()}, say("add")),
      make("button", {type: "button", onclick: () => recall({id: Date.now(), own: {}, games: [{}]})}, say("clear")))),
  totals, recent);
addGame();
showRecent();
