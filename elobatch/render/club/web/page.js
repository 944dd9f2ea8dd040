// The views. The address says which: #list/2026-03, #games/2026-03, #season/2026-03 or #member/standard/ada-soto.
const main = document.querySelector("main"), nav = document.querySelector("nav");
const groups = [...new Set(members.flatMap(member => member.groups))].sort();
const chosen = {group: "", search: ""};

const link = person => person.key
  ? make("a", {href: `#member/${person.pool}/${encodeURIComponent(person.key)}`, title: person.name}, person.name)
  : person.name;
const links = people => people.map((person, at) => [at ? " / " : "", link(person)]);
const small = (...parts) => parts.some(Boolean) && make("small", {}, parts.filter(Boolean).flatMap((part, at) => at ? [" · ", part] : [part]));
const scoreOf = game => game.result ?? (game.reason === "forfeit" ? "−½+" : say("marks"))[2 * game.score];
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
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.ariaSort = order;
      draw([...rows].sort((...pair) => {
        const [one, other] = pair.map(column.value), direction = order === "ascending" ? 1 : -1;
        // Those without a rank or a rating stay at the end.
        if (one === null || other === null) return (one === null) - (other === null);
        return direction * (one.localeCompare?.(other) ?? one - other);
      }));
    };
    const text = column.heading && say(column.heading);
    return fill(heading, {}, [column.value ? make("button", {onclick: sort}, text) : text]);
  });
  draw(rows);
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
function filtered(view, choices, current, draw) {
  const below = make("div");
  const fits = person => plain(chosen.search).split(/[\s,]+/).every(word => plain(person.name).includes(word))
    && (!chosen.group || person.groups?.includes(chosen.group));
  const redraw = () => below.replaceChildren(make("div", {}, draw(fits)));
  const choose = (what, value) => { chosen[what] = value; redraw(); };
  redraw();
  return [make("div", {class: "controls"},
    select(view === "season" ? "season" : "month", [...choices].reverse(), current, period => { location.hash = `${view}/${period}`; }),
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
    const places = line => line.rank && before.get(line.member) ? before.get(line.member) - line.rank : 0;
    const move = line => earlier && !before.has(line.member) ? say("new") : places(line) ? "▼▲"[+(places(line) > 0)] + Math.abs(places(line)) : "";
    const remarks = line => adjustedIn(month.period, line.member).map(decision);
    const lines = listOf(month, chosen.group).filter(line => fits(line.member)).map(line => ({...line, dim: !line.rank}));
    return byPool(lines, rows => table([
      figure("rank", line => line.rank || null, {first: "ascending"}),
      {cell: move, tone: line => `move ${tone(places(line))}`},
      named(line => [link(line.member), small(line.remark, ...remarks(line))]),
      figure("rating", line => line.rating || null, {class: "strong"}),
      changed(line => line.change),
      figure("played", line => line.games),
    ], rows));
  });
}

function gamesView(month) {
  const games = gamesIn(month.period);
  const score = game => game.result ?? `${scoreOf(game)} : ${scoreOf({...game, score: 1 - game.score})}`;
  // Where only the second side is listed, its line is turned round.
  const turned = game => ({...game, member: game.opponents[0], partners: game.opponents.slice(1), opponents: [game.member, ...game.partners],
    score: 1 - game.score, result: game.result?.replace(/(\d+)-(\d+)/g, "$2-$1")});
  return filtered("games", monthChoices, month.period, fits => {
    const shown = games.map(game => game.home < 0 ? turned(game) : game).filter(game => [game.member, ...game.partners, ...game.opponents].some(fits));
    const occasions = new Map();
    for (const game of shown) {
      const title = `${game.when} · ${game.event}`;
      occasions.set(title, [...occasions.get(title) ?? [], game]);
    }
    const side = people => people.map((person, at) => [at > 0 && make("br"), link(person)]);
    return !shown.length ? make("p", {}, say("nothing")) : [...occasions].map(([title, own]) => [make("h3", {}, title), table([
      {class: "name side", cell: game => side([game.member, ...game.partners])},
      {class: "middle strong", cell: score},
      {class: "name side", cell: game => side(game.opponents)},
    ], own)]);
  });
}

function seasonView(month) {
  const season = data.seasons.find(each => each.first <= month.period && month.period <= each.last);
  const lines = season.lines.map(([index, change, games, ...tallied]) => ({member: members[index], change, games, tallied}));
  return filtered("season", data.seasons.map(each => [each.last, `${each.first} – ${each.last}`]), season.last, fits => [
    make("h2", {}, season.title),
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
      const who = person.key ?? person.name;
      against.set(who, {member: person, own: [...against.get(who)?.own ?? [], game]});
    }
  }
  const rows = [...against.values()].map(row => ({...row, tallied: tally(row.own)})).sort((one, other) => other.own.length - one.own.length);
  return table([{...named(row => link(row.member)), heading: "opponent"}, ...results(row => row.tallied)], rows);
}

function memberView(member) {
  const games = gamesOf(member), points = ratingsOf(member), now = listOf(latest).find(line => line.member === member);
  const peak = points.reduce((best, point) => point.rating > best.rating ? point : best, points[0]);
  const decided = adjustments.filter(each => each.member === member).reverse();
  const about = [Object.keys(data.pools).length > 1 && data.pools[member.pool], ...member.groups, now?.remark];
  return [
    make("h2", {}, member.name), small(...about),
    facts([
      ["rating", String(now?.rating || "–")], ["place", String(now?.rank || "–")],
      peak && ["peak", String(peak.rating)], ["record", tally(games).join(" · ")],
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
        {heading: "score", class: "strong", cell: scoreOf},
        ...data.games.tenths.length ? [{heading: "change", tone: game => tone(game.change), cell: game => game.change === null ? "" : signed(game.change, 1)}] : [],
      ], games),
    ],
  ];
}

function show() {
  const [view, first, second] = location.hash.slice(1).split("/");
  const member = view === "member" && members.find(each => each.pool === first && encodeURIComponent(each.key) === second);
  const month = months.find(each => each.period === first) ?? latest;
  const views = {list: listView, games: gamesView, season: seasonView};
  const current = Object.hasOwn(views, view) ? view : "list";
  nav.hidden = false;
  nav.replaceChildren(
    ...Object.keys(views).map(name => make("a", {href: `#${name}/${month.period}`, "aria-current": !member && name === current && "page"}, say(name))),
    make("a", {href: "calculator.html"}, say("calculator")));
  main.replaceChildren(make("div", {}, member ? memberView(member) : views[current](month)));
  if (member) scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
