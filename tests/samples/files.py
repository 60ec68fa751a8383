"""Finds and reads the samples that README.md describes."""

import json
from pathlib import Path

CASES = Path(__file__).with_name("cases")
VECTORS = Path(__file__).with_name("vectors")


def read_vectors(name):
    lines = (VECTORS / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]
