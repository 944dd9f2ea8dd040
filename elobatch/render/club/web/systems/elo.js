// Plain Elo. A side's rating is its players' average.
const system = {
  asks: [],
  hasK: true,
  hasDoubles: true,
  usualK: (rules, person) => person.k ?? rules.k ?? rules.constants.k,
  rate(rules, player, games) {
    const margins = rules.constants.margins;
    // Where ratings move after every game, so do those of members who are named again.
    const moved = new Map(), ratingOf = people => mean(people.map(each => each.rating + (moved.get(each.identity) ?? 0)));
    const lines = games.map(game => {
      const ours = [player, ...game.partners];
      const edge = ratingOf(ours) - ratingOf(game.opponents) + game.home * rules.homeAdvantage;
      const expected = 1 / (1 + 10 ** (-edge / 400));
      const factor = rules.margin && game.score !== 0.5 ? margins[Math.min(game.margin, margins.length - 1)] : 1;
      const changeOf = person => this.usualK(rules, person) * factor * (game.score - expected);
      for (const person of rules.gameByGame ? [...ours, ...game.opponents] : []) {
        moved.set(person.identity, (moved.get(person.identity) ?? 0) + changeOf(person) * (ours.includes(person) ? 1 : -1));
      }
      return {expected, change: changeOf(player)};
    });
    return {k: this.usualK(rules, player), lines};
  },
};
