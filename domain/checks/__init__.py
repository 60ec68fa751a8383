"""The plan rules on a living calendar, judged against this athlete."""
