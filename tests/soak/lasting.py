"""A season under faults that last. Such a world rightly parts from a faultless one, so it is held to rules instead."""

from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.proposals.proposal import ProposalState
from stridewatch.worker.usecases.syncing import sync
from tests.phone import Phone
from tests.soak import life
from tests.soak.all_clear import check_any_all_clear
from tests.soak.season import sign_in_again_if_a_token_was_lost
from tests.soak.spells import SPELLS
from tests.soak.writers import WRITERS
from tests.world import MONDAY, World

WRITES_BY_OTHER_WAYS = 0.2  # of the steps
MOST_CYCLES_TO_SETTLE = 8
_SEAL = "line. (stridewatch "


def live_through_lasting_faults(seed, weeks=life.WEEKS, spells=SPELLS):
    """Returns the number of cycles."""
    chance, story = Random(seed), []
    with TemporaryDirectory() as folder, World(Path(folder, "first")) as world, Phone() as phone:
        world.configure(notify={"urls": phone.address})
        life.begin(world, Random(seed))
        season = Season(world, phone)
        try:
            season.settle()
            while world.now.date() < MONDAY + weeks * WEEK:
                [spell] = chance.choices(list(spells), list(spells.values()))
                story.append(f"{world.now:%a %d %b %H:%M} {spell.__name__}")
                with spell(season, chance) as before_a_cycle:
                    for _ in range(chance.randint(2, 7)):
                        _live_a_step(season, chance, before_a_cycle, story)
                season.settle()
                season.check_that_nothing_is_left()
        except Exception as error:
            error.add_note("\n".join([f"Lasting season {seed}:", *story[-12:]]))
            raise
    return season.cycles


def _live_a_step(season, chance, before_a_cycle, story):
    world = season.world
    deeds = [life.let_time_pass, *chance.choices(list(life.DEEDS), list(life.DEEDS.values()), k=chance.randint(0, 3))]
    for deed in deeds:
        deed(world, chance)
    story.append(f"  {world.now:%a %d %b %H:%M} {' '.join(deed.__name__ for deed in deeds[1:])}")
    for number in range(chance.randint(1, 4)):
        before_a_cycle()
        season.cycle()
        if number == 0:
            check_any_all_clear(world)
        world.wait(minutes=15)
    if chance.random() < WRITES_BY_OTHER_WAYS:
        [writer] = chance.choices(list(WRITERS), list(WRITERS.values()))
        story.append(f"  {writer.__name__}")
        with season.nothing_harmed():
            writer(world, chance)


class Season:
    def __init__(self, world, phone):
        self.world, self.phone = world, phone
        self.installs = [world]
        self.cycles = 0
        self.pushed = Counter()
        self.alters_writes = False
        self._edited = {}

    def cycle(self, install=None, has_a_right_clock=True):
        install = install or self.world
        self.cycles += 1
        install.sandbox.requests.clear()
        with self.nothing_harmed():
            outcome = sync(install.runtime, None, now=install.now)
        self._check_the_pushes(has_a_right_clock)
        return outcome

    def settle(self):
        """Within a few cycles all is read, and nothing more is written."""
        world = self.world
        world.wait(hours=2)  # any wait that a provider asked for
        sign_in_again_if_a_token_was_lost(world)
        for number in range(MOST_CYCLES_TO_SETTLE):
            outcome = self.cycle()
            if number == 0:
                check_any_all_clear(world)
            world.wait(minutes=11)
            if outcome.status == "ok" and not outcome.writes:
                return
        raise AssertionError(
            f"it never came to rest: {outcome.problems} {[(one.kind, one.key) for one in outcome.writes]}"
        )

    def check_that_nothing_is_left(self):
        world, store = self.world, self.world.store
        today = store.checkpoint().today
        assert not store.notes.journal(only_unfinished=True), "a write was left open"
        assert not [one for one in store.proposals.open() if one.is_unfinished], "a proposal was left half done"
        assert not [memo for memo in store.memos.memory().memos if memo.day > today + DAY], "a memo is dated ahead"
        ours = [note for note in world.notes() if "(mine)" not in note["name"] and not _reply_in(note)]
        copies = Counter(note["external_id"] for note in ours if _SEAL in note["description"])
        assert max(copies.values(), default=1) == 1, f"a note stands twice: {copies.most_common(1)}"
        ahead = [note["external_id"] for note in ours if note["start_date_local"][:10] > str(today + DAY)]
        assert not [key for key in ahead if ":week:" in key or ":health:" in key], (
            f"a wrong clock's note stays: {ahead}"
        )

    def note_their_edit(self, event):
        self._edited[event["id"]] = event["name"]

    @contextmanager
    def nothing_harmed(self):
        """A workout changes only through a proposal that was approved, and no word of the athlete's is lost."""
        events = self.world.account.events
        before, self._edited = {number: dict(event) for number, event in events.items()}, {}
        yield
        for number, name in self._edited.items():
            assert events.get(number, {}).get("name") == name, f"their edit was overwritten: {name}"
        for number, event in before.items():
            now = events.get(number)
            if now == event or number in self._edited:
                continue
            if not (event["external_id"] or "").startswith("stridewatch:"):
                assert str(number) in self._approved(), f"their entry was touched: {event}"
                continue
            assert "(mine)" not in event["name"], f"a note that they had edited was touched: {event}"
            is_kept = not _reply_in(event) or (now and now["description"].endswith(_reply_in(event)))
            assert is_kept or self.alters_writes, f"their reply was lost: {event}"

    def _approved(self):
        proposals = [proposal for install in self.installs for proposal in install.store.proposals.all()]
        approved = [one for one in proposals if any(moment.state is ProposalState.AUTHORIZED for moment in one.history)]
        return {change.event_id for proposal in approved for change in proposal.changes}

    def _check_the_pushes(self, has_a_right_clock):
        """The week note is the one whose every push is known to be the same news."""
        pushes, self.phone.received = self.phone.received, []
        assert not [push for push in pushes if "knee" in str(push)], "a push names a symptom"
        if has_a_right_clock:
            week = self.world.store.checkpoint().today.isocalendar()[:2]
            self.pushed[week] += sum("week note" in push["message"] for push in pushes)
            assert self.pushed[week] <= 1, "a week note was pushed twice"


def _reply_in(note):
    return note["description"].partition(_SEAL)[2][7:]
