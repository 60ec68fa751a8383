"""One workout: its tree of steps, and the two languages in which it is read and written.

Coaches' shorthand is in `shorthand/`, and Intervals.icu's workout text in `step_text.py`. `title.py` and `planned.py` are
the ways in, for a text and for a calendar event.
"""
