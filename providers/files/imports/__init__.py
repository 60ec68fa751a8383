"""Reads the athlete's own activities and wellness from exports and watch files. `archives` finds them, and `read` reads one."""
