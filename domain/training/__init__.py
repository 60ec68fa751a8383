"""What the athlete really did: recordings, the sessions that they make, wellness, and the baseline."""
