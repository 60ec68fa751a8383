"""Gathers what we tell the user about how a plan file was read."""

from dataclasses import dataclass, field

MOST_WEEKS = 520


@dataclass(slots=True)
class Remarks:
    said: list[str] = field(default_factory=list)
    unknown_words: list[str] = field(default_factory=list)
    skipped_rows: list[int] = field(default_factory=list)

    def add(self, text: str) -> None:
        if text not in self.said:
            self.said.append(text)
