import io
import re
import subprocess
import sys
from datetime import timedelta
from zoneinfo import ZoneInfo

import fitdecode

from stridewatch.domain.core.days import DAY
from stridewatch.providers.files.imports.fit import read_fit
from tests.bench.timing import median_s, report
from tests.providers.files.test_imports import export
from tests.providers.files.test_watch_exports import START, fit_of, lap, session
from tests.world import MONDAY

MIB = 2**20
PEAK_MEMORY = """
import atexit, sys
from stridewatch.worker.cli import main
atexit.register(lambda: print(open("/proc/self/status").read()))
main(sys.argv[1:])
"""


def test_importing_ten_thousand(offline, tmp_path):
    rows = export(*((n, MONDAY - n * DAY, 10) for n in range(10_000))).replace("\n", "," * 80 + "\n")
    (tmp_path / "activities.csv").write_text(rows)
    report("Import 10,000 activities", median_s(lambda: offline("import", tmp_path / "activities.csv"), 1), "s")


def test_the_memory_for_the_largest_export(tmp_path):
    rows = export(*((n, MONDAY - n // 10 * DAY, 10) for n in range(150_000))).replace("\n", ",12.345" * 85 + "\n")
    (tmp_path / "activities.csv").write_text(rows[: rows.rindex("\n", 0, 99 * MIB)])
    words = [sys.executable, "-c", PEAK_MEMORY, "import", tmp_path / "activities.csv"]
    said = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    assert "0 skipped" in said
    report("Memory to import 99 MiB of CSV", int(re.search(r"VmHWM:\s+(\d+)", said)[1]) / 1024, "MiB")


def test_the_speed_of_reading_fit():
    sample = {
        "position_lat": 1,
        "position_long": 1,
        "heart_rate": 150,
        "cadence": 85,
        "enhanced_speed": 3,
        "power": 250,
    }
    samples = [
        ("RECORD", {"timestamp": START + timedelta(seconds=s), "distance": 3 * s, **sample}) for s in range(14_000)
    ]
    content = fit_of(*samples, *[lap()] * 42, session(START))
    ours_s = median_s(lambda: read_fit(content, ZoneInfo("UTC")), 3)
    whole_s = median_s(lambda: list(fitdecode.FitReader(io.BytesIO(content))), 1)
    report("Reading FIT, for each MiB", ours_s * MIB / len(content), "s")
    report("The same, against decoding every sample", ours_s / whole_s, "x", target=0.2)
