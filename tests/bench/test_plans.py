from random import Random

from stridewatch.domain.plan.reading import Hints
from stridewatch.domain.plan.repair.search import repair
from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.plan.written import Runner, as_plan
from stridewatch.providers.files.plans.read import read_plan
from tests.bench.timing import median_s, report


def rough_year():
    chance, rows = Random(1), ["week,day,type,km"]
    for week in range(1, 52):
        km = (5 + week / 8) * chance.uniform(0.8, 1.35)
        kinds = {"Mon": "easy", "Tue": "tempo", "Wed": chance.choice(["easy", "hills"]), "Thu": "easy", "Sat": "easy"}
        rows += [f"{week},{day},{kind},{km:.1f}" for day, kind in kinds.items()]
        rows.append(f"{week},Sun,long,{km * chance.uniform(1.8, 3):.1f}")
    return "\n".join([*rows, "52,Sun,race,42.2"]).encode()


CONTENT, RUNNER = rough_year(), Runner(race_m=42_200, current_m=30_000)


def test_checking_a_year():
    written = read_plan(CONTENT, Hints()).plan
    assert len(check(as_plan(written, RUNNER))) > 30
    report("Check a 52-week plan", 1000 * median_s(lambda: check(as_plan(written, RUNNER))), "ms")
    print(f"; reading its CSV takes {1000 * median_s(lambda: read_plan(CONTENT, Hints())):.0f} ms", end="")


def test_fixing_a_year():
    written = read_plan(CONTENT, Hints()).plan
    report("Fix it", 1000 * median_s(lambda: repair(as_plan(written, RUNNER))), "ms")
