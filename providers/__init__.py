"""This package turns the outside world into domain values."""
