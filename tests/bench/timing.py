"""Measures and prints the figures of the benchmarks.

Times, rates and memory sizes depend on the machine, so they are only printed. Ratios and counts have targets.
"""

import sys
from statistics import median
from time import perf_counter

MISSED = []


def median_s(work, times=9, clock=perf_counter):
    def once():
        start = clock()
        work()
        return clock() - start

    return median(once() for _ in range(times))


def report(what, measured, unit="", *, target=None):
    """Prints a figure. One that is above its target fails the benchmark, once its other figures are printed."""
    line = f"{what}: {measured:.3g} {unit}".rstrip()
    if target is not None:
        line += f" (target {target:g})"
        if measured > target:
            MISSED.append(line)
    print(f"\n{line}", end="", file=sys.__stdout__)
