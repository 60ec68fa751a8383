"""Reads and writes the files that people bring and take away: plans, exports, courses and the notes feed."""
