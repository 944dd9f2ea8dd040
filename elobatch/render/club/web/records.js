// The club's records, out of their packed form.
const members = data.members.map(([key, pool, name, groups], index) => ({key, pool, name, groups, index}));
const months = data.months.map(([period, title, rows]) => ({period, title, rows}));
const latest = months.at(-1);
const byKey = new Map(members.map(member => [`${member.pool} ${member.key}`, member]));

const lineOf = ([index, rank, rating, change, games, remark]) => ({member: members[index], rank, rating, change, games, remark});
const adjustments = data.adjustments.map(([index, day, amount, reason]) => ({member: members[index], day, amount, reason}));

function adjustedIn(period, member) {
  return adjustments.filter(each => each.member === member && each.day.slice(0, 7) === period);
}

// Within a group, ranks count its own members only.
function listOf(month, group) {
  const lines = (month?.rows ?? []).map(lineOf).filter(line => !group || line.member.groups.includes(group));
  const counted = {}, ranks = {};
  for (const line of lines.filter(each => each.rank)) {
    const pool = line.member.pool;
    counted[pool] = (counted[pool] ?? 0) + 1;
    line.rank = ranks[[pool, line.rank]] ??= counted[pool];
  }
  return lines;
}

const decode = (column, row) => column.values[column.codes[row] ?? 0];

function gameAt(row) {
  const games = data.games, member = members[games.member[row]];
  const [period, day, event] = decode(games.occasion, row);
  const [score, opponentScore, result, reason, home] = decode(games.outcome, row);
  // A guest, or somebody hidden, is on no list, and so has no pool.
  const seated = seat => decode(seat, row).filter(Boolean).map(key => byKey.get(`${member.pool} ${key}`) ?? {key, name: games.names[key]});
  return {
    member, period, event, score, opponentScore, result, reason, home, when: day ?? period,
    opponents: [games.first_opponent_key, games.second_opponent_key].flatMap(seated),
    partners: seated(games.partner_key),
    rating: games.rating[row],
    change: reason || !games.tenths.length ? null : games.tenths[row] / 10,
  };
}

// The newest first.
function gamesWhere(wanted) {
  const rows = [...data.games.member.keys()].filter(wanted).reverse();
  return rows.map(gameAt).sort((one, other) => other.when.localeCompare(one.when));
}

const gamesOf = member => gamesWhere(row => data.games.member[row] === member.index);

// Each listed player has a line for a game. Any one of them will do, but the first side's is best, or else the winner's.
function gamesIn(period) {
  const games = gamesWhere(row => decode(data.games.occasion, row)[0] === period);
  const side = people => people.map(each => each.key).sort().join();
  const sides = game => {
    const both = [side([game.member, ...game.partners]), side(game.opponents)];
    return game.home > 0 ? both : game.home < 0 ? both.reverse() : both.sort();
  };
  const meeting = game => [game.when, game.event, ...sides(game)].join();
  const teller = new Map();
  for (const game of [...games].sort((one, other) => other.home - one.home || other.score - one.score)) {
    if (!teller.has(meeting(game))) teller.set(meeting(game), game.member);
  }
  return games.filter(game => teller.get(meeting(game)) === game.member);
}

function tally(games) {
  const played = games.filter(game => game.reason !== "forfeit");
  return [1, 0.5, 0].map(score => played.filter(game => game.score === score).length);
}

const monthNumber = period => 12 * period.slice(0, 4) + (period.slice(5, 7) - 1);

// Ratings from before the club moved in, the starting rating, and then each list's.
function ratingsOf(member) {
  const points = data.earlier.filter(([index]) => index === member.index).map(([, period, rating]) => ({period, rating}));
  let started = false;
  for (const month of months) {
    const row = month.rows.find(([index]) => index === member.index), line = row && lineOf(row);
    if (!line?.rating) continue;
    if (!started) {
      const adjusted = adjustedIn(month.period, member).reduce((sum, each) => sum + each.amount, 0);
      const before = monthNumber(month.period) - 1;
      const period = `${Math.floor(before / 12)}-${String(before % 12 + 1).padStart(2, "0")}`;
      points.push({period, rating: line.rating - line.change - adjusted});
      started = true;
    }
    points.push({period: month.period, rating: line.rating});
  }
  return points;
}
