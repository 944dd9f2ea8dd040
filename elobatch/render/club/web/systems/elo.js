// Plain Elo. Where ratings move after every game, the opponents' stay as they were typed.
const system = {
  asks: [],
  rate(player, games) {
    const k = data.k ?? data.constants.k, margins = data.constants.margins;
    let rating = player.rating;
    const lines = games.map(game => {
      const expected = 1 / (1 + 10 ** ((game.rating - rating - game.home * data.homeAdvantage) / 400));
      const factor = data.margin && game.score !== 0.5 ? margins[Math.min(game.margin, margins.length - 1)] : 1;
      const change = k * factor * (game.score - expected);
      if (data.gameByGame) rating += change;
      return {expected, change};
    });
    return {k, lines};
  },
};
