"""Writing a plan, in the format that the file's name asks for."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Paces
from stridewatch.domain.plan.build.placed import drafts_of, first_day_for, on_dates
from stridewatch.domain.plan.week import Plan
from stridewatch.providers.files.disk import write_atomically
from stridewatch.providers.files.plans.writing import drafts_as_ics, plan_as_csv
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.markdown import as_markdown


def write_plan(
    path: Path,
    plan: Plan,
    review: Sequence[Block],
    paces: Paces,
    first_day: date | None,
    race_day: date | None,
    details: bool = False,
) -> None:
    suffix = path.suffix.lower()
    if suffix in (".md", ".markdown"):
        content = f"{as_markdown(review)}\n".encode()
    elif suffix == ".ics":
        if (first_day := first_day_for(plan, race_day) if race_day else first_day) is None:
            raise InputError("A calendar needs dates. Add --race-date, as in --race-date 2027-04-18.")
        content = drafts_as_ics(drafts_of(list(on_dates(plan, first_day, race_day)), paces))
    elif suffix in (".csv", ".txt", ""):
        content = plan_as_csv(plan, paces if details else None)
    else:
        raise InputError(f"{path} cannot be written as {suffix}. End its name in .csv, .md or .ics.")
    write_atomically(path, content)
