"""python -m tests.soak CYCLES [FIRST_SEED]: seasons on every core, until that many cycles have run."""

import os
import sys
import traceback
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

from stridewatch.worker.cli import collect_seldom
from tests.soak.lasting import live_through_lasting_faults
from tests.soak.season import live_a_season


def live_either(seed):
    """Two seasons in three have lasting faults."""
    return live_through_lasting_faults(seed) if seed % 3 else live_a_season(seed // 3)


def main(wanted, first_seed=0):
    cycles, seasons, failures, seeds = 0, 0, 0, count(first_seed)
    with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=collect_seldom) as pool:
        while cycles < wanted and failures < 5:
            for season in [pool.submit(live_either, seed) for seed in islice(seeds, 4 * os.cpu_count())]:
                seasons += 1
                if error := season.exception():
                    failures += 1
                    traceback.print_exception(error)
                else:
                    cycles += season.result()
            print(f"{cycles:,} cycles in {seasons} seasons; {failures} failed", flush=True)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
