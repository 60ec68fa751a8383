"""With --all, a command runs once for each athlete of the squad. One athlete's failure does not stop the others."""

import json
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stdout
from io import StringIO

import typer

from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.athlete_option import choose_athlete, chosen_athlete
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.usecases.squad import everyone
from stridewatch.worker.views.blocks import Heading
from stridewatch.worker.views.output import print_json, show


def for_everyone(run_once: Callable[[], int], words: Sequence[str]) -> int:
    """`run_once` returns an exit code, and this the highest of them."""
    if chosen_athlete():
        raise InputError("Give --athlete or --all, not both.")
    if any(word.startswith("--html") for word in words):
        raise InputError("With --all, each athlete's page would overwrite the last. Name one with --athlete.")
    with open_runtime() as runtime:
        names = everyone(runtime)
    as_json = "--json" in words
    results = []
    codes = []
    for athlete_id, name in names.items():
        choose_athlete(athlete_id)
        if not as_json:
            show([Heading(f"== {name} ({athlete_id})" if name else f"== {athlete_id}")])
        printed = StringIO()
        with redirect_stdout(printed) if as_json else nullcontext():
            codes.append(run_once())
        if as_json:
            results.append({"id": athlete_id, "name": name, "result": json.loads(printed.getvalue() or "null")})
        else:
            typer.echo()
    if as_json:
        print_json(results)
    return max(codes)
