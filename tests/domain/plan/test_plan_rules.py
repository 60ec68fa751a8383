import pytest

from stridewatch.domain.plan.rules.catalogue import check
from stridewatch.domain.training.athlete import Level
from tests.domain.plan.plans import plan_of


def breaches(*weeks, **runner):
    return {(breach.code, breach.severity, breach.key[1]) for breach in check(plan_of(*weeks, **runner))}


STEADY = "- 10 - 10 - 10 10"


@pytest.mark.parametrize(
    ("weeks", "options", "expected"),
    [
        ([STEADY, "- 11.2 - 11.2 - 11.2 11.2"], {}, set()),
        ([STEADY, "- 11.3 - 11.2 - 11.2 11.2"], {}, {("volume_jump", "warn", 2)}),
        ([STEADY, "3 12 3 12 - 12 11"], {}, {("volume_jump", "high", 2)}),
        ([STEADY, "- 5 - 5 - 5 5", STEADY], {}, set()),
        (["- 8 - 8 - - l24"], {}, {("long_run_share", "warn", 1)}),
        ([STEADY, "- 9 - 9 - 8 14"], {}, {("long_run_jump", "warn", 2)}),
        (["h10 - h10 - h10 - 10"], {}, {("too_many_hard_days", "warn", 1)}),
        (["- 10 - 10 - 10 l10", "h10 - 10 - 10 - 10"], {}, {("back_to_back", "warn", 2)}),
        (["5 5 5 5 5 5 5"], {}, {("no_rest_day", "warn", 1)}),
        (["5 5 5 5 5 5 5"], {"level": Level.ADVANCED}, set()),
        ([STEADY] * 5, {}, {("no_cutback", "warn", 5)}),
        ([STEADY], {"current_m": 0}, {("start_too_high", "high", 1)}),
        ([STEADY, "- 5 - - - - r21.1"], {"race_m": 21_100}, {("long_run_too_short", "high", None)}),
        (
            ["- 9 - 9 - 9 16", "- 9 - 9 - 10 16", "- 5 - - - - r21.1"],
            {"race_m": 21_100},
            {("peak_too_late", "high", 2)},
        ),
        ([STEADY, "- 10 - 10 - 5 r10"], {"race_m": 10_000}, {("taper_too_heavy", "warn", 2)}),
        ([STEADY, "- 5 - 5 - 5 -"], {"race_m": 10_000}, {("no_race_session", "info", 2)}),
    ],
)
def test_each_rule_fires_just_past_its_limit(weeks, options, expected):
    assert breaches(*weeks, **options) == expected


def test_two_long_days_are_a_method_for_an_ultra_every_second_week():
    weekend, single = "- 10 - 10 - l20 l15", "- 12 - 12 - 11 l20"
    found = breaches(weekend, single, weekend, weekend, single, "- 5 - - - r50 -", race_m=50_000)
    assert {(severity, week) for code, severity, week in found if code == "back_to_back"} == {
        ("info", 1),
        ("info", 3),
        ("warn", 4),
    }
    assert "long_run_too_short" not in {code for code, *_ in found}


def test_a_hundred_miler_asks_for_hours():
    codes = {code for code, *_ in breaches(*["- 10 - 10 - 10 l20"] * 4, "- - - - - r161 -", race_m=161_000)}
    assert codes >= {"long_run_too_short", "ultra_hours_low"}
