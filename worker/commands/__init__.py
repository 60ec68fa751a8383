"""One module for each command. They parse, call and print; they decide nothing."""

HIGH_FINDING = 1
BAD_INPUT = 2
INCOMPLETE = 3
