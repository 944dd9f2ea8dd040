"""Two tabs use a club's screens at random, and its files must always say what the user meant."""

import csv
import os
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from lxml import html

from elobatch.app.club.row_ids import RowIds
from tests.app.client import Client
from tests.club.support import all_that_is_published, club, games

NAMES = ["Adaline Soto", "Borja Vidal", "Cyrus Tanaka", "Dinah Quist"]
NEW_NAMES = ["Edmund Marsh", "Florence Ito", "Gustav Dahl", "Halima Berg", "Ivor Jungk", "Jolanta Kroll"]
TABS, PEOPLE, PICKS = st.sampled_from([0, 1]), st.sampled_from(range(len(NAMES))), st.integers(0, 5)
DAYS = st.sampled_from(["2026-01-10", "2026-01-17", "2026-02-14"])


class Game(NamedTuple):
    day: str
    white: int
    black: int
    result: str
    pool: str


class Person(NamedTuple):
    name: str
    rating: int
    hidden: bool


GAMES = st.builds(
    lambda day, people, result, pool: Game(day, *people[:2], result, pool),
    DAYS,
    st.permutations(range(len(NAMES))),
    st.sampled_from(["1-0", "½-½", "0-1"]),
    st.sampled_from(["standard", "blitz"]),
)


@dataclass
class Meant:
    """What the user has said so far. A game goes by its event, and an adjustment by its reason."""

    people: list = field(default_factory=lambda: [Person(name, 1800, False) for name in NAMES])
    games: dict = field(default_factory=dict)
    adjustments: dict = field(default_factory=dict)
    separate_pools: bool = False


class Tab(NamedTuple):
    """A page as it was fetched, and what was meant at that time."""

    page: html.HtmlElement
    then: Meant
    subject: object = None


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines())) if Path(path).exists() else []


class Secretary(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        os.chdir(mkdtemp(dir=self.home))
        club(members="Name,Rating\n" + "".join(f"{name},1800\n" for name in NAMES))
        games("first", f"2026-01-03,{NAMES[0]},{NAMES[1]},1-0")
        self.client = Client()
        self.client.post("/club/open", folder="c")
        self.start = self.client.address.removesuffix("?")
        self.meant, self.numbers, self.new_names = Meant(), count(1), list(NEW_NAMES)
        self.earlier = []
        """Before each change: what was meant, and the ledger after it if it hid somebody."""
        self.tabs = {}
        for tab in (0, 1):
            for kind in ("games", "adjustments"):
                self.look(tab, kind)

    def teardown(self):
        os.chdir(self.home)

    def page(self, address):
        return self.client.get(address)

    def send(self, form, **typed):
        """Post a form as a browser would, with these fields typed over, and return the answer."""
        return self.client.ask(form.action, dict(form.form_values()) | typed)

    def expect(self, answer, accepted, hides=False):
        """Check that a change was accepted or refused as a conflict, and if accepted remember the past."""
        assert answer.status_code == (200 if accepted else 409), html.fromstring(answer.text).text_content()
        if accepted:
            self.earlier.append((deepcopy(self.meant), self.ledger() if hides else None))
        return accepted

    def ledger(self):
        return [
            path.exists() and path.read_bytes() for path in map(Path, ("c/ledger.sqlite", "c/hidden.txt"))
        ]

    def game_fields(self, game, event, tab):
        names = {side: tab.then.people[getattr(game, side)].name for side in ("white", "black")}
        pool = {"pool": game.pool} if tab.then.separate_pools else {}
        return {"day": game.day, "result": game.result, "event": event, **names, **pool}

    def row_of(self, text, address):
        (row,) = self.page(address).xpath("//ul[@class='list']/li[contains(., $text)]", text=text)
        return row

    def can_be_picked(self, tab, *people):
        """A name that an undo has taken back is nobody's."""
        known = {name for row in rows_of("c/members.csv") for name in self.names_in(row)}
        return all(tab.then.people[each].name in known for each in people)

    def names_in(self, row):
        return [row["Name"], *filter(None, (row.get("Aliases") or "").split(" | "))]

    @rule(tab=TABS, kind=st.sampled_from(["games", "adjustments"]))
    def look(self, tab, kind):
        address = self.start + ("adjustments" if kind == "adjustments" else "")
        self.tabs[tab, kind] = Tab(self.page(address), deepcopy(self.meant))

    @rule(tab=TABS, game=GAMES)
    def enter_a_game(self, tab, game):
        shown, event = self.tabs[tab, "games"], f"Night {next(self.numbers)}."
        if not self.can_be_picked(shown, game.white, game.black):
            return
        form, fields = shown.page.get_element_by_id("game"), self.game_fields(game, event, shown)
        answer = self.send(form, **fields)
        if answer.status_code == 409:  # It may only ask about a game that looks like this one.
            assert game[:3] in [each[:3] for each in self.meant.games.values()]
        elif self.expect(answer, True):
            self.meant.games[event] = game if shown.then.separate_pools else game._replace(pool="standard")

    @precondition(lambda self: self.meant.games)
    @rule(tab=TABS, pick=PICKS)
    def open_a_game(self, tab, pick):
        event, game = list(self.meant.games.items())[pick % len(self.meant.games)]
        link = self.row_of(event, f"{self.start}?month={game.day[:7]}").find("a").get("href")
        self.tabs[tab, "game"] = Tab(self.page(link), deepcopy(self.meant), event)

    @precondition(lambda self: any(kind == "game" for _, kind in self.tabs))
    @rule(pick=PICKS, game=st.none() | GAMES)
    def change_or_remove_the_game(self, pick, game):
        shown = self.one_of("game", pick)
        event, old = shown.subject, shown.then.games[shown.subject]
        is_as_shown = self.meant.games.get(event) == old
        if game is None:
            (form,) = shown.page.xpath("//li[contains(., $event)]/form", event=event)
            answer = self.send(form)
            if self.expect(answer, answer.status_code == 200):
                assert is_as_shown
                del self.meant.games[event]
        elif self.can_be_picked(shown, game.white, game.black):
            answer = self.send(shown.page.get_element_by_id("game"), **self.game_fields(game, event, shown))
            if self.expect(answer, answer.status_code == 200):
                assert is_as_shown
                self.meant.games[event] = game if shown.then.separate_pools else game._replace(pool=old.pool)
        else:
            return
        # A row that was saved again under a member's new name has changed, though the game has not.
        assert answer.status_code == 200 or not is_as_shown or self.new_names != NEW_NAMES

    def one_of(self, kind, pick):
        fitting = [each for (_, its_kind), each in self.tabs.items() if its_kind == kind]
        return fitting[pick % len(fitting)]

    @rule(tab=TABS, person=PEOPLE)
    def open_a_member(self, tab, person):
        page = self.page(f"{self.start}member?member={self.meant.people[person].name}")
        self.tabs[tab, "member"] = Tab(page, deepcopy(self.meant), person)

    @precondition(lambda self: any(kind == "member" for _, kind in self.tabs) and self.new_names)
    @rule(pick=PICKS, what=st.sampled_from(Person._fields))
    def change_the_member(self, pick, what):
        shown = self.one_of("member", pick)
        old = shown.then.people[shown.subject]
        value = (
            self.new_names.pop()
            if what == "name"
            else old.rating + 50
            if what == "rating"
            else not old.hidden
        )
        new = old._replace(**{what: value})
        typed = {"name": new.name, "rating": new.rating, "hidden": "1" if new.hidden else ""}
        answer = self.send(shown.page.get_element_by_id("details"), **typed)
        # The other tab's change of another field stays. Only a new name makes the whole form stale.
        now = self.meant.people[shown.subject]
        merged = now._replace(**{what: value})
        if now.name == old.name and merged == now:
            assert answer.status_code == 200
            return
        if what == "rating" and answer.status_code == 200:
            self.files_say_what_was_meant()  # It has only shown who would move.
            answer = self.send(html.fromstring(answer.text).get_element_by_id("details"))
        is_as_shown = (now.name, getattr(now, what)) == (old.name, getattr(old, what))
        if self.expect(answer, is_as_shown, merged.hidden and what != "rating"):
            self.meant.people[shown.subject] = merged

    @rule(tab=TABS, person=PEOPLE, day=DAYS, change=st.sampled_from([-20, 15]))
    def adjust(self, tab, person, day, change):
        shown, reason = self.tabs[tab, "adjustments"], f"Prize {next(self.numbers)}."
        if not self.can_be_picked(shown, person):
            return
        typed = {"member": shown.then.people[person].name, "day": day, "change": change, "reason": reason}
        answer = self.send(shown.page.get_element_by_id("adjustment"), **typed)
        if answer.status_code == 409:
            assert (person, day) in [each[:2] for each in self.meant.adjustments.values()]
        elif self.expect(answer, True):
            self.meant.adjustments[reason] = person, day, change

    @rule(tab=TABS, pick=PICKS)
    def remove_an_adjustment(self, tab, pick):
        shown = self.tabs[tab, "adjustments"]
        if reasons := list(shown.then.adjustments):
            reason = reasons[pick % len(reasons)]
            (form,) = shown.page.xpath("//li[contains(., $reason)]/form", reason=reason)
            if self.expect(self.send(form), reason in self.meant.adjustments):
                del self.meant.adjustments[reason]

    @rule()
    def switch_separate_lists(self):
        (form,) = self.page(f"{self.start}settings").xpath("//form[.//*[@id='separate_pools']]")
        self.expect(self.send(form, separate_pools="" if self.meant.separate_pools else "1"), True)
        self.meant.separate_pools = not self.meant.separate_pools

    @rule(tab=TABS)
    def look_at_undo(self, tab):
        forms = self.page(self.start).xpath("//*[@id='undo']//form")
        assert bool(forms) == self.can_undo()
        if forms:
            self.tabs[tab, "undo"] = Tab(forms[0], self.meant, self.earlier[-1])

    def can_undo(self):
        """Hiding cannot be undone once the ledger has changed again."""
        return bool(self.earlier) and self.earlier[-1][1] in (None, self.ledger())

    @precondition(lambda self: self.earlier)
    @rule(pick=PICKS, is_fresh=st.booleans())
    def undo(self, pick, is_fresh):
        if is_fresh:
            self.look_at_undo(pick % 2)
        if shown := self.tabs.get((pick % 2, "undo")):
            is_the_last = self.can_undo() and shown.subject is self.earlier[-1]
            assert self.send(shown.page).status_code == (200 if is_the_last else 409)
            if is_the_last:
                self.meant = self.earlier.pop()[0]

    @rule()
    def publish_what_is_previewed(self):
        page = self.page(f"{self.start}publish?through=2026-02&restate=1")
        assert not page.xpath("//*[@class='card error']"), page.text_content()
        rows = page.xpath("//*[@id='list']//tbody/tr")
        previewed = [tuple((cell.text or "").strip() for cell in row[:3]) for row in rows]
        for form in page.xpath("//*[@id='preview']/form[@method='post']"):
            assert self.send(form).status_code == 200
        published = [(row["rank"], row["name"], row["rating"]) for row in rows_of("c/lists/latest.csv")]
        assert sorted(previewed) == sorted(published)
        assert {name for _, name, _ in published} == {
            each.name for each in self.meant.people if not each.hidden
        }

    @precondition(lambda self: self.new_names)
    @rule(person=PEOPLE, what=st.sampled_from(["hidden", "name"]))
    def change_a_member_and_publish(self, person, what):
        """By chance alone, these three steps would too seldom follow each other."""
        self.tabs.pop((1, "member"), None)
        self.open_a_member(0, person)
        self.change_the_member(0, what)
        self.publish_what_is_previewed()

    @invariant()
    def files_say_what_was_meant(self):
        members = rows_of("c/members.csv")
        people = [Person(row["Name"], int(row["Rating"]), row.get("Hidden") == "yes") for row in members]
        assert people == self.meant.people
        who = {name: number for number, row in enumerate(members) for name in self.names_in(row)}
        entered = [
            (row["Event"], Game(row["Date"], who[row["White"]], who[row["Black"]], row["Result"], pool))
            for path in Path("c/results/entered").glob("*.csv")
            for row in rows_of(path)
            if (pool := row.get("Pool", "standard").lower()) and row["Date"].startswith(path.stem)
        ]
        assert sorted(entered) == sorted(self.meant.games.items())
        adjusted = [
            (row["Reason"], (who[row["Name"]], row["Date"], int(row["Change"])))
            for row in rows_of("c/adjustments.csv")
        ]
        assert sorted(adjusted) == sorted(self.meant.adjustments.items())

    @precondition(lambda self: any(each.hidden for each in self.meant.people))
    @invariant()
    def nobody_hidden_is_published(self):
        published = all_that_is_published()
        assert not [each for each in self.meant.people if each.hidden and each.name.lower() in published]


@pytest.mark.slow
def test_the_files_say_what_was_meant_and_the_preview_is_what_is_published(tmp_path):
    Secretary.home = tmp_path
    run_state_machine_as_test(Secretary, settings=settings(stateful_step_count=50, phases=[Phase.generate]))


def test_a_row_keeps_its_id_when_others_go_and_when_it_changes():
    ids, twin, other = RowIds(), ("day", "Ada", "Bo", "1-0"), ("day", "Cy", "Di", "1-0")
    assert ids.identify("t", {1: twin, 2: twin, 3: other}) == {1: twin, 2: twin, 3: other}
    ids.note_move(1, "t", None)
    assert ids.identify("t", {1: twin, 2: other}) == {2: twin, 3: other}
    changed = (*other[:3], "0-1")
    assert ids.identify("t", {1: changed}) == {3: changed}
    assert (ids.known[2].version, ids.latest) == ("gone", 3)
