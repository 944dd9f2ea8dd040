"""calculator.html: what a game or an event is worth, for any site to embed."""

from collections import Counter
from pathlib import Path

from elobatch.locales.words import Words
from elobatch.model.ratings.club import Standing
from elobatch.model.ratings.codes import KReason
from elobatch.render.club.html import write_html
from elobatch.render.club.presentation import Rules
from elobatch.render.club.public import PublicClub
from elobatch.systems.interface import ESTABLISHED_GAMES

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
        "members": _members(club, words, with_k=not rules.k) if club else [],
        "words": words.section("calculator") | words.section(f"calculator-{rules.system}"),
    }


def _plays_doubles(club: PublicClub) -> bool:
    """True if most of a club's latest games are doubles."""
    return bool(club.played["partner_key"].tail(_RECENT_LINES).notna().mean() > 0.5)


def _members(club: PublicClub, words: Words, *, with_k: bool) -> list[dict[str, object]]:
    """Return each member's name and figures, leaving out those that they lack.

    A K from the rules is there only if the list shows K too, as it could otherwise tell who is a junior.
    """
    standings = club.lists[max(club.lists)]
    by_the_rules = _k_by_the_rules(club) if with_k and not club.k_shows_age(*club.lists) else {}
    namesakes = Counter((each.name, each.pool) for each in standings)

    def label(member: Standing) -> str:
        """Return the name, with any pool but standard, and what tells them from a namesake."""
        pool = "" if member.pool == "standard" else words(f"pool.{member.pool}")
        mark = (
            (member.id or words.number(member.rating, 0)) if namesakes[member.name, member.pool] > 1 else ""
        )
        return " ".join([member.name, *(f"({each})" for each in (pool, mark) if each)])

    def facts(member: Standing) -> dict[str, object]:
        is_given = with_k and member.k_reason == KReason.PLAYERS.label
        own_k = member.k_uncapped if is_given else by_the_rules.get((member.key, member.pool))
        figures = {"rating": member.rating, "deviation": member.deviation, "volatility": member.volatility}
        return {"name": label(member)} | {
            name: each for name, each in (figures | {"k": own_k}).items() if each
        }

    return list(map(facts, standings))


def _k_by_the_rules(club: PublicClub) -> dict[tuple[str, str], float | None]:
    """Return, by key and pool, the K of those who are still new, and of those who have reached 2400."""
    played = club.history[club.history["games"] > 0]
    so_far = played.groupby(["key", "pool"])["games"].transform("sum")
    last = played.assign(so_far=so_far).drop_duplicates(["key", "pool"], keep="last")
    is_new = (last["k_reason"] == KReason.NEWCOMER.label) & (last["so_far"] < ESTABLISHED_GAMES)
    known = last[is_new | (last["k_reason"] == KReason.REACHED_2400.label)]
    wanted = set(zip(known["period"], known["key"], known["pool"], strict=True))
    lines = ((period, each) for period in set(known["period"]) for each in club.lists[period])
    return {
        (each.key, each.pool): each.k_uncapped
        for period, each in lines
        if (period, each.key, each.pool) in wanted
    }
