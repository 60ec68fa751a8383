"""python -m tests.soak CYCLES [FIRST_SEED]: seasons on every core, until that many cycles have run."""

import os
import sys
import traceback
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from itertools import count
from multiprocessing import get_context

from stridewatch.worker.cli import collect_seldom
from tests.soak.lasting import live_through_lasting_faults
from tests.soak.season import live_a_season

MOST_FAILURES = 5


def main(wanted, first_seed=0):
    cycles, seasons, failures, seeds = 0, 0, 0, count(first_seed)
    running = set()
    with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=collect_seldom) as pool:
        while True:
            while len(running) < os.cpu_count() and cycles < wanted and failures < MOST_FAILURES:
                seed = next(seeds)  # two seasons in three have lasting faults
                running.add(
                    pool.submit(live_through_lasting_faults, seed)
                    if seed % 3
                    else pool.submit(live_a_season, seed // 3)
                )
            if not running:
                return bool(failures)
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for season in done:
                seasons += 1
                if error := season.exception():
                    failures += 1
                    traceback.print_exception(error)
                else:
                    cycles += season.result()
            print(f"{cycles:,} cycles in {seasons} seasons; {failures} failed", flush=True)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
