"""Whole seasons lived twice: once without faults, and once with all of them."""
