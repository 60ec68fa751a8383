"""Files into the store, by command or from the watched folder."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from stridewatch.domain.core.days import WEEK, Days
from stridewatch.domain.training.evidence import Feed
from stridewatch.domain.training.refresh import refresh_recordings
from stridewatch.providers.errors import Unavailable
from stridewatch.providers.files.imports.read import File, files_at, paths_in, read_file
from stridewatch.providers.rows import BadRow
from stridewatch.worker.job import Job


@dataclass(slots=True)
class Tally:
    added: int = 0
    known: int = 0
    wellness_days: int = 0
    skipped: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Watched:
    """It is stored: each file's size and time, and what was wrong with it."""

    seen: dict[str, tuple[int, int, tuple[str, ...]]] = field(default_factory=dict)


def import_files(job: Job, files: Iterable[File], now: datetime) -> Tally:
    tally, pulled, today = Tally(), job.store.pulled, job.athlete.day_at(now)
    for file in files:
        found = read_file(file, job.athlete.zone)
        stored = pulled.recordings_by_ref([recording.ref for recording in found.recordings])
        new = len({recording.ref for recording in found.recordings}) - len(stored)
        pulled.change_recordings(refresh_recordings(stored, found.recordings, is_whole=False).changed, (), today)
        if found.wellness:
            # What the provider itself has sent is newer than any file.
            known = (
                {row.day for row in pulled.wellness(Days.spanning(row.day for row in found.wellness))}
                if not job.is_local
                else set()
            )
            pulled.change_wellness(list({row.day: row for row in found.wellness if row.day not in known}.values()))
        if job.is_local and found.recordings:
            _extend_coverage(job, Days.spanning(recording.day for recording in found.recordings), now)
        tally.added, tally.known = tally.added + new, tally.known + len(found.recordings) - new
        tally.wellness_days += len(found.wellness)
        tally.skipped += found.skipped
    return tally


def read_folder(job: Job, folder: Path, now: datetime) -> list[BadRow]:
    """A file that is taken out of the folder stays counted."""
    before, seen = job.store.state("watched", Watched) or Watched(), {}
    try:
        if not folder.is_dir():
            raise FileNotFoundError
        for path in paths_in(folder):
            stat, earlier = path.stat(), before.seen.get(str(path))
            is_same = earlier and earlier[:2] == (stat.st_size, stat.st_mtime_ns)
            faults = earlier[2] if earlier and is_same else tuple(import_files(job, files_at(path), now).skipped[:5])
            seen[str(path)] = (stat.st_size, stat.st_mtime_ns, faults)
    except OSError:
        raise Unavailable(f"The watched folder {folder} cannot be read. Check files.watch.") from None
    if seen != before.seen:
        job.store.save_state("watched", Watched(seen))
    return [BadRow("a file", None, fault) for *_, faults in seen.values() for fault in faults]


def is_fed_by_a_watch(job: Job) -> bool:
    """FIT files arrive by themselves, so no new one means no run. No new export means nothing."""
    seen = (job.store.state("watched", Watched) or Watched()).seen
    newest = max(seen, key=lambda path: seen[path][1], default="")
    return newest.lower().endswith((".fit", ".fit.gz"))


def _extend_coverage(job: Job, days: Days, now: datetime) -> None:
    """No file says when it was exported. One whose last activity is recent is taken to reach today."""
    source, today = job.store.sources()[Feed.ACTIVITIES], job.athlete.day_at(now)
    ends = [days.first, today if today - days.last <= WEEK else days.last]
    ends += [source.covered.first, source.covered.last] if source.covered else []
    job.store.save_sources([replace(source, covered=Days.spanning(ends), read_at=now)])
