"""All that a person can ask for. Each function takes values, holds the lock and the clock, and returns values."""
