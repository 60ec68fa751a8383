"""This package reads the profile, activities, wellness and calendar at Intervals.icu, and writes to the calendar."""
