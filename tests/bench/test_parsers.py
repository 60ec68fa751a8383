"""A pattern that backtracks shows itself on a long repeat of something that nearly matches."""

from time import process_time

from tests import test_fuzz as fuzz
from tests.bench.timing import median_s, report

REPEATS = [
    (unit * 100_000)[:100_000]
    for unit in ("1", "1 ", "1,", "1.", "1:", "1x", "(", " ", "a", "-", "1 km + ", "no ", "done ", "*", "<br ", "k=")
]


def test_the_slowest_input():
    times = {}
    for text in REPEATS:
        for read in (fuzz.read_a_title, fuzz.read_a_reply, fuzz.read_an_option):
            times[read.__name__, text[:8]] = median_s(lambda read=read, text=text: read(text + "!"), 1, process_time)
        for read, samples in (
            (fuzz.read_a_plan, fuzz.PLANS),
            (fuzz.read_a_route, fuzz.ROUTES),
            (fuzz.read_an_export, fuzz.EXPORTS),
        ):
            for sample in samples:
                rows = [line.split(",") for line in sample.splitlines()]
                for row, column in ((row, column) for row in (0, 1) for column in range(len(rows[0]))):
                    spoilt = [
                        [f'"{text}!"' if (r, c) == (row, column) else cell for c, cell in enumerate(cells)]
                        for r, cells in enumerate(rows)
                    ]
                    content = "\n".join(map(",".join, spoilt)).encode()
                    times[read.__name__, text[:8], row, column] = median_s(
                        lambda read=read, content=content: read(content), 1, process_time
                    )
    slowest = max(times, key=times.get)
    report(f"The slowest of {len(times)} inputs of 100,000 characters, {slowest}", times[slowest], "s")
