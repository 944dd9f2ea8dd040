"""Ranking one field: by its file's places, by its tie-breaks, or by its points alone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from elobatch.engine.options import Options
from elobatch.engine.standings.competitors import Field
from elobatch.engine.standings.order import Announced, Announcer, workable
from elobatch.engine.standings.printed import Figures, order_and_columns, warn_of_other_places
from elobatch.model import days
from elobatch.model.events.standings import PlacesFrom, Standings
from elobatch.model.events.tiebreaks import TieBreak
from elobatch.model.events.tournament import Event
from elobatch.model.problems.findings import Findings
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

    places: Sequence[int] = _after_play_offs([path[-1] for path in paths], field.play_off_places)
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


def _after_play_offs(places: list[int], stated: Mapping[int, int]) -> list[int]:
    """Return the places, with those who share one parted by any stated places that are among theirs."""
    parted = list(places)
    for shared in {places[at] for at in stated}:
        level = [at for at, place in enumerate(places) if place == shared]
        own_places = range(shared, shared + len(level))
        taken = {at: stated[at] for at in level if at in stated}
        if all(place in own_places for place in taken.values()):
            rest = min(set(own_places) - set(taken.values()), default=shared)
            for at in level:
                parted[at] = taken.get(at, rest)
    return parted


def _headings(order: Sequence[TieBreak]) -> list[str]:
    """Return the tie-breaks' codes. One that comes again, as DE may, is numbered."""
    seen: Counter[str] = Counter()
    headings = []
    for tiebreak in order:
        seen[tiebreak.code] += 1
        headings.append(tiebreak.code + (f" ({seen[tiebreak.code]})" if seen[tiebreak.code] > 1 else ""))
    return headings
