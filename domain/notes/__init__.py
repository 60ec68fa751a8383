"""Findings in their calendar form: what to say, and how to get it onto the calendar without harm."""
