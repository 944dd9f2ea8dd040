// The calculator's form, and the calculations that it keeps.
const KEPT = 8;

// A text for each numbered slot. A page in a frame may be refused its storage, and then remembers nothing.
// The app has a new port each time, and so a new storage, but cookies know no ports.
function slotsFor(rules) {
  const name = slot => `elobatch-calculation-${slot}`, folder = location.pathname.replace(/[^/]*$/, "");
  const [get, set] = rules.inApp ? [
    slot => decodeURIComponent(document.cookie.split("; ").find(each => each.startsWith(`${name(slot)}=`)).split("=")[1]),
    (slot, text) => { document.cookie = `${name(slot)}=${encodeURIComponent(text)}; max-age=34560000; samesite=strict`; },
  ] : [slot => localStorage.getItem(name(slot) + folder), (slot, text) => localStorage.setItem(name(slot) + folder, text)];
  const ifAllowed = use => (...values) => { try { return use(...values); } catch { return null; } };
  return {read: ifAllowed(slot => JSON.parse(get(slot))), write: ifAllowed((slot, value) => set(slot, JSON.stringify(value)))};
}

function calculatorView(rules) {
  const say = sayer(rules.words), slots = slotsFor(rules), hasMembers = rules.members.length > 0;
  const panels = make("div"), totals = make("div", {class: "totals", "aria-live": "polite"}), recent = make("div");
  const assumption = make("small", {id: "assumption"});
  const blank = () => ({own: {doubles: rules.doubles}, games: [{}]});
  // Slot 0 has what the form holds, and the others the earlier calculations, the newest first.
  let calculation = slots.read(0) ?? blank();
  let earlier = Array.from({length: KEPT}, (_, at) => slots.read(at + 1)).filter(Boolean);
  let own;
  const inForce = () => rulesFor(rules, calculation.own);

  // A control writes straight into its part of the calculation, so what other rules ask for is kept too.
  function bound(typed, control) {
    const {name, type} = control;
    if (name in typed) control[type === "checkbox" ? "checked" : "value"] = typed[name];
    control.addEventListener("input", () => {
      typed[name] = type === "checkbox" ? control.checked : control.value;
      if (type === "checkbox") drawGames();
      changed();
    });
    return control;
  }
  const field = (typed, label, control) => make("label", {}, say(label), bound(typed, control));
  const check = (name, details) => make("label", {class: "check"}, bound(calculation.own, make("input", {type: "checkbox", name})), say(name, details));
  const choice = (name, options) => make("select", {name}, options.map(([value, key]) => make("option", {value}, say(key))));
  const seatFields = (typed, seat, label) => [
    field(typed, hasMembers ? label : `${label}-rating`, make("input", {name: seat, list: "members", autocomplete: "off", inputmode: !hasMembers && "decimal"})),
    system.hasDeviation && field(typed, "deviation", make("input", {name: `${seat}-deviation`, inputmode: "decimal"})),
  ];

  function gamePanel(typed) {
    const labels = {partner: "partner", who: "opponent", second: "opponent"};
    const seats = seatsOf(calculation.own).map(seat => seatFields(typed, seat, labels[seat]));
    const remove = () => { calculation.games.splice(calculation.games.indexOf(typed), 1); drawGames(); changed(); };
    return make("div", {class: "panel game"},
      seats.slice(0, -1).map(fields => make("div", {class: "controls"}, fields)),
      make("div", {class: "controls"},
        seats.at(-1),
        field(typed, "result", choice("score", [["", "to-play"], ...SCORES])),
        inForce().homeAdvantage !== 0 && field(typed, "where", choice("home", [[1, "home"], [-1, "away"]])),
        inForce().margin && field(typed, "margin", make("input", {name: "margin", type: "number", min: 1, value: 1})),
        make("button", {type: "button", "aria-label": say("remove"), onclick: remove}, "×")),
      make("p"));
  }
  const drawGames = () => panels.replaceChildren(...calculation.games.map(gamePanel));

  function drawForm() {
    const typed = calculation.own, drawn = make("div", {class: "panel"},
      make("div", {class: "controls"}, seatFields(typed, "who", "you"), system.hasK && field(typed, "k", make("input", {name: "k", inputmode: "decimal"}))),
      !rules.k && system.asks.map(name => check(name, rules.constants.k)), system.hasDoubles && check("doubles"),
      rules.sameMonth && make("label", {class: "check"},
        bound(typed, make("input", {type: "checkbox", name: sameMonthField(rules), checked: isInSameMonth(rules, typed)})),
        say("same-month", {month: rules.listMonth})),
      make("p"));
    own?.replaceWith(drawn);
    own = drawn;
    drawGames();
    update();
  }

  // What a panel says of its people, and the deviations that they play on unless another is typed.
  function describe(panel, people) {
    panel.querySelectorAll("[name$=deviation]").forEach((each, at) => { each.placeholder = number(people[at]?.deviation ?? rules.constants.deviation); });
    const problem = people.find(each => each?.problem)?.problem, named = people.filter(each => each?.name);
    if (problem) return [say(problem)];
    return [
      named.length > 0 && `${say("rating")} ${people.map(each => !each ? "?" : each.rating ? number(each.rating) : say("unrated")).join(", ")}. `,
      people.map(each => each?.note && `${say(...each.note)} `),
    ];
  }

  function stakesOf({stakes, score, ready, people}) {
    if (!ready && score !== null && people.some(Boolean) && !people.some(each => each?.problem)) return say("incomplete");
    if (!stakes) return "";
    const [{ignored, expected, note}] = stakes;
    return ignored ? say(...note) : [say("expected-in", {value: number(expected, 2)}), SCORES.map(([each, key], at) => [" · ",
      make("span", {class: `${key}-worth ${tone(stakes[at].change)} ${each === score ? "strong" : ""}`}, `${say(key)}\u00a0${signed(stakes[at].change, 1)}`),
    ]), note && `. ${say(...note)}`];
  }

  const newRating = ({falls, after}) => falls ? say("unrated") : number(after);
  const show = (node, ...children) => { node.replaceChildren(); fill(node, {}, children); };

  // Opening the page stores nothing: Chromium may briefly show a file an empty storage, and a blank form would stick.
  function changed() {
    slots.write(0, calculation);
    update();
  }

  function update() {
    const {player, games, totals: figures} = calculate(inForce(), calculation);
    if (system.hasK) own.querySelector("[name=k]").placeholder = system.usualK(inForce(), {...calculation.own, k: null, ...player});
    const assumes = inForce().gameByGame ? "assumes-order" : isInSameMonth(rules, calculation.own) ? "assumes-same-month" : "assumes-next-month";
    show(assumption, rules.listMonth && say(assumes, {month: rules.listMonth}));
    show(own.lastChild, describe(own, [player]), player?.rating === 0 && say("no-own-rating"));
    games.forEach((game, at) => show(panels.children[at].lastChild, describe(panels.children[at], game.people), stakesOf(game)));
    show(totals, figures && [
      facts(say, [
        figures.k && ["k", number(figures.k, Number.isInteger(figures.k) ? 0 : 1)], ["expected", number(figures.expected, 2)],
        ["change", make("span", {class: tone(figures.change)}, signed(figures.change, 2))],
        ["new-rating", newRating(figures)], figures.deviation && ["deviation", number(figures.deviation)],
      ]),
      figures.note && make("p", {}, say(...figures.note)),
      figures.falls && make("p", {}, say("below-floor", {rating: figures.after, floor: rules.floor})),
    ]);
  }

  // The summary is worked out anew, so that it is never that of other rules or older ratings.
  function summaryOf(kept) {
    const {totals: figures} = calculate(rulesFor(rules, kept.own), kept);
    return figures ? `${number(figures.before)} → ${newRating(figures)} (${number(figures.score, 1)} / ${figures.count})` : `${kept.own.who ?? ""} → ?`;
  }

  function drawRecent() {
    show(recent, earlier.length > 0 && [make("h3", {}, say("recent")), make("ul", {}, earlier.map(kept =>
      make("li", {}, make("a", {href: "#", onclick: event => { event.preventDefault(); replace(structuredClone(kept)); }}, summaryOf(kept)))))]);
  }

  // Whatever the form held joins the earlier calculations. A recalled one is a copy, so it stays there too.
  function replace(next) {
    const isKept = earlier.some(each => JSON.stringify(each) === JSON.stringify(calculation));
    if (!isKept && calculation.games.some(game => game.who)) earlier = [calculation, ...earlier].slice(0, KEPT);
    earlier.forEach((each, at) => slots.write(at + 1, each));
    calculation = next;
    slots.write(0, calculation);
    drawForm();
    drawRecent();
  }

  function addGame() {
    calculation.games.push({});
    drawGames();
    changed();
    panels.lastChild.querySelector("input").focus();
  }

  drawForm();
  drawRecent();
  return make("div", {},
    make("form", {onsubmit: event => event.preventDefault()},
      make("datalist", {id: "members"}, [...rules.members.map(each => each.name), say("unrated")].map(value => make("option", {value}))),
      own, panels,
      make("div", {class: "controls"},
        make("button", {type: "button", onclick: addGame}, say("add")),
        make("button", {type: "button", onclick: () => replace(blank())}, say("clear")))),
    totals, rules.listMonth && make("p", {}, assumption), recent);
}
