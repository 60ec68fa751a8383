"""What the user can say about a plan file, and what we say back about how it was read."""

from dataclasses import dataclass, field

MOST_WEEKS = 520


@dataclass(slots=True)
class Remarks:
    """Of one reading, gathered as it goes."""

    said: list[str] = field(default_factory=list)
    unknown_words: list[str] = field(default_factory=list)
    skipped_rows: list[int] = field(default_factory=list)

    def add(self, text: str) -> None:
        if text not in self.said:
            self.said.append(text)
