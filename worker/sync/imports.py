"""The athlete's own files into the store, by command or from the watched folder."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.core.units import Units
from stridewatch.domain.training.athlete import Athlete
from stridewatch.domain.training.evidence import Feed
from stridewatch.domain.training.recording import CSV, Recording
from stridewatch.domain.training.refresh import refresh_recordings
from stridewatch.domain.training.wellness import Wellness
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.files.imports.archives import WATCH_SUFFIXES, File, files_at, paths_in
from stridewatch.providers.files.imports.imported import Habits
from stridewatch.providers.files.imports.read import read_file
from stridewatch.providers.rows import BadRow
from stridewatch.storage.store import Store

MOST_FAULTS_A_FILE = 5
LEAVES_OUT_STRAVA = (
    'Intervals.icu\'s file leaves out what came through Strava, so its totals count as "at least". '
    "Import an export of Garmin or Strava to have the days between its runs count as rest."
)


@dataclass(slots=True)
class Tally:
    added: int = 0
    known: int = 0
    wellness_days: int = 0
    skipped: list[str] = field(default_factory=list)
    remarks: dict[str, None] = field(default_factory=dict)  # each once, in order

    @property
    def has_read_anything(self) -> bool:
        return bool(self.added or self.known or self.wellness_days)


@dataclass(frozen=True, slots=True)
class Watched:
    """Each file of the watched folder, with its size, its time, and what was wrong with it. It is stored."""

    seen: dict[str, tuple[int, int, tuple[str, ...]]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Importer:
    store: Store
    athlete: Athlete
    now: datetime
    is_the_only_history: bool  # no provider lists this athlete's activities or wellness

    def import_files(self, files: Iterable[File], units: Units | None = None) -> Tally:
        """`units` are those of a file that names none."""
        tally = Tally()
        habits = Habits(self.athlete.zone, units or self.athlete.units, are_units_given=units is not None)
        for found in (part for file in files for part in read_file(file, habits)):
            added = self._keep_recordings(found.recordings)
            self._keep_wellness(found.wellness)
            tally.added += added
            tally.known += len(found.recordings) - added
            tally.wellness_days += len(found.wellness)
            tally.skipped += found.skipped
            tally.remarks |= dict.fromkeys(found.remarks)
            if self.is_the_only_history and any(recording.provider == CSV for recording in found.recordings):
                tally.remarks[LEAVES_OUT_STRAVA] = None
        return tally

    def _keep_recordings(self, recordings: Sequence[Recording]) -> int:
        """Returns how many were new."""
        if not recordings:
            return 0
        pulled = self.store.pulled
        stored = pulled.recordings_by_ref([recording.ref for recording in recordings])
        changed = refresh_recordings(stored, recordings, is_whole=False).changed
        pulled.change_recordings(changed, gone=(), today=self.athlete.day_at(self.now))
        if self.is_the_only_history and recordings[0].provider != CSV:
            self._count_as_read(Days.spanning(recording.day for recording in recordings))
        return len({recording.ref for recording in recordings}) - len(stored)

    def _keep_wellness(self, rows: Sequence[Wellness]) -> None:
        by_day = {row.day: replace(row, is_imported=True) for row in rows}
        if by_day and not self.is_the_only_history:
            # What the provider itself has sent is newer than any file.
            for stored in self.store.pulled.wellness(Days.spanning(by_day)):
                by_day.pop(stored.day, None)
        self.store.pulled.change_wellness(list(by_day.values()))

    def _count_as_read(self, days: Days) -> None:
        """No file says when it was exported. One whose last activity is recent is taken to reach today."""
        today = self.athlete.day_at(self.now)
        ends = [days.first, today if today - days.last <= WEEK else days.last]
        source = self.store.sources()[Feed.ACTIVITIES]
        if source.covered:
            ends += [source.covered.first, source.covered.last]
        self.store.save_sources([replace(source, covered=Days.spanning(ends), read_at=self.now)])


@dataclass(frozen=True, slots=True)
class FolderReader:
    folder: Path
    importer: Importer

    def read(self, days: Days) -> list[BadRow]:
        """Imports the files that are new or changed, whatever their days. One that is taken out stays counted."""
        store = self.importer.store
        before = _watched(store)
        try:
            if not self.folder.is_dir():
                raise FileNotFoundError
            seen = {str(path): self._look_at(path, before) for path in paths_in(self.folder)}
        except OSError:
            raise Unavailable(f"The watched folder {self.folder} cannot be read. Check files.watch.") from None
        if seen != before.seen:
            store.save_state("watched", Watched(seen))
        return [BadRow("a file", None, fault) for _, _, faults in seen.values() for fault in faults]

    def _look_at(self, path: Path, before: Watched) -> tuple[int, int, tuple[str, ...]]:
        stat = path.stat()
        earlier = before.seen.get(str(path))
        if earlier and earlier[:2] == (stat.st_size, stat.st_mtime_ns):
            return earlier
        with files_at([path], are_watched=True) as files:
            faults = self.importer.import_files(files).skipped
        return stat.st_size, stat.st_mtime_ns, tuple(faults[:MOST_FAULTS_A_FILE])


def is_fed_by_a_watch(store: Store) -> bool:
    """A watch's files arrive by themselves, so no new one means no run. No new export means nothing."""
    written_at = {path: at for path, (_, at, _) in _watched(store).seen.items()}
    newest = max(written_at, key=written_at.__getitem__, default="")
    return newest.lower().endswith(WATCH_SUFFIXES)


def _watched(store: Store) -> Watched:
    return store.state("watched", Watched) or Watched()
