"""This package holds a training plan as weeks of runs, and checks, repairs and builds such plans."""
