"""A training plan as weeks of runs: the rules that it is held to, and how one is repaired or built."""
