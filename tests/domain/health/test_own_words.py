"""The reader of an athlete's own words. All the sentences are made up, and model-labelled."""

import csv
from random import Random

import pytest

from stridewatch.domain.health.own_words.reading import read, reported_alone
from stridewatch.domain.health.symptoms import BY_NAME
from tests.samples.files import VECTORS

SAMPLES = VECTORS.parent
LEVELS = ["none", "ambiguous", "serious", "emergency"]
JOINS = {"en": " and ", "de": " und ", "es": " y ", "pt": " e ", "fr": " et "}


def sentences(name):
    with (SAMPLES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def level(text):
    concern = read(text).concern
    return str(concern.level) if concern else "none"


def rank(text):
    return LEVELS.index(level(text))


def share_right(rows, *labels):
    """Small talk must open nothing, and anything else must reach its label."""
    meant = [row for row in rows if row["level"] in labels]
    if labels == ("none",):
        return sum(rank(row["text"]) == 0 for row in meant) / len(meant)
    return sum(rank(row["text"]) >= LEVELS.index(row["level"]) for row in meant) / len(meant)


@pytest.mark.parametrize("row", sentences("vectors/own_words.csv"), ids=lambda row: row["text"])
def test_the_vectors(row):
    assert level(row["text"]) == row["level"]


@pytest.mark.parametrize("path", sorted((SAMPLES / "own_words").glob("*.csv")), ids=lambda path: path.stem)
def test_the_share_that_is_read_right(path):
    rows = sentences(path)
    assert share_right(rows, "serious", "emergency") >= 0.95
    assert share_right(rows, "ambiguous") >= 0.9
    assert share_right(rows, "none") >= 0.9


def test_another_clause_never_lowers_the_level():
    rows = sentences("own_words/tuned_on.csv")
    complaints = [row for row in rows if row["level"] != "none"]
    chance = Random(1)
    lowered = []
    for _ in range(3000):
        first = chance.choice(complaints)
        other = chance.choice([row for row in rows if row["language"] == first["language"]])
        both = [first["text"], other["text"]]
        chance.shuffle(both)
        text = chance.choice([". ", ", ", "\n", JOINS[first["language"]]]).join(both)
        if rank(text) < rank(first["text"]):
            lowered.append(text)
    assert lowered == []


def test_case_and_spacing_change_nothing():
    for row in sentences("own_words/tuned_on.csv"):
        retyped = f"  {row['text'].upper()}!!".replace(" ", "  ").replace("'", "’")
        assert level(retyped) == level(row["text"]), row["text"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chest and left arm hurt", "emergency"),
        ("my chest felt odd, sort of tight", "emergency"),
        ("chest pain went away after ten minutes", "emergency"),
        ("didn't finish chest pain", "emergency"),
        ("ran with my son chest pain at 5k", "emergency"),
        ("stung, lips swelling and throat closing up", "emergency"),
        ("tight chest under my vest", "emergency"),
        ("new vest is a bit tight across the chest", "none"),
        ("guy in front of me collapsed", "none"),
        ("the fever broke this morning", "none"),
        ("breathless on the stairs", "emergency"),
        ("breathless at the top of the hill", "none"),
        ("no chest pain, just sore", "none"),
        ("no fever, chest pain or dizziness", "none"),
        ("the kids have the flu and now I have it too", "serious"),
        ("saw the physio, she says stress fracture", "serious"),
        ("broke my ankle years ago, and it is swollen again", "serious"),
        ("still not over the flu", "serious"),
        ("knee pain 8/10", "serious"),
        ("knee a bit sore, effort 8/10", "ambiguous"),
        ("knee hurts, no worse than yesterday", "ambiguous"),
        ("knee pain is not gone", "ambiguous"),
        ("knee not great", "ambiguous"),
        ("knee, calf and hip all fine", "none"),
        ("calf is swollen, warm and red", "emergency"),
        ("my calf is hot and swollen", "emergency"),
        ("Wade geschwollen und heiß", "emergency"),
        ("calf swollen after a hot run, not red", "serious"),
        ("shivery and achy all over, sweating through the sheets", "serious"),
        ("shivering and aching all over", "serious"),
        ("cold is brutal today", "none"),
        ("calf was tight, gone now", "none"),
        ("if my knee hurts I will stop", "none"),
        ("fingers numb in the frost", "none"),
        ("soooore achiles", "ambiguous"),
        ("Knieschmerzen", "ambiguous"),
        ("apple pie in Dolores Park after the Manchester half", "none"),
        ("archive: bumping along the shingle", "none"),
    ],
)
def test_kinds_of_wording(text, expected):
    assert level(text) == expected


@pytest.mark.parametrize("name", BY_NAME)
def test_every_symptom_can_be_reported_by_its_name(name):
    assert reported_alone(name).symptom.name == name


@pytest.mark.parametrize("text", ["knee pain but still limping", "still limping", "no fever", "fever after the party"])
def test_more_than_a_name_is_no_name(text):
    assert reported_alone(text) is None
