"""This package reads activities from Strava, and never writes any."""
