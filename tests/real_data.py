"""Real data, read in place from a folder beside the checkout. Tests that need it skip without it."""

import csv
import json
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2] / "shared"
needs_real_data = pytest.mark.skipif(not ROOT.is_dir(), reason="the real data is not beside this checkout")

_TEXT = {"id", "date", "start_date_local", "name", "type", "sub_type", "comments", "description", "external_id"}


def read_json(name):
    return json.loads((ROOT / name).read_text(encoding="utf-8"))


def read_csv(name):
    with (ROOT / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@cache
def rows(name):
    """A history file as the API would list it."""
    if name.endswith(".json"):
        listed = read_json(f"data/{name}")
    else:
        listed = [{key: _value(key, cell) for key, cell in row.items()} for row in read_csv(f"data/{name}")]
    return [{"id": row["date"], **row} if "date" in row else row for row in listed]


def _value(key, cell):
    if not cell or key in _TEXT:
        return cell or None
    try:
        return json.loads(cell)
    except ValueError:
        return cell
