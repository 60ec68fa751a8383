"""Reads a plan that is kept as headings and lists, and lays it out as a table with a row for each workout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stridewatch.domain.core.day_names import weekday_named
from stridewatch.domain.core.days import WEEKDAYS
from stridewatch.domain.workout.title import NO_DIALECT, first_distance_in, read_title
from stridewatch.providers.files.plans import headings
from stridewatch.providers.files.plans.columns import Shape, columns_of
from stridewatch.providers.files.plans.found import Found, Section
from stridewatch.providers.files.tables.dates import written_date
from stridewatch.providers.files.tables.sheet import CellError, Row, Sheet

LINE_WITHIN_CHARS = 600
MOST_DETAILS = 12  # lines below one day
HEADER = Row(0, ("Week", "Day", "Workout", "Description"))

_LEAD = re.compile(r"(?P<indent>\s*)(?:> ?)?(?P<hashes>#*)\s*(?P<bullet>[-*+•]\s|-(?=\d)|\d\d?[.)]\s)?\W*?(?=[\w(~]|$)")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<![\w)])[*_](?=\w)|(?<=[^\s\d])[*_](?!\w)")
_MARK = re.compile(r":(?!\d\d)|\t| [-–—|→]+ |[–—]| {2,}")
_NUMBERED = re.compile(
    r"(?:(?P<day>day|dia|día|tag|jour)|run|session|workout|lauf|treino|s[eé]ance|sesi[oó]n) ?#?(?P<number>\d{1,3})\b",
    re.IGNORECASE,
)
_DAY_AND_THE_REST = re.compile(r"(?P<day>[^\W\d]{3,})[.,]?(?:\s+(?P<workout>.{1,120}))?")
_NEXT_DAY = re.compile(r"(?=[,;|/.] *[A-Z][a-z]{1,9}\b)")
_LONGEST_LABEL = 45


@dataclass(slots=True)
class _Line:
    number: int
    text: str  # without its bullet and its emphasis
    indent: int
    level: int  # of its heading; 0 for any other line
    is_listed: bool


@dataclass(slots=True, eq=False)
class _Entry:
    line: _Line
    weeks: Sequence[int]  # empty above the first week
    day: str  # as it is written, or the number of a day or a run; empty where there is none
    texts: list[str] = field(default_factory=list)


def find_listed_plan(sheet: Sheet) -> Found | None:
    outline = _Outline()
    for row in sheet.lines:
        if not row[0].lstrip().startswith("|"):  # the row of a table is read as one
            outline.read(_line_of(row))
    # Among days with names, a line that opens with a date alone is a remark.
    named = [entry for entry in outline.with_days if weekday_named(entry.day) is not None]
    entries = named if len(named) > len(outline.with_days) / 2 else outline.with_days or outline.without_days
    outline.left_out = sorted(entry.line.number for entry in set(outline.with_days) - set(entries) if entry.weeks)
    if outline.with_days:  # a run whose day is mistyped must not vanish unremarked
        outline.left_out += [entry.line.number for entry in outline.without_days if read_title(entry.texts[0]).amount]
    if any(entry.weeks for entry in entries):
        outline.left_out += [entry.line.number for entry in entries if not entry.weeks]
        entries = [entry for entry in entries if entry.weeks]
    if not entries:
        return None
    header = HEADER if entries[0].weeks else Row(0, ("", *HEADER.cells[1:]))
    order = {str(week): at for at, entry in enumerate(entries) for week in entry.weeks}
    rows = sorted(_rows(entries), key=lambda row: (order.get(row[0], 0), int(row[0] or 0)))
    section = Section(header, columns_of(header.cells), rows)
    around = [Row(row.number, row.cells, is_prose=True) for row in sheet.lines]
    has_shared_headings = any(len(entry.weeks) > 1 for entry in entries)
    remarks = ["A heading for several weeks gives each of them its runs."] if has_shared_headings else []
    return Found(
        sheet, Shape.SESSIONS, [section], around, outline.totals, sorted(outline.left_out), remarks, is_a_list=True
    )


def _rows(entries: Sequence[_Entry]) -> Iterator[Row]:
    runs_so_far: dict[int, int] = {}
    for entry in entries:
        workout, *details = entry.texts or [""]
        for week in entry.weeks or [0]:
            runs_so_far[week] = runs_so_far.get(week, 0) + 1
            day = entry.day or f"Run {runs_so_far[week]}"
            yield Row(entry.line.number, (str(week) if entry.weeks else "", day, workout, "\n".join(details)))


def _line_of(row: Row) -> _Line:
    written = row[0][:LINE_WITHIN_CHARS]
    lead = _LEAD.match(written)
    assert lead
    text = _EMPHASIS.sub("", written[lead.end() :]).strip()
    return _Line(row.number, text, len(lead["indent"].expandtabs(4)), len(lead["hashes"]), bool(lead["bullet"]))


@dataclass(slots=True)
class _Outline:
    with_days: list[_Entry] = field(default_factory=list)
    without_days: list[_Entry] = field(default_factory=list)  # these count only in a plan that names no day at all
    totals: dict[int, str] = field(default_factory=dict)
    left_out: list[int] = field(default_factory=list)
    weeks: Sequence[int] = ()
    heading: _Line | None = None  # of those weeks
    headed_at: dict[int, int] = field(default_factory=dict)  # the line of the heading of each week that has days
    latest_week: int | None = None
    open_entry: _Entry | None = None

    def read(self, line: _Line) -> None:
        if not line.text:
            return
        marked = f"{'#' * line.level} {line.text}"
        if headings.opens_a_total(line.text) and not self._is_a_detail(line):
            self._take_total(line.text)
        elif weeks := self._weeks_of(marked, line):
            self._open_weeks(weeks, line)
        elif days := _days_on_one_line(line.text):
            for day in days:
                self._add(line, *day)
        elif self._is_a_detail(line):
            assert self.open_entry
            self.open_entry.texts += [line.text][: MOST_DETAILS - len(self.open_entry.texts)]
        else:
            self._other(line)

    def _weeks_of(self, marked: str, line: _Line) -> Sequence[int]:
        if several := headings.weeks_in(line.text):
            return several
        week = headings.week_in(marked)
        if week is None and headings.is_an_unnumbered_week(line.text):
            week = headings.week_after(self.latest_week, self.headed_at)
        return () if week is None else (week,)

    def _open_weeks(self, weeks: Sequence[int], line: _Line) -> None:
        self.weeks, self.heading, self.latest_week, self.open_entry = weeks, line, weeks[-1], None
        days = _days_on_one_line("".join(_MARK.split(line.text, 1)[1:]).strip())
        if len(days) > 1:  # "Week 1: Tue 5 km, Thu 6 km"
            for day in days:
                self._add(line, *day)
        else:
            self._take_total(line.text)

    def _take_total(self, text: str) -> None:
        self.open_entry = None
        if first_distance_in(text, NO_DIALECT):
            self.totals.update(dict.fromkeys(self.weeks, text))

    def _add(self, line: _Line, day: str, workout: str) -> None:
        for week in self.weeks:
            assert self.heading
            if self.headed_at.setdefault(week, self.heading.number) != self.heading.number:
                cause = f"This is under a second heading for week {week}. Number the weeks straight through."
                raise CellError(cause).located(Row(line.number, ()))
        self.open_entry = _Entry(line, self.weeks, day, [workout] if workout else [])
        self.with_days.append(self.open_entry)

    def _is_a_detail(self, line: _Line) -> bool:
        entry = self.open_entry
        if entry is None:
            return False
        if entry.line.level:
            is_a_weeks_total = line.text.lower().startswith("week")
            return not is_a_weeks_total and (line.level == 0 or line.level > entry.line.level)
        is_nested = line.indent > entry.line.indent or (line.is_listed and not entry.line.is_listed)
        return not line.level and (is_nested or (not entry.texts and not headings.opens_a_total(line.text)))

    def _other(self, line: _Line) -> None:
        self.open_entry = None
        closes_the_week = self.heading and line.level and line.level <= (self.heading.level or line.level)
        if closes_the_week:
            self.weeks = ()
        elif self.weeks and (line.is_listed or self.with_days) and _is_a_workout(line.text):
            self.open_entry = _Entry(line, self.weeks, "", [line.text])
            self.without_days.append(self.open_entry)


def _is_a_workout(text: str) -> bool:
    title = read_title(text)
    return bool(title.kind or title.names_a_run or title.amount)


def _days_on_one_line(text: str) -> list[tuple[str, str]]:
    """Reads "Tue: 6 km, Thu: 6 km" as two days, but "Mon, Wed: 4 km" as one entry."""
    parts: list[str] = []
    for part in _NEXT_DAY.split(text):
        day, earlier = _day_and_workout(part.lstrip(",;|/. ")), _day_and_workout(parts[-1]) if parts else None
        if not parts or (day and day[1] and earlier and earlier[1] and weekday_named(day[0]) is not None):
            parts.append(part.lstrip(",;|/. "))
        else:
            parts[-1] += part
    return [day for part in parts if (day := _day_and_workout(part))]


def _day_and_workout(text: str) -> tuple[str, str] | None:
    """Reads "Tuesday: 6 miles", "Day 3 (Wed) - easy 5 km", "3 March: rest" and "Tuesday 6 miles"."""
    label, *rest = _MARK.split(text, 1)
    label, workout = label.strip(), "".join(rest).strip()
    if numbered := _NUMBERED.match(text):
        beside = text[numbered.end() :].lstrip(" :.,–—-")
        named = _day_and_workout(beside.replace("(", "", 1).replace(")", "", 1) if beside[:1] == "(" else beside)
        if named and weekday_named(named[0]) is not None:
            return named
        if not re.match(r" ?(?:km|k|mi|miles?|min\w*|x|[.,]\d)\b", text[numbered.end() :]):
            return f"{'Day' if numbered['day'] else 'Run'} {numbered['number']}", beside
    weekday = None if re.match(r"Mar \d+$", label) else weekday_named(label)  # it is March sooner than martes
    if rest and len(label) <= _LONGEST_LABEL:
        if weekday is not None:
            return _with_a_weekday(label, weekday, workout)
        if written_date(label) and not _opens_with_a_date(workout):  # "2 Mar - 8 Mar" dates a week
            return label, workout
    bare = _DAY_AND_THE_REST.fullmatch(text)
    # Without a mark after it, only its capital tells "Sun" from "sun".
    if bare and weekday is not None and not bare["day"].islower():
        return _with_a_weekday(text, weekday, "") if written_date(text) else (bare["day"], bare["workout"] or "")
    return None


def _opens_with_a_date(text: str) -> bool:
    return bool(
        re.match(r"[A-Z][a-z]{2,8} \d\d?\b(?! ?[a-z])|\d\d? [A-Z][a-z]{2}|\d\d?[/.]\d\d?[/.]|\d\d?\b\W*$", text)
    )


def _with_a_weekday(label: str, weekday: int, workout: str) -> tuple[str, str]:
    """A label may hold a date, several days, or the workout's name, as "Sunday long run" does."""
    if written_date(label):
        return label, workout
    first, *others = re.split(r"[\s,&/()–-]+", label.strip(" )"))
    is_only_days = all(weekday_named(word) is not None or word in ("and", "or", "to", "feira") for word in others)
    if is_only_days:
        return label, workout
    name = label.removeprefix(first).strip(" ,()–-")
    says_something = read_title(name).kind is not None or bool(read_title(name).amount)
    return WEEKDAYS[weekday], f"{name}: {workout}".strip(": ") if says_something else workout
