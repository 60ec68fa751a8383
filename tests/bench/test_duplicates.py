"""Our merging beside five rules in use elsewhere, each written here from a description of it."""

import sys

from stridewatch.domain.training.sport import family
from tests.domain.training.test_real_duplicates import labelled_pairs, recordings_of, session_numbers
from tests.real_data import needs_real_data


def apart_s(a, b):
    return abs((a.start_local - b.start_local).total_seconds())


def overlap_s(a, b, length):
    offset_s = (b.start_local - a.start_local).total_seconds()
    return min(getattr(a, length) or 0, offset_s + (getattr(b, length) or 0)) - max(0, offset_s)


def near_or_hours_off(a, b):
    fits = None in (family(a.sport), family(b.sport)) or family(a.sport) == family(b.sport)
    return fits and (apart_s(a, b) < 180 or (a.day == b.day and apart_s(a, b) % 3600 == 0))


PEERS = {
    "the same start second (Endurain)": lambda a, b: apart_s(a, b) == 0,
    "the same clock minute (GoldenCheetah)": lambda a, b: (
        a.start_local.replace(second=0) == b.start_local.replace(second=0)
    ),
    "starts within 180 s, or whole hours apart (tapiriik)": near_or_hours_off,
    "any overlap (Elevate)": lambda a, b: overlap_s(a, b, "elapsed_s") > 0,
    "most of the moving time overlaps (intervalsicugptcoach)": lambda a, b: (
        overlap_s(a, b, "moving_s") > max(120, 0.8 * min(a.moving_s or 0, b.moving_s or 0))
    ),
}


@needs_real_data
def test_fewer_mistakes_than_each_peer_rule():
    pairs = labelled_pairs()
    histories = {name: recordings_of(name) for name in {pair["file"] for pair in pairs}}
    by_id = {name: {one.id: one for one in history} for name, history in histories.items()}
    numbers = {name: session_numbers(history) for name, history in histories.items()}
    verdicts = {"stridewatch": [numbers[p["file"]][p["id_a"]] == numbers[p["file"]][p["id_b"]] for p in pairs]}
    verdicts |= {
        name: [rule(by_id[p["file"]][p["id_a"]], by_id[p["file"]][p["id_b"]]) for p in pairs]
        for name, rule in PEERS.items()
    }
    mistakes = {}
    for name, merged in verdicts.items():
        wrong = [
            pair["label"]
            for pair, is_merged in zip(pairs, merged, strict=True)
            if is_merged == (pair["label"] == "different")
        ]
        mistakes[name], lost = len(wrong), wrong.count("different")
        print(
            f"\n{name}: {len(wrong) - lost} copies missed, {lost} separate sessions lost", end="", file=sys.__stdout__
        )
    assert mistakes.pop("stridewatch") < min(mistakes.values())
