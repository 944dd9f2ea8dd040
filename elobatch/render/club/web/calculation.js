// From what was typed to figures. A calculation is plain data: the texts of its `own` fields, and of each game's.
const SCORES = [[1, "win"], [0.5, "draw"], [0, "loss"]];
const sum = values => values.reduce((total, each) => total + each, 0);
const mean = values => sum(values) / values.length;
const roundHalfAway = value => Math.sign(value) * Math.floor(Math.abs(value) + 0.5 + 5e-10);
const decimal = text => Number(text.replace(",", "."));
// As in a results file, 1.850 and 1,850 are 1850, and 1850,5 has a half.
const asRating = text => decimal(text.replace(/^(\d\d?)[.,'\s](?=\d{3}(\D|$))/, "$1"));
const seatsOf = own => system.hasDoubles && own.doubles ? ["partner", "who", "second"] : ["who"];

// A list may be published while its month runs. A further game in that month is rated on the opening ratings,
// together with those in the list, so each member who has played then comes with their `listed` figures too.
const sameMonthField = rules => `in-${rules.sameMonth.period}`;
function isInSameMonth(rules, own) {
  if (!rules.sameMonth) return false;
  const [year, month] = rules.sameMonth.period.split("-").map(Number), followingMonth = new Date(year, month);
  return own[sameMonthField(rules)] ?? new Date() < followingMonth;
}
const rulesFor = (rules, own) => isInSameMonth(rules, own) ? rules.during ??= {...rules, ...rules.sameMonth, named: null} : rules;

// Further games may change what the listed ones are worth, which a system gives as `earlier`. They share that.
function rate(rules, player, games) {
  const {lines, earlier = 0, ...totals} = system.rate(rules, player, games);
  const asListed = player.listed ? system.rate(rules, player, []).earlier ?? 0 : 0, share = (earlier - asListed) / lines.length;
  return {...totals, asListed, lines: lines.map(line => ({...line, change: line.change + share}))};
}

function memberNamed(rules, text) {
  const inAnyOrder = name => formsOf(name).flatMap(form => [squash(form), form.split(" ").sort().join(" ")]);
  const forms = inAnyOrder(text);
  rules.named ??= rules.members.map(member => [member, inAnyOrder(member.name)]);
  const fitting = rules.named.filter(([, theirs]) => theirs.some(form => forms.includes(form))).map(([member]) => member);
  return fitting.length === 1 ? fitting[0] : fitting.find(member => member.name === text);
}

// The person in one seat, perhaps with a `problem` or a `note`; or null while it is empty. A rating of 0 is none.
function personIn(rules, typed, seat) {
  const [text, deviation, k] = [seat, `${seat}-deviation`, "k"].map(name => typed[name]?.trim() ?? "");
  if (!text) return null;
  const member = memberNamed(rules, text), saysUnrated = /^[-–]$/.test(text) || fold(text) === fold(rules.words.unrated);
  const given = member ? member.rating ?? 0 : saysUnrated ? 0 : asRating(text);
  if (!(given >= 0 && given < 1e4) || (system.whole && !Number.isInteger(given))) return {problem: rules.members.length ? "unknown" : "no-rating"};
  const rating = given || (!member && rules.startRating) || 0, highest = rules.constants.deviation;
  const person = {...member, identity: member ?? Symbol(), rating, note: rating !== given && ["starts-on", {rating}]};
  if (system.hasDeviation) person.deviation = Math.min(deviation ? decimal(deviation) : member?.deviation ?? highest, highest);
  if (system.hasDeviation && !(person.deviation > 0)) return {problem: "no-deviation"};
  if (system.hasK && k) person.k = decimal(k);
  if (system.hasK && k && !(person.k > 0 && (!system.whole || Number.isInteger(person.k)))) return {problem: "no-k"};
  return person;
}

// A game is `ready` once all its seats are soundly filled.
function gameIn(rules, typed, seats) {
  const people = seats.map(seat => personIn(rules, typed, seat));
  return {
    people, ready: people.every(each => each && !each.problem),
    partners: people.slice(0, -2), opponents: people.slice(-2),
    score: typed.score ? Number(typed.score) : null,
    home: rules.homeAdvantage ? Number(typed.home ?? 1) : 0,
    margin: Math.max(Math.round(typed.margin) || 1, 1),
  };
}

// Each game gets its `stakes`, a line for each result that it may have. There are `totals` once one is played.
function calculate(rules, {own, games: typed}) {
  const person = personIn(rules, own, "who"), games = typed.map(each => gameIn(rules, each, seatsOf(own)));
  if (!person?.rating) return {player: person, games};
  const player = {...person, ...Object.fromEntries(system.asks.map(name => [name, own[name]]))};
  const played = games.filter(game => game.ready && game.score !== null);
  for (const game of games.filter(each => each.ready)) {
    const others = played.filter(each => each !== game), at = played.includes(game) ? played.indexOf(game) : played.length;
    game.stakes = SCORES.map(([score]) => rate(rules, player, [...others.slice(0, at), {...game, score}, ...others.slice(at)]).lines[at]);
  }
  // A total that left out a mistyped game would be taken for the whole.
  if (!played.length || games.some(game => game.score !== null && !game.ready && game.people.some(Boolean))) return {player, games};
  const {lines, asListed, ...totals} = rate(rules, player, played), change = sum(lines.map(line => line.change));
  // A month's change is rounded only once. Whoever has lost their rating in the list has only the opening one.
  const before = player.listed?.rating ?? player.rating + roundHalfAway(asListed);
  const after = before + (system.whole ? roundHalfAway(asListed + change) - roundHalfAway(asListed) : change);
  const falls = Boolean(rules.floor) && player.rating >= rules.floor && after < rules.floor;
  const [expected, score] = [lines.map(line => line.expected), played.map(game => game.score)].map(sum);
  return {player, games, totals: {...totals, change, before, after, falls, expected, score, count: played.length}};
}
