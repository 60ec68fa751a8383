"""The outside world, turned into domain values."""
