"""Intervals.icu: the profile, activities, wellness and calendar, and the writing of notes."""
