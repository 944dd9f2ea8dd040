// The views. The address says which: #list/2026-03, #games/2026-03, #season/2026-03, #calculator or #member/standard/ada-soto.
const say = sayer(data.words), title = document.querySelector("h1").textContent;
const main = document.querySelector("main"), nav = document.querySelector("nav");
const groups = [...new Set(members.flatMap(member => member.groups))].sort();
const chosen = {group: "", search: ""};
// How each view was sorted, and how far down each address was read, for the way back.
const sortings = new Map(), places = new Map();
let address = location.hash, current;

const link = person => person.pool
  ? make("a", {href: `#member/${person.pool}/${encodeURIComponent(person.key)}`}, person.name)
  : person.name;
const links = people => people.map((person, at) => [at ? " / " : "", link(person)]);
const small = (...parts) => parts.some(Boolean) && make("small", {}, parts.filter(Boolean).flatMap((part, at) => at ? [" · ", part] : [part]));
const mark = (game, score) => (game.reason === "forfeit" ? "−½+" : say("marks"))[2 * score];
// A score may break between its sets, but not within one.
const sets = game => game.result?.split(" ").map(each => [make("span", {}, each), " "]);
const decision = each => `${each.amount ? signed(each.amount) : ""} ${each.reason}`.trim();

// A column has a heading, a cell and perhaps a class; and a value and a first order, if it can be sorted.
function table(columns, rows) {
  const body = make("tbody");
  const draw = sorted => body.replaceChildren(...sorted.map(row => make("tr", {class: row.dim && "muted"},
    columns.map(column => make("td", {class: column.tone?.(row) ?? column.class}, column.cell(row))))));
  const headings = columns.map(column => {
    const heading = make("th", {scope: "col", class: column.class});
    const sort = () => {
      const order = {ascending: "descending", descending: "ascending"}[heading.ariaSort] ?? column.first ?? "descending";
      sortings.set(current, [column.heading, order]);
      drawSorted();
    };
    const text = column.heading && say(column.heading);
    return fill(heading, {}, [column.value ? make("button", {onclick: sort}, text) : text]);
  });
  function drawSorted() {
    const [name, order] = sortings.get(current) ?? [], by = columns.find(column => column.value && column.heading === name);
    headings.forEach((heading, at) => { heading.ariaSort = columns[at] === by ? order : null; });
    draw(!by ? rows : [...rows].sort((...pair) => {
      const [one, other] = pair.map(by.value), direction = order === "ascending" ? 1 : -1;
      // Those without a rank or a rating stay at the end.
      if (one === null || other === null) return (one === null) - (other === null);
      return direction * (one.localeCompare?.(other, language) ?? one - other);
    }));
  }
  drawSorted();
  return make("table", {}, make("thead", {hidden: !columns.some(each => each.heading)}, make("tr", {}, headings)), body);
}

const figure = (heading, value, extra = {}) => ({heading, value, cell: row => String(value(row) ?? ""), ...extra});
const named = cell => ({heading: "name", class: "name", first: "ascending", value: row => row.member.name, cell});
const changed = value => figure("change", value, {tone: row => tone(value(row)), cell: row => row.games ? signed(value(row)) : ""});
const results = value => ["wins", "draws", "losses"].map((heading, at) => figure(heading, row => value(row)[at], {class: "tally"}));

function byPool(rows, draw) {
  const pools = Object.keys(data.pools).filter(pool => rows.some(row => row.member.pool === pool));
  if (!pools.length) return make("p", {}, say("nothing"));
  return pools.map(pool => [
    Object.keys(data.pools).length > 1 && make("h3", {}, data.pools[pool]),
    draw(rows.filter(row => row.member.pool === pool)),
  ]);
}

function select(label, options, value, onchange) {
  return make("select", {"aria-label": say(label), onchange: event => onchange(event.target.value)},
    options.map(([each, text]) => make("option", {value: each, selected: each === value}, text)));
}

// Choosing a group or typing a name redraws only what lies below the controls.
function filtered(view, choices, period, draw) {
  const below = make("div");
  const fits = person => isFoundBy(chosen.search, person.name) && (!chosen.group || person.groups?.includes(chosen.group));
  const redraw = () => below.replaceChildren(make("div", {}, draw(fits)));
  const choose = (what, value) => { chosen[what] = value; redraw(); };
  redraw();
  return [make("div", {class: "controls"},
    select(view === "season" ? "season" : "month", [...choices].reverse(), period, value => { location.hash = `${view}/${value}`; }),
    groups.length > 0 && select("group", [["", say("everybody")], ...groups.map(each => [each, each])], chosen.group, value => choose("group", value)),
    make("input", {type: "search", id: "search", value: chosen.search, placeholder: say("search"), "aria-label": say("search"),
      oninput: event => choose("search", event.target.value)}),
  ), below];
}

const monthChoices = months.map(month => [month.period, month.title]);

function listView(month) {
  return filtered("list", monthChoices, month.period, fits => {
    const earlier = months[months.indexOf(month) - 1];
    const before = new Map(listOf(earlier, chosen.group).map(line => [line.member, line.rank]));
    const gained = line => line.rank && before.get(line.member) ? before.get(line.member) - line.rank : 0;
    const move = line => earlier && !before.has(line.member) ? say("new") : gained(line) ? "▼▲"[+(gained(line) > 0)] + Math.abs(gained(line)) : "";
    const remarks = line => adjustedIn(month.period, line.member).map(decision);
    const lines = listOf(month, chosen.group).filter(line => fits(line.member)).map(line => ({...line, dim: !line.rank}));
    return byPool(lines, rows => table([
      figure("rank", line => line.rank || null, {first: "ascending"}),
      {cell: move, tone: line => `move ${tone(gained(line))}`},
      named(line => [link(line.member), small(line.remark, ...remarks(line))]),
      figure("rating", line => line.rating || null, {class: "strong"}),
      changed(line => line.change),
      figure("played", line => line.games),
    ], rows));
  });
}

function gamesView(month) {
  const games = gamesIn(month.period);
  const score = game => sets(game) ?? `${mark(game, game.score)} : ${mark(game, game.opponentScore)}`;
  // Where only the second side is listed, its line is turned round.
  const turned = game => ({...game, member: game.opponents[0], partners: game.opponents.slice(1), opponents: [game.member, ...game.partners],
    score: game.opponentScore, opponentScore: game.score, result: game.result?.replace(/(\d+)-(\d+)/g, "$2-$1")});
  return filtered("games", monthChoices, month.period, fits => {
    const shown = games.map(game => game.home < 0 ? turned(game) : game).filter(game => [game.member, ...game.partners, ...game.opponents].some(fits));
    const occasions = new Map();
    for (const game of shown) {
      const occasion = `${game.when} · ${game.event}`;
      occasions.set(occasion, [...occasions.get(occasion) ?? [], game]);
    }
    const side = people => people.map((person, at) => [at > 0 && make("br"), link(person)]);
    return !shown.length ? make("p", {}, say("nothing")) : [...occasions].map(([occasion, own]) => [make("h3", {}, occasion), table([
      {class: "name side", cell: game => side([game.member, ...game.partners])},
      {class: "middle score strong", cell: score},
      {class: "name side", cell: game => side(game.opponents)},
    ], own)]);
  });
}

const seasonOf = month => data.seasons.find(each => each.first <= month.period && month.period <= each.last);

function seasonView(month) {
  const season = seasonOf(month);
  const lines = season.lines.map(([index, change, games, ...tallied]) => ({member: members[index], change, games, tallied}));
  return filtered("season", data.seasons.map(each => [each.last, `${each.first} – ${each.last}`]), season.last, fits => [
    season.awards.map(text => make("div", {class: "panel award"}, text)),
    byPool(lines.filter(line => fits(line.member)), rows => table([
      named(line => link(line.member)), changed(line => line.change), figure("played", line => line.games), ...results(line => line.tallied),
    ], rows)),
  ]);
}

function chart(points) {
  const draw = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const ratings = points.map(point => point.rating), [first, last] = [points[0].period, points.at(-1).period];
  const low = Math.floor(Math.min(...ratings) / 20) * 20, high = Math.floor(Math.max(...ratings) / 20) * 20 + 20;
  const width = Math.min(main.clientWidth, 720), [left, right, top, bottom] = [42, width - 8, 10, 150];
  const x = period => left + (right - left) * (monthNumber(period) - monthNumber(first)) / (monthNumber(last) - monthNumber(first));
  const y = rating => bottom - (bottom - top) * (rating - low) / (high - low);
  return draw("svg", {viewBox: `0 0 ${width} 172`, role: "img", "aria-label": say("chart", {first, last})},
    [low, (low + high) / 2, high].map(level => [
      draw("line", {x1: left, x2: right, y1: y(level), y2: y(level)}),
      draw("text", {x: left - 6, y: y(level) + 4, "text-anchor": "end"}, String(level)),
    ]),
    draw("text", {x: left, y: 168}, first), draw("text", {x: right, y: 168, "text-anchor": "end"}, last),
    draw("polyline", {points: points.map(point => `${x(point.period)},${y(point.rating)}`).join(" ")}),
    draw("circle", {r: 3.5, cx: x(last), cy: y(ratings.at(-1))}));
}

function headToHead(games) {
  const against = new Map();
  for (const game of games) {
    for (const person of game.opponents) {
      against.set(person.key, {member: person, own: [...against.get(person.key)?.own ?? [], game]});
    }
  }
  const rows = [...against.values()].map(row => ({...row, tallied: tally(row.own)})).sort((one, other) => other.own.length - one.own.length);
  return table([{...named(row => link(row.member)), heading: "opponent"}, ...results(row => row.tallied)], rows);
}

function memberView(member) {
  const games = gamesOf(member), points = ratingsOf(member), now = listOf(latest).find(line => line.member === member);
  const peak = Math.max(data.games.peaks[member.index] ?? 0, ...points.map(point => point.rating));
  const decided = adjustments.filter(each => each.member === member).reverse();
  const about = [Object.keys(data.pools).length > 1 && data.pools[member.pool], ...member.groups, now?.remark];
  return [
    make("h2", {}, member.name), small(...about),
    facts(say, [
      ["rating", String(now?.rating || "–")], ["place", String(now?.rank || "–")],
      peak > 0 && ["peak", String(peak)], ["record", tally(games).join(" · ")],
    ]),
    points.length > 1 && chart(points),
    decided.length > 0 && [make("h3", {}, say("adjustments")),
      make("ul", {}, decided.map(each => make("li", {}, `${each.day}: ${decision(each)}`)))],
    games.length > 0 && [
      make("details", {open: games.length <= 30}, make("summary", {class: "strong"}, say("head-to-head")), headToHead(games)),
      make("h3", {}, say("games")),
      table([
        {heading: "opponent", class: "name", cell: game => [links(game.opponents),
          game.partners.length > 0 && small([say("with"), " ", links(game.partners)]),
          small(game.when, game.event, data.games.reasons[game.reason])]},
        {heading: "rating", cell: game => game.rating || ""},
        {heading: "score", class: "score strong", cell: game => sets(game) ?? mark(game, game.score)},
        ...data.games.tenths.length ? [{heading: "change", tone: game => tone(game.change), cell: game => game.change === null ? "" : signed(game.change, 1)}] : [],
      ], games),
    ],
  ];
}

const listTitle = month => say("list-after", {month: month.title});
let calculator;
const VIEWS = {
  list: {draw: listView, heading: listTitle},
  games: {draw: gamesView, heading: month => `${say("games")}: ${month.title}`},
  season: {draw: seasonView, heading: month => seasonOf(month).title},
  calculator: {draw: () => calculator ??= calculatorView(data.calculator), heading: () => listTitle(latest)},
};

function show() {
  places.set(address, scrollY);
  address = location.hash;
  const [view, first, second] = address.slice(1).split("/");
  const member = view === "member" && members.find(each => each.pool === first && encodeURIComponent(each.key) === second);
  const month = months.find(each => each.period === first) ?? latest;
  current = member ? "member" : Object.hasOwn(VIEWS, view) ? view : "list";
  const {draw, heading} = VIEWS[current] ?? {draw: () => memberView(member), heading: listTitle};
  document.getElementById("shown").textContent = heading(month);
  document.title = `${title} · ${member ? member.name : heading(month)}`;
  nav.hidden = false;
  nav.replaceChildren(...Object.keys(VIEWS).map(
    name => make("a", {href: `#${name}/${month.period}`, "aria-current": name === current && "page"}, say(name))));
  main.replaceChildren(make("div", {}, draw(month)));
  scrollTo(0, places.get(address) ?? 0);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", show);
show();
