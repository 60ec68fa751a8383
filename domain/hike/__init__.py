"""Mountain days: timetable, daylight, water and food."""
