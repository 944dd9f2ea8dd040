// Glicko-2, with all the games as one rating period.
const system = {
  asks: [],
  hasDeviation: true,
  hasDoubles: true,
  rate(rules, player, games) {
    const {scale, tau, deviation: highest} = rules.constants;
    const phi = player.deviation / scale, sigma = player.volatility ?? rules.constants.volatility;
    const terms = games.map(game => {
      const g = 1 / Math.sqrt(1 + 3 * mean(game.opponents.map(each => (each.deviation / scale / Math.PI) ** 2)));
      const [ours, theirs] = [[player, ...game.partners], game.opponents].map(side => mean(side.map(each => each.rating)));
      const expected = 1 / (1 + Math.exp(-g * (ours - theirs) / scale));
      return {expected, information: g * g * expected * (1 - expected), surplus: g * (game.score - expected)};
    });
    const listed = this.sumsBehind(player, scale), all = [listed, ...terms];
    const v = 1 / sum(all.map(each => each.information));
    const delta = v * sum(all.map(each => each.surplus));
    const start = Math.log(sigma ** 2), spread = phi ** 2 + v, excess = delta ** 2 - spread;
    const f = y => Math.exp(y) * (excess - Math.exp(y)) / (2 * (spread + Math.exp(y)) ** 2) - (y - start) / tau ** 2;
    // Step 5 of the paper, by the Illinois method.
    let a = start, b = excess > 0 ? Math.log(excess) : start - tau;
    while (excess <= 0 && f(b) < 0) b -= tau;
    let [fa, fb] = [f(a), f(b)];
    while (Math.abs(b - a) > 1e-6 && fa !== fb) {
      const c = a + (a - b) * fa / (fb - fa), fc = f(c);
      [a, fa] = fc * fb <= 0 ? [b, fb] : [a, fa / 2];
      [b, fb] = [c, fc];
    }
    const newSigma = Math.min(Math.exp(a / 2), Math.max(sigma, rules.constants.highestVolatility));
    const variance = 1 / (1 / (phi ** 2 + newSigma ** 2) + 1 / v);
    const lines = terms.map(each => ({expected: each.expected, change: scale * variance * each.surplus}));
    return {deviation: Math.min(scale * Math.sqrt(variance), highest), lines, earlier: scale * variance * listed.surplus};
  },
  // What the games in the list add up to, from how they moved the player: steps 6 and 7 of the paper, backwards.
  sumsBehind({rating, deviation, listed}, scale) {
    if (!listed) return {information: 0, surplus: 0};
    const variance = (listed.deviation / scale) ** 2;
    const information = 1 / variance - 1 / ((deviation / scale) ** 2 + listed.volatility ** 2);
    return {information: Math.max(information, Number.EPSILON), surplus: (listed.rating - rating) / scale / variance};
  },
};
