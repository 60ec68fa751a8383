"""One module for each command. They parse, call and print; they decide nothing."""

from contextvars import ContextVar

HIGH_FINDING = 1
BAD_INPUT = 2
INCOMPLETE = 3

chosen_athlete = ContextVar[str | None]("chosen_athlete", default=None)  # by --athlete, which every command takes
