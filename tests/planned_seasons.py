"""A sample athlete who follows a built plan, day by day, through whatever life brings."""

import re
from dataclasses import dataclass, field
from datetime import date

from stridewatch.domain.core.days import DAY, WEEK
from stridewatch.domain.workout.title import climb_in
from tests.world import MONDAY, at

PACE_S_PER_KM = 340


def day_of(event):
    return date.fromisoformat(event["start_date_local"][:10])


@dataclass
class Season:
    world: object
    cli: object
    race_day: date
    options: list = field(default_factory=list)  # the day, the note and the proposal of each one that was accepted

    @classmethod
    def begun(cls, world, cli, path, race="marathon", weeks=16, km=48, *options):
        for back in range(1, 7) if km else ():
            for day, share in ((1, 0.2), (2, 0.15), (3, 0.2), (5, 0.11), (6, 0.34)):
                length = km * share * (0.8 if back == 3 else 1)
                world.account.upload(at(MONDAY - back * WEEK + day * DAY), length, moving_time=length * PACE_S_PER_KM)
        world.sync()
        race_day = MONDAY + weeks * WEEK - DAY
        built = cli.now("plan", "build", "--race", race, "--race-date", race_day, "--out", path, *options)
        assert built.code == 0, built.err
        pushed = cli.now("plan", "push", path, "--race-date", race_day, "--json").json
        assert cli.now("proposals", "approve", pushed["id"]).code == 0
        return cls(world, cli, race_day)

    @property
    def today(self):
        return self.world.now.date()

    def workouts(self, first=date.min, last=date.max):
        events = [event for event in self.world.account.events.values() if event["category"] == "WORKOUT"]
        return sorted((event for event in events if first <= day_of(event) <= last), key=day_of)

    def mark(self, category, first, days, **fields):
        span = {"start_date_local": f"{first}T00:00:00", "end_date_local": f"{first + days * DAY}T00:00:00"}
        return self.world.account.add_event({"category": category, "name": category.title(), **span, **fields})

    def accept_what_is_offered(self):
        document = self.world.sync()
        for note in self.world.notes():
            if offered := re.search(r"reply: apply (\w{6})", note["description"]):
                approved = self.cli.now("proposals", "approve", offered[1], "--json")
                assert approved.code == 0, approved.err
                self.options.append((self.today, dict(note), approved.json))
                return self.accept_what_is_offered()
        return document

    def live(self, days, runs=True):
        for _ in range(days):
            self.accept_what_is_offered()
            for event in self.workouts(self.today, self.today) if runs else ():
                km = event["distance"] / 1000 if event["distance"] else event["moving_time"] / PACE_S_PER_KM
                climb = climb_in(event["name"])
                hills = {"total_elevation_gain": climb.metres} if climb else {}
                self.world.account.upload(at(self.today, "17:00"), km, moving_time=km * PACE_S_PER_KM, **hills)
            self.world.wait(days=1)
