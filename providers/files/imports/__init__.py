"""Reads the athlete's own activities and wellness from exports and FIT files. `read` is the way in."""
