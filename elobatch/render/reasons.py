"""The rules' reasons in words, for the workbook, the terminal and a club's history alike."""

from collections.abc import Iterator

from elobatch.locales.words import Words
from elobatch.model.ratings.codes import KReason, Reason, Status
from elobatch.model.ratings.lines import PROVISIONAL_DEVIATION, STAKES, GameLine, PlayerLine, is_provisional


def remark(player: PlayerLine, words: Words) -> str:
    """Return the short remark beside a player's result, such as a first rating or a capped K."""
    outcome = _status_remark(player, words)
    dropped = player.rating is None and player.first_dropped_games and not player.still_playing
    return f"{words('remark.dropped')}; {outcome}" if dropped else outcome


def _status_remark(player: PlayerLine, words: Words) -> str:
    """Return short remarks on a player's rating status and K, without the one on dropped games."""
    remarks = []
    if player.status == Status.FIRST_RATING.label or (player.rating is None and player.new_rating):
        remarks.append(words("remark.first-rating"))
    elif player.status == Status.BELOW_FLOOR.label:
        remarks.append(words("remark.below-floor", floor=player.floor))
    elif player.status == Status.UNRATED.label and player.still_playing and player.first_dropped_games:
        needed = max((player.first_games_needed or 0) - player.first_dropped_games, 1)
        remarks.append(words("remark.point-needed", count=needed))
    elif player.status == Status.UNRATED.label and player.first_games_needed:
        remarks.append(words("remark.games-needed", count=player.first_games_needed))
    elif player.status == Status.UNRATED.label:
        remarks.append(words("remark.first-too-low", rating=player.first_rating, floor=player.floor))
    elif not player.games:
        return words("remark.no-games")
    if player.k != player.k_uncapped:
        remarks.append(words("remark.capped", k=player.k, uncapped=player.k_uncapped, games=player.games))
    if _has_jumped(player):
        remarks.append(words("remark.rebased"))
    if is_provisional(player.deviation):
        remarks.append(words("remark.provisional"))
    if player.k_reason == KReason.STANDARD_RATING.label:
        remarks.append(words("remark.standard-rating"))
    return "; ".join(remarks)


def _has_jumped(player: PlayerLine) -> bool:
    """True if a month did not begin where the one before it ended."""
    if player.rating is None or player.new_rating is None:
        return False
    return (
        player.rating_left not in (None, player.rating)
        or abs(player.rating + (player.change or 0) - player.new_rating) > 0.5
    )


def rating_explanation(player: PlayerLine, words: Words) -> list[str]:
    """Return sentences that explain, step by step, how a player's games led to the new rating."""
    if player.months > 1:
        steps = _steps_over_months(player, words)
    elif player.rating is None:
        steps = _first_rating_steps(player, words)
    else:
        steps = _rating_change_steps(player, words)
    if player.performance is None:
        return list(steps)
    return [*steps, words("explain.performance", performance=player.performance)]


def _steps_over_months(player: PlayerLine, words: Words) -> Iterator[str]:
    """Yield sentences on what several months come to. Each month has its own explanation."""
    number = words.number
    yield words("explain.months", months=player.months, score=number(player.score), games=player.games)
    if player.change is not None:
        yield words("explain.months.change", change=number(player.change, signed=True))
    if player.new_rating is not None:
        yield words("explain.months.new", new=number(player.new_rating))


def _first_rating_steps(player: PlayerLine, words: Words) -> Iterator[str]:
    """Yield sentences on how an unrated player's first rating was worked out, or why there is none."""
    if player.first_dropped_games and not player.still_playing:
        yield words("explain.dropped", count=player.first_dropped_games)
    if player.first_games:
        figures = {"average": player.first_average, "dp": words.number(player.first_dp, signed=True)}
        key = "explain.first" if player.first_added_draws else "explain.first.earlier"
        yield words(key, count=player.first_games, rating=player.first_rating, **figures)
    if player.new_rating:
        yield words("explain.first-published", rating=player.new_rating)
    else:
        outcome = _status_remark(player, words)
        yield f"{outcome[:1].upper()}{outcome[1:]}."


def _rating_change_steps(player: PlayerLine, words: Words) -> Iterator[str]:
    """Yield sentences on a rated player's K, score against expectation, change and new rating."""
    number = words.number
    if player.rating_left not in (None, player.rating):
        yield words("explain.rebased", rating=number(player.rating), left=number(player.rating_left))
    if player.k is not None:
        yield words(f"k.{player.k_reason}", k=number(player.k_uncapped))
    if player.k != player.k_uncapped:
        yield words("explain.capped", k=player.k, uncapped=player.k_uncapped, games=player.games)
    exact, change = number(player.change_exact, 2, signed=True), number(player.change, signed=True)
    score, expected = number(player.score), number(player.expected, 2)
    yield words(
        "explain.total", count=player.games, score=score, expected=expected, exact=exact, change=change
    )
    key = "explain.below-floor" if player.new_rating is None else "explain.new-rating"
    yield words(
        key, rating=number(player.rating), change=change, new=number(player.new_rating), floor=player.floor
    )
    if player.deviation is not None:
        key = "explain.provisional" if is_provisional(player.deviation) else "explain.deviation"
        yield words(key, deviation=number(player.deviation, 0), most=PROVISIONAL_DEVIATION)
    if player.change_if_k40 is not None:
        yield words("explain.if-k40", change=number(player.change_if_k40, signed=True))


def game_remark(game: GameLine, words: Words) -> str:
    """Return a remark on what is at stake in a game, why it does not count, or its capped rating gap."""
    if game.if_win is not None:
        stakes = {name: words.number(getattr(game, name), signed=True) for name in STAKES}
        return words("reason.at-stake", **stakes)
    if game.reason:
        return words(f"reason.{game.reason}")
    return words("reason.clamped") if game.used_difference not in (None, game.difference) else ""


def game_note(game: GameLine, words: Words, *, for_any_k: bool = False) -> str:
    """Return a cell's note that works out one game's rating change, or says why it has none.

    With `for_any_k`, it has no figure that rests on K.
    """
    number = words.number
    rating = words("unrated") if game.opponent_rating is None else number(game.opponent_rating)
    against = words("note.against", name=game.player, opponent=game.opponent, rating=rating)
    lines = [against if game.opponent else game.player]
    if game.partner:
        lines.append(words("note.partner", partner=game.partner))
    if game.if_win is not None and not for_any_k:
        return "\n".join([*lines, game_remark(game, words)])
    if game.reason == Reason.UNRATED_PLAYER.label:
        return "\n".join([*lines, words("note.towards-first")])
    if game.reason:
        return "\n".join([*lines, words("note.not-counted", reason=words(f"reason.{game.reason}"))])
    difference, used = number(game.difference, signed=True), number(game.used_difference, signed=True)
    key = "note.difference" if used in ("", difference) else "note.clamped"
    lines.append(words(key, difference=difference, used=used))
    figures = {"k": number(game.k), "score": number(game.score), "expected": number(game.expected, 2)}
    if for_any_k:
        surplus = number((game.score or 0) - (game.expected or 0), 2, signed=True)
        return "\n".join([*lines, words("formulas.note", surplus=surplus, **figures)])
    lines.append(
        words(
            "note.change" if game.k else "note.change.without-k",
            change=number(game.change_exact, 2, signed=True),
            **figures,
        )
    )
    return "\n".join(lines)
