"""The athlete that --athlete names. Every command takes it, at any place in the line."""

from contextvars import ContextVar

_chosen = ContextVar[str | None]("chosen_athlete", default=None)


def chosen_athlete() -> str | None:
    return _chosen.get()


def choose_athlete(athlete_id: str) -> None:
    _chosen.set(athlete_id)


def take_athlete(words: list[str]) -> None:
    """Removes the option from the words, and keeps its value for the command."""
    _chosen.set(_pop_athlete(words))


def _pop_athlete(words: list[str]) -> str | None:
    for index, word in enumerate(words):
        if word.startswith("--athlete="):
            return words.pop(index).partition("=")[2]
        if word == "--athlete" and index + 1 < len(words):
            del words[index]
            return words.pop(index)
    return None
