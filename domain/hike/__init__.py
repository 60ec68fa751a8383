"""This package plans a mountain day: its timetable, daylight, water and food."""
