"""`plan check` leads with what would change a decision."""

import pytest


def report(offline, *weeks):
    """Each week is (an easy run, the long run), with three of those easy runs."""
    rows = [f"{number},{easy},{easy},{easy},{long} long" for number, (easy, long) in enumerate(weeks, 1)]
    plan = "\n".join(["Week,Tue,Thu,Fri,Sun", *rows])
    return offline("plan", "check", "-", "--units", "km", "--level", "intermediate", stdin=plan)


@pytest.mark.parametrize(
    ("second_week", "opening", "heading", "code"),
    [
        ((10, 15), "Nothing calls for a change.", "The weeks", 0),
        ((12, 16), "Nothing calls for a change. Where", "Common in respected plans", 0),
        ((13, 17), "Nothing is grave, but look at this:", "To consider", 0),
        ((16, 17), "Change this plan before you follow it.", "To change", 1),
    ],
)
def test_the_first_line_follows_the_size_of_a_rise(offline, second_week, opening, heading, code):
    result = report(offline, (10, 14), second_week)
    assert (result.text.startswith(opening), heading in result.text, result.code) == (True, True, code)


def test_what_is_common_comes_after_what_matters(offline):
    text = report(offline, (6, 20), (6, 20), (14, 20)).text
    assert text.index("volume_jump") < text.index("Common in respected plans") < text.index("long_run_share")
