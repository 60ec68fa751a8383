"""What the reader of a note can do about it. A note offers nothing else."""

from dataclasses import dataclass

WHOEVER_RUNS_IT = "whoever runs stridewatch for you"


@dataclass(frozen=True, slots=True)
class Means:
    can_reply: bool = True  # nobody can in a calendar feed
    has_commands: bool = True  # only the person who runs the install has

    @property
    def before_training(self) -> str:
        """Holds back someone who is unwell, and wants no word of their health on the calendar."""
        return f"{'See stridewatch status' if self.has_commands else 'Speak to your coach'} before you train."

    def to_say(self, words: str) -> str:
        """Ends a sentence, as in "When it is over, reply: recovered"."""
        return f"reply: {words}" if self.can_reply else f"run: stridewatch tell {words}"

    def to_see(self, what: str, command: str) -> str:
        """Gives the sentence that leads to something for which a note has no room."""
        if self.has_commands:
            return f"For {what}, run: stridewatch {command}"
        return f"For {what}, ask {WHOEVER_RUNS_IT}."
