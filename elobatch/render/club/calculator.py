"""calculator.html: what a game or an event is worth, for any site to embed."""

from collections import Counter
from pathlib import Path

from elobatch.locales.words import Words
from elobatch.model.ratings.club import Standing
from elobatch.model.ratings.codes import KReason
from elobatch.render.club.html import write_html
from elobatch.render.club.namesakes import with_mark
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
    return _rules_data(rules) | {
        "doubles": club is not None and _plays_doubles(club),
        "members": _members(club, words, rules, in_its_month=False) if club else [],
        "listMonth": club and words.month(max(club.lists)),
        "sameMonth": club and rules.of_latest_month and _same_month(club, words, rules.of_latest_month),
        "words": words.section("calculator") | words.section(f"calculator-{rules.system}"),
    }


def _rules_data(rules: Rules) -> dict[str, object]:
    """Return the rules by the names that the script has for them."""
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
    }


def _same_month(club: PublicClub, words: Words, rules: Rules) -> dict[str, object] | None:
    """Return the rules and members for further games in the latest list's month.

    Returns None if that month was over when it was published, or if the ledger lacks its opening figures.
    """
    period = max(club.lists)
    if club.updated[:7] > period or any(
        each.deviation and not each.opening_deviation for each in club.lists[period]
    ):
        return None
    return _rules_data(rules) | {"period": period, "members": _members(club, words, rules, in_its_month=True)}


def _plays_doubles(club: PublicClub) -> bool:
    """True if most of a club's latest games are doubles."""
    return bool(club.played["partner_key"].tail(_RECENT_LINES).notna().mean() > 0.5)


def _members(club: PublicClub, words: Words, rules: Rules, *, in_its_month: bool) -> list[dict[str, object]]:
    """Return each member's name, and their figures for a game after the latest list, or `in_its_month`.

    A K from the rules is there only if the list shows K too, as it could otherwise tell who is a junior.
    """
    period = max(club.lists)
    standings = club.lists[period]
    shows_k = not rules.k and not club.k_shows_age(*club.lists)
    by_the_rules = _k_by_the_rules(club) if shows_k else {}
    games = club.played[club.played["period"] == period]
    played_on = games.groupby(["player_key", "pool"], observed=True)["rating"].first().dropna().to_dict()

    def own_k(member: Standing) -> float | None:
        is_given = not rules.k and member.k_reason == KReason.PLAYERS.label
        is_settled = shows_k and in_its_month and member.games
        return member.k_uncapped if is_given or is_settled else by_the_rules.get((member.key, member.pool))

    def figures(member: Standing) -> dict[str, object]:
        listed = {"rating": member.rating, "deviation": member.deviation, "volatility": member.volatility}
        if not in_its_month or rules.game_by_game:
            return dict(listed)
        tally = {name: getattr(member, name) for name in ("games", "score", "expected")}
        return {
            "rating": played_on.get((member.key, member.pool)) if member.games else member.rating,
            "deviation": member.opening_deviation,
            "volatility": member.opening_volatility,
            "listed": member.games and listed | tally,
        }

    return [
        {name: each for name, each in ({"name": label, "k": own_k(member)} | figures(member)).items() if each}
        for member, label in zip(standings, _labels(club, standings, words), strict=True)
    ]


def _labels(club: PublicClub, standings: list[Standing], words: Words) -> list[str]:
    """Return the names as the page has them, with any pool but standard, and the rating if two are alike."""
    labels = [
        with_mark(club.name_of(each.key), "" if each.pool == "standard" else words(f"pool.{each.pool}"))
        for each in standings
    ]
    bearers = Counter(labels)
    return [
        with_mark(label, words.number(each.rating, 0) if bearers[label] > 1 else "")
        for label, each in zip(labels, standings, strict=True)
    ]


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
