// FIDE's rules, in whole hundredths. The tables and limits are the library's own.
const system = {
  asks: ["junior", "newcomer", "master"],
  hasK: true,
  whole: true,
  usualK(rules, player) {
    const {masterFrom, juniorBelow, master, new: highest, usual} = rules.constants.k;
    if (player.k ?? rules.k) return player.k ?? rules.k;
    if (player.master || player.rating >= masterFrom) return master;
    return (player.junior && player.rating < juniorBelow) || player.newcomer ? highest : usual;
  },
  rate(rules, player, games) {
    const {hundredths, clamp, unclampedFrom, unratedGap, cap} = rules.constants;
    const limit = unclampedFrom && player.rating >= unclampedFrom ? Infinity : clamp;
    const whyNot = ({opponents: [{rating}]}) => !rating ? ["unrated-opponent"]
      : unratedGap && Math.abs(player.rating - rating) >= unratedGap[0] && Math.max(player.rating, rating) > unratedGap[1]
        ? ["too-wide", {gap: unratedGap[0]}] : null;
    const {games: listedGames = 0, score = 0, expected = 0} = player.listed ?? {};
    const count = listedGames + games.filter(game => !whyNot(game)).length, uncapped = this.usualK(rules, player);
    const k = Math.min(uncapped, Math.floor(cap / count));
    const lines = games.map(game => {
      if (whyNot(game)) return {expected: 0, change: 0, ignored: true, note: whyNot(game)};
      const difference = player.rating - game.opponents[0].rating, gap = Math.abs(difference);
      const higher = hundredths[Math.min(gap, limit, hundredths.length - 1)];
      const expected = difference < 0 ? 100 - higher : higher;
      return {expected: expected / 100, change: k * (100 * game.score - expected) / 100, note: gap > limit && ["clamped", {gap, limit}]};
    });
    return {k, lines, earlier: k * Math.round(100 * (score - expected)) / 100, note: k < uncapped && ["capped", {k, uncapped, cap}]};
  },
};
