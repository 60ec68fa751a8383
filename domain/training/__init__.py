"""This package describes what the athlete really did: recordings, their sessions, wellness, and the baseline."""
