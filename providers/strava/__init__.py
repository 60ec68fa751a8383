"""Strava, read-only."""
