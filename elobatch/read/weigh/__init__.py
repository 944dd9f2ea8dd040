"""Building each proposed recipe, and weighing the readings: one stands, or there is a question."""

from dataclasses import dataclass, field

from elobatch.model.inputs.recipe import Area, Layout, Recipe
from elobatch.model.problems.findings import Findings
from elobatch.read import thresholds
from elobatch.read.context import ReadContext
from elobatch.read.games.event_header import EventHeader
from elobatch.read.propose import propose
from elobatch.read.propose.headings import heads_standings
from elobatch.read.propose.proposal import Trust
from elobatch.read.table import Table
from elobatch.read.weigh.reading import Reading, try_reading


@dataclass(eq=False)
class Verdict:
    """What is to be done with one table. With neither a reading nor rivals, no games were found in it."""

    block: Table
    given: Recipe
    header: EventHeader
    taken: Reading | None = None
    """It may have errors."""
    rivals: list[Reading] = field(default_factory=list)
    """The answers to a question, the likeliest first."""
    area: Area | None = None
    """What tells it from other tables on its sheet."""
    has_others: bool = False
    """Whether other tables of its file have games."""
    is_a_sequel: bool = False
    """Whether it reads as more of a list, in that one's columns."""
    title_findings: Findings = field(default_factory=Findings)
    """What is wrong with the lines above it, which matters only if it is read."""

    @property
    def may_be_games(self) -> bool:
        """True if the table gives games, or is worth a question."""
        if self.taken:
            return self.taken.games > 0
        return any(each.trust >= Trust.DOUBTFUL for each in self.rivals)

    @property
    def is_imagined(self) -> bool:
        """True if its sheet is called Predictions or the like, and no recipe names that sheet."""
        return self.block.is_on_a_sheet_for("words.imagined") and self.given.sheet is None

    @property
    def gives_games(self) -> bool:
        """True if a reading was taken that fits."""
        return self.taken is not None and self.taken.fits

    @property
    def has_games(self) -> bool:
        """True if a reading was taken that stands, with however many errors, and has games."""
        return self.taken is not None and self.taken.games > 0 and self.taken.stands

    @property
    def is_proved(self) -> bool:
        """True if a reading was taken that fits, and that nothing was assumed for."""
        return self.taken is not None and self.taken.fits and self.taken.trust >= Trust.PROVED

    @property
    def likeliest(self) -> Reading | None:
        """Return the reading that was taken, or else the first answer, or None."""
        return self.taken or next(iter(self.rivals), None)


def weigh(block: Table, given: Recipe, header: EventHeader, context: ReadContext) -> Verdict:
    """Return the one reading of a table that stands, or else those among which the user must choose."""
    if given.layout in (Layout.SKIP, Layout.PLAYERS):
        return Verdict(block, given, header)
    rivals: list[Reading] = []
    faulty: list[Reading] = []
    flawed: list[Reading] = []  # In a short table, one slip is enough to keep a reading from fitting.
    for proposals in propose(block, given, context.sport):
        readings = [try_reading(block, each, header, context) for each in proposals]
        fitting = [each for each in readings if each.fits]
        failed = [each for each in readings if not each.fits and each.trust >= Trust.ASSUMED]
        if taken := _standing(fitting, failed):
            return Verdict(block, given, header, taken)
        trusted = [each for each in fitting if each.trust >= Trust.ASSUMED]
        worthy = [each for each in fitting if each.doubt or each.proposal.trust >= Trust.ASSUMED]
        # A slip or two must not keep the likeliest reading from being offered beside the others.
        slipped = [each for each in failed if trusted and each.faults < min(thresholds.FEW, each.games)]
        rivals += [each for each in readings if each in (*slipped, *(worthy if trusted else fitting))]
        faulty += failed
        flawed += [each for each in readings if each.doubt and each.games > each.faults]
        if trusted or any(each.doubt for each in fitting):
            break
    if faulty and all(each.trust is Trust.FAR_FETCHED for each in rivals):
        return Verdict(block, given, header, max(faulty, key=lambda each: (each.games, each.trust)))
    if not given.says_how and rivals and heads_standings(block):
        rivals = [each for each in rivals if each.trust > Trust.FAR_FETCHED]
    rivals.sort(key=lambda each: each.trust is Trust.FAR_FETCHED)
    return Verdict(block, given, header, rivals=_distinct(rivals or flawed))


def _standing(fitting: list[Reading], failed: list[Reading]) -> Reading | None:
    """Return the one of some rival readings that needs no question, or None.

    The `failed` ones were trusted, and have too many errors.
    """
    headed = [each for each in failed if each.trust is Trust.SAID]
    if slipped := [each for each in headed if each.has_mere_slips]:
        return slipped[0]
    if any(each.findings.error_count for each in headed):
        return None  # No guess is taken in place of what the headings say.
    trusted = [each for each in fitting if each.trust >= Trust.ASSUMED]
    doubted = [each for each in fitting if each.doubt]
    # If all the answers to a question give the same games, there is nothing to ask.
    asked = {one.doubt for each in doubted for one in each.proposal.guesses if one.trust < Trust.ASSUMED}
    all_agree = len(doubted) > 1 and len(asked) == len(_distinct(doubted)) == 1
    candidates = trusted or (doubted if all_agree else [])
    if not candidates:
        return None
    best = max(candidates, key=lambda each: (each.trust is Trust.SAID, each.games, each.has_scores))
    demoted = (each for each in fitting if each.trust < Trust.PROVED <= each.proposal.trust)
    one_sided = [each for each in demoted if each.has_scores]
    # A guess with more errors than games casts no doubt on what the headings say.
    failed = [each for each in failed if best.trust < Trust.SAID or each.games > each.faults]
    others = (each for each in (*candidates, *one_sided, *failed) if each is not best and each.games)
    return None if any(each.contradicts(best) for each in others) else best


def _distinct(readings: list[Reading]) -> list[Reading]:
    """Return the first few readings that each give other games than those before them."""
    kept: list[Reading] = []
    for reading in readings:
        differs = (reading.contradicts(each) or each.contradicts(reading) for each in kept)
        if len(kept) < thresholds.MOST_READINGS and all(differs):
            kept.append(reading)
    return kept
