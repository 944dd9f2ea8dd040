"""Ranking one field: by its file's places, by its tie-breaks, or by its points alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from elobatch.engine.options import Options
from elobatch.engine.standings.competitors import Field
from elobatch.engine.standings.order import Announced, Announcer, workable
from elobatch.engine.standings.printed import (
    Figures,
    order_and_columns,
    warn_of_other_places,
    warn_of_places_set_aside,
)
from elobatch.model import days
from elobatch.model.events.standings import PlacesFrom, Standings
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.model.events.tournament import Event
from elobatch.model.problems.findings import Findings, Phrase
from elobatch.systems.tiebreaks import edition_on, rank


def standings_of(
    field: Field, announced: Announced, event: Event, options: Options, findings: Findings
) -> Standings:
    """Rank a field. The file's places are official, unless the option names an order."""
    edition = options.tiebreak_rules or edition_on(event.start or days.today())
    order, columns = order_and_columns(announced, field)
    order = [each._replace(edition=options.tiebreak_rules or each.edition or edition) for each in order]
    tiebreaks, notes = workable(order, announced, field, event, findings)
    if field.official_places and announced.by is not Announcer.OPTION:
        places_from = PlacesFrom.FILE
    elif order:
        places_from = PlacesFrom.TIEBREAKS
    else:
        places_from, tiebreaks = PlacesFrom.POINTS, [each._replace(edition=edition) for each in field.usual]
    for note in field.notes if places_from is not PlacesFrom.FILE else ():
        findings.warning("bye-unscored", event.origin.place(), note=note)
    ranked = rank(field.contest, field.points, tiebreaks)
    paths = [tuple(each.path if order else each.path[:1]) for each in ranked]

    places: Sequence[int] = _after_play_offs(paths, field.play_off_places)
    if overruled := [
        field.rows[at].name for at, place in field.play_off_places.items() if place != places[at]
    ]:
        findings.warning("places-differ.typed", event.origin.place(), names=overruled)
    decided = [field.rows[at].name for at, place in field.play_off_places.items() if place == places[at]]
    notes += [Phrase("standings.play-off", {"names": decided})] if decided else []
    figures: dict[str, Figures] = {
        heading: [each.workings[step].value for each in ranked]
        for step, heading in enumerate(_headings(tiebreaks))
    }
    if places_from is PlacesFrom.FILE:
        places = field.official_places
        printed = {heading: each for heading, each in field.printed.items() if list(each) != field.points}
        figures = dict(zip(_headings(order), columns, strict=True)) if columns else printed or figures
        if tiebreaks:
            warn_of_other_places(field, tiebreaks, ranked, columns, announced.place, findings)
    else:
        warn_of_places_set_aside(field, places, announced.place, findings)
    rows = [
        row._replace(
            place=places[at],
            figures=[each[at] for each in figures.values()],
            workings=ranked[at].workings,
            path=paths[at],
            record=field.contest.records[at],
        )
        for at, row in enumerate(field.rows)
    ]
    # Of those who share a place, the higher rated stands first, unless the file has them in an order.
    ratings = field.contest.ratings if places_from is not PlacesFrom.FILE else ()
    rows.sort(key=lambda row: (row.place, -(ratings[row.competitor] or 0) if ratings else 0))
    return Standings(
        rows,
        places_from,
        edition,
        order,
        tiebreaks,
        list(figures),
        [*notes, *field.notes],
        field.is_of_teams,
        "rounds" not in field.lacks,
        field.contest.is_prearranged,
    )


def _after_play_offs(paths: Sequence[tuple[int, ...]], stated: Mapping[int, int]) -> list[int]:
    """Return the places. A stated one holds if it is among those of the players who are level on points."""
    places = [path[-1] for path in paths]
    for first in {paths[at][0] for at in stated}:
        level = [at for at, path in enumerate(paths) if path[0] == first]
        own_places = range(first, first + len(level))
        taken = {at: stated[at] for at in level if stated.get(at) in own_places}
        # Two who are given one place use up the next one too.
        used = {place + step for place, count in Counter(taken.values()).items() for step in range(count)}
        free = [place for place in own_places if place not in used]
        others = sorted(paths[at] for at in level if at not in taken)
        for at in level:
            places[at] = taken.get(at) or free[others.index(paths[at])]
    return places


def _headings(order: Sequence[TieBreak]) -> list[str]:
    """Return the tie-breaks' codes. One that comes again, as DE may, is numbered."""
    seen: Counter[str] = Counter()
    headings = []
    for tiebreak in order:
        seen[tiebreak.code] += 1
        headings.append(tiebreak.code + (f" ({seen[tiebreak.code]})" if seen[tiebreak.code] > 1 else ""))
    return headings
