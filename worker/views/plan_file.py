"""A plan as a file, in the format that the file's name asks for."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from stridewatch.domain.errors import InputError
from stridewatch.domain.plan.build.guide import Zones
from stridewatch.domain.plan.build.placed import drafts_of, first_day_for, on_dates
from stridewatch.domain.plan.week import Plan
from stridewatch.providers.files.plans.writing import as_xlsx, drafts_as_ics, plan_rows
from stridewatch.providers.files.tables.values import as_csv
from stridewatch.worker.views.blocks import Block
from stridewatch.worker.views.markdown import as_markdown
from stridewatch.worker.views.page import as_page

PAGE_SUFFIXES = (".html", ".htm")


def plan_file(
    path: Path,
    plan: Plan,
    review: Sequence[Block],
    zones: Zones,
    *,
    first_day: date | None = None,
    race_day: date | None = None,
    rows: Iterable[Sequence[str]] | None = None,
) -> bytes:
    suffix = path.suffix.lower()
    if suffix in (".md", ".markdown"):
        return f"{as_markdown(review)}\n".encode()
    if suffix in PAGE_SUFFIXES:
        return as_page(review, "guide").encode()
    if suffix in (".csv", ".txt", ""):
        return as_csv(rows or plan_rows(plan)).encode()
    if suffix == ".xlsx":
        return as_xlsx(rows or plan_rows(plan))
    if suffix != ".ics":
        raise InputError(f"{path} cannot be written as {suffix}. End its name in .csv, .xlsx, .ics, .md or .html.")
    if race_day:
        first_day = first_day_for(plan, race_day)
    if first_day is None:
        raise InputError("A calendar needs dates. Add --race-date, as in --race-date 2027-04-18.")
    return drafts_as_ics(drafts_of(list(on_dates(plan, first_day, race_day)), zones))
