"""Notes are findings in calendar form. This package decides what they say, and how to write them without harm."""
