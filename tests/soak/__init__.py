"""Whole seasons under faults: short ones against a faultless twin, and lasting ones against rules."""
