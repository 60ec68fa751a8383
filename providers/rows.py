"""Parses a provider's list row by row, so that one bad row costs only itself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from stridewatch.domain.training.recording import Recording, Unread

T = TypeVar("T")

PLAUSIBLE_YEARS = range(1901, 2200)


def _only_iso(value: Any) -> Any:
    begins_with_a_year = isinstance(value, str) and value[4:5] == "-"
    if value is not None and not begins_with_a_year:
        raise ValueError("not a date and time")  # pydantic would take a number, even in quotes, for an epoch
    return value


def _in_our_era(moment: datetime) -> datetime:
    if moment.year not in PLAUSIBLE_YEARS:
        raise ValueError("not a plausible year")
    return moment


def _as_wall_clock(moment: datetime) -> datetime:
    # Strava ends its wall-clock times in a false Z.
    return moment.replace(tzinfo=None)


def _as_instant(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _storable(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # Half an emoji, left by a title cut short, is valid JSON but not valid text.
    return value.encode(errors="replace").decode().replace("\0", "")


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


_Moment = Annotated[datetime, BeforeValidator(_only_iso), AfterValidator(_in_our_era)]
WallClock = Annotated[_Moment, AfterValidator(_as_wall_clock)]
Instant = Annotated[_Moment, AfterValidator(_as_instant)]
Figure = Annotated[float, Field(ge=0, lt=1e10, allow_inf_nan=False)]
# Spelt out, since pydantic's \w covers all of Unicode and takes 7 MiB to compile here.
ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
Id = Annotated[str, Field(pattern=ID_PATTERN, coerce_numbers_to_str=True)]
Text = Annotated[str, Field(coerce_numbers_to_str=True), BeforeValidator(_storable)]
Temperature = Annotated[float, Field(gt=-100, lt=100)]
# A detail that cannot be read is dropped, where a total that cannot be read makes a bad row.
Detail = Annotated[T | None, WrapValidator(_or_none)]

_ID = TypeAdapter[str](Id)
_WALL_CLOCK = TypeAdapter[datetime](WallClock)


class Row(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


@dataclass(frozen=True, slots=True)
class BadRow:
    id: str | None
    start_local: datetime | None
    fault: str

    def __str__(self) -> str:
        return f"{self.id or 'a row without an id'}: {self.fault}"


@dataclass(slots=True)
class Listing(Generic[T]):
    items: list[T] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)

    def extend(self, other: "Listing[T]") -> None:
        self.items += other.items
        self.bad_rows += [row for row in other.bad_rows if row.id is None or row not in self.bad_rows]


def parse_rows(rows: Iterable[Any], parse: Callable[[Any], T]) -> Listing[T]:
    listing = Listing[T]()
    for row in rows:
        try:
            listing.items.append(parse(row))
        except ValidationError as error:
            listing.bad_rows.append(_bad_row(row, error))
    return listing


def _bad_row(row: Any, error: ValidationError) -> BadRow:
    """Save what can still be read of the row: its id and its start."""
    known = row if isinstance(row, dict) else {}
    start = _salvage(_WALL_CLOCK, known.get("start_date_local"))
    if start is None:
        start = _salvage(_WALL_CLOCK, known.get("start_date"))
    bad_fields = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors() if fault["loc"])
    unreadable = ", ".join(bad_fields) or "row"
    return BadRow(id=_salvage(_ID, known.get("id")), start_local=start, fault=f"unreadable {unreadable}")


def with_bad_rows_as_unread(listing: Listing[Recording], provider: str) -> Listing[Recording]:
    for row in listing.bad_rows:
        if row.start_local:
            row_id = row.id or f"unnamed-{row.start_local:%Y%m%d%H%M%S}"
            listing.items.append(Recording(provider, row_id, row.start_local, unread=Unread.BAD_ROW))
    return listing


def _salvage(adapter: TypeAdapter[T], value: Any) -> T | None:
    try:
        return adapter.validate_python(value)
    except ValidationError:
        return None
