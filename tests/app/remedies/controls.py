"""Where each remedy's control is on a problem's card."""

SETTINGS = """
    date date_order encoding host period pool ratings_from rounds sheet tiebreak_rules tiebreaks
"""
# For each remedy, the address of its form or link, and any field that the form must have.
ON_A_DESK = {
    **{name: ("/mend/settings", name) for name in SETTINGS.split()},
    **{kind: (f"/files/add/{kind}",) for kind in ("players", "fide_list")},
    **{part: (f"/report#{part}",) for part in ("event_details", "player_details")},
    "add_results": ("/files/add/files",),
    "date_tables": ("/mend/table-day",),
    "forget_answer": ("/mend#said",),
    "insert_row": ("/mend/insert-row",),
    "only_standings": ("/mend/settings", "tiebreaks"),
    "other_club": ("/club",),
    "other_file": ("/files/replace",),
    "rematch": ("/mend/recipe", "rematch"),
    "remove_file": ("/files/remove",),
    "reports": ("/mend/recipe", "reports"),
    "same_person": ("/mend/same-person",),
    "system": ("/mend/plain-elo",),
    "template": ("/template",),
}
IN_A_CLUB = {
    **{name: ("/settings", name) for name in ("date_order", "encoding", "system")},
    **dict.fromkeys(("add_results", "other_file"), ("/files",)),
    **{name: (f"/{name}",) for name in ("members", "adjustments", "settings", "template")},
    "date_tables": ("/file/sheet",),
    "file_pool": ("/file/pool",),
    "forget_answer": ("/settings#said",),
    "month": ("/file/month",),
    "other_club": ("/club",),
    "rematch": ("/file/recipe", "rematch"),
    "remove_file": ("/file/set-aside",),
    "reports": ("/file/recipe", "reports"),
    "restate": ("restate=1",),
    "same_person": ("/alias",),
    "through": ("through=",),
    "withdraw": ("#withdraw",),
}
AT_THE_PLACE = ("correct", "column")
"""Their control is the link to the problem's place, where the table is on screen."""


def control_for(remedy, card, *, in_a_club):
    """Return the link or form on a card that applies a remedy, or None."""
    if remedy in AT_THE_PLACE:
        return next(iter(card.xpath(".//a[@class='where']")), None)
    if remedy in ("date", "host") and "event_details" in card.get("data-remedies").split():
        remedy = "event_details"  # Both are among those details, so the card has no second field for them.
    address, *field = (IN_A_CLUB if in_a_club else ON_A_DESK).get(remedy, ["nowhere"])
    for each in card.iter("a", "form"):
        target = each.get("href") or each.get("action")
        is_in_the_query = "=" in address and address in target
        fits = is_in_the_query or target.partition("?")[0].endswith(address) or target.endswith(address)
        if fits and (not field or (each.tag == "form" and field[0] in each.fields)):
            return each
    return None
