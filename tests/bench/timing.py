"""Benchmarks print each figure beside its target, and fail where it is missed."""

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


def report(what, measured, target, unit):
    print(f"\n{what}: {measured:.3g} {unit} (target {target:g})", end="", file=sys.__stdout__)
    if measured > target:
        MISSED.append(what)
