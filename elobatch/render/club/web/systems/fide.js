// FIDE's rules, in whole hundredths. The tables and limits are the library's own.
const system = {
  asks: data.k ? [] : ["junior", "newcomer", "master"],
  whole: true,
  rate(player, games) {
    const {hundredths, clamp, unclampedFrom, unratedGap, cap} = data.constants;
    const limit = unclampedFrom && player.rating >= unclampedFrom ? Infinity : clamp;
    const counts = game => !unratedGap
      || Math.abs(player.rating - game.rating) < unratedGap[0] || Math.max(player.rating, game.rating) <= unratedGap[1];
    const k = Math.min(data.k ?? this.k(player), Math.floor(cap / games.filter(counts).length));
    const lines = games.map(game => {
      const difference = player.rating - game.rating;
      const higher = hundredths[Math.min(Math.abs(difference), limit, hundredths.length - 1)];
      const expected = difference < 0 ? 100 - higher : higher;
      return counts(game) ? {expected: expected / 100, change: k * (100 * game.score - expected) / 100} : {expected: 0, change: 0};
    });
    return {k, lines};
  },
  k(player) {
    const {masterFrom, juniorBelow, master, new: highest, usual} = data.constants.k;
    if (player.master || player.rating >= masterFrom) return master;
    return (player.junior && player.rating < juniorBelow) || player.newcomer ? highest : usual;
  },
};
