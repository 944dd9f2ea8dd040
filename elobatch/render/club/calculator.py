"""calculator.html: what a game or an event is worth, for any site to embed."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from elobatch.locales.words import Words
from elobatch.model.ratings.club import Standing
from elobatch.render.club.html import write_html
from elobatch.render.club.presentation import Rules


def write_calculator(
    path: Path, title: str, words: Words, rules: Rules, standings: Sequence[Standing] = ()
) -> None:
    """Write the rating calculator as one HTML page, with the rules and any members' ratings in it.

    It asks for K and holds no member's, which would show who is a junior.
    """

    namesakes = Counter((each.name, each.pool) for each in standings)

    def label(member: Standing) -> str:
        """Return the name, with any pool but standard, and the rating if there is a namesake."""
        pool = "" if member.pool == "standard" else words(f"pool.{member.pool}")
        rating = words.number(member.rating, 0) if namesakes[member.name, member.pool] > 1 else ""
        return " ".join([member.name, *(f"({each})" for each in (pool, rating) if each)])

    data = {
        "system": str(rules.system),
        "constants": rules.system.rules.constants(rules.day, standard=rules.standard),
        "k": rules.k,
        "homeAdvantage": rules.rule_options.home_advantage,
        "margin": rules.rule_options.margin,
        "gameByGame": rules.game_by_game,
        "members": [
            (label(each), each.rating, each.deviation, each.volatility) for each in standings if each.rating
        ],
        "words": words.section("calculator"),
    }
    write_html(path, "calculator.html", words, title=title, data=data)
