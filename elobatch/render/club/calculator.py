"""calculator.html: what a game or an event is worth, for any site to embed."""

from collections import Counter
from pathlib import Path

from elobatch.locales.words import Words
from elobatch.model.ratings.club import Standing
from elobatch.model.ratings.codes import KReason
from elobatch.render.club.html import write_html
from elobatch.render.club.presentation import Rules
from elobatch.render.club.public import PublicClub

_RECENT_LINES = 200


def write_calculator(
    path: Path, title: str, words: Words, rules: Rules, club: PublicClub | None = None
) -> None:
    """Write the rating calculator as one HTML page, with the rules and any club's members in it."""
    write_html(path, "calculator.html", words, title=title, data=calculator_data(words, rules, club))


def calculator_data(words: Words, rules: Rules, club: PublicClub | None = None) -> dict[str, object]:
    """Return all that the calculator's script needs: rules, members and wording."""
    system, options = rules.system.rules, rules.rule_options
    stays_unrated = system.scale.official and (options.floor or rules.guests)
    return {
        "system": str(rules.system),
        "constants": system.constants(rules.day, standard=rules.standard),
        "k": rules.k,
        "floor": system.floor if options.floor else None,
        "startRating": None if stays_unrated else options.start_rating,
        "homeAdvantage": options.home_advantage,
        "margin": options.margin,
        "gameByGame": rules.game_by_game,
        "doubles": club is not None and _plays_doubles(club),
        "members": _members(club.lists[max(club.lists)], words, with_k=not rules.k) if club else [],
        "words": words.section("calculator") | words.section(f"calculator-{rules.system}"),
    }


def _plays_doubles(club: PublicClub) -> bool:
    """True if most of a club's latest games are doubles."""
    return bool(club.played["partner_key"].tail(_RECENT_LINES).notna().mean() > 0.5)


def _members(standings: list[Standing], words: Words, *, with_k: bool) -> list[dict[str, object]]:
    """Return each member's name and figures, leaving out those that they lack.

    Only a K that the club has given them is there. One from the rules would show who is a junior.
    """
    namesakes = Counter((each.name, each.pool) for each in standings)

    def label(member: Standing) -> str:
        """Return the name, with any pool but standard, and what tells them from a namesake."""
        pool = "" if member.pool == "standard" else words(f"pool.{member.pool}")
        mark = (
            (member.id or words.number(member.rating, 0)) if namesakes[member.name, member.pool] > 1 else ""
        )
        return " ".join([member.name, *(f"({each})" for each in (pool, mark) if each)])

    def facts(member: Standing) -> dict[str, object]:
        own_k = member.k_uncapped if with_k and member.k_reason == KReason.PLAYERS.label else None
        figures = {"rating": member.rating, "deviation": member.deviation, "volatility": member.volatility}
        return {"name": label(member)} | {
            name: each for name, each in (figures | {"k": own_k}).items() if each
        }

    return list(map(facts, standings))
