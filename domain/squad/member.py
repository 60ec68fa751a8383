"""An athlete whom a coach or a club has added."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Member:
    """What the coach has set for one athlete. It is stored."""

    id: str
    api_key: str = field(default="", repr=False)  # empty: the install's own, whatever that is at the time
    name: str = ""
    write_notes: bool = False
    share_plan: bool = False  # whether criticism of the plan goes onto their calendar
    cards: bool = False  # whether race cards do
    settings: dict[str, str] = field(default_factory=dict)
