"""This package reads what an athlete writes about their health. It works by parts, and always gives the same reading.

`vocabulary/` holds each language's words, `lexicon` finds them in a text, `clauses` groups them, `claims` tells which
of them the athlete affirms of themselves, and `reading` puts those together into symptoms.
"""
