"""An athlete whom a coach or a club has added."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stridewatch.domain.core.wording import folded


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
    access_token: str = field(default="", repr=False)  # of their own sign-in to the app. It goes before any key.


def those_called(name: str, names: Mapping[str, str]) -> list[str]:
    """Gives the ids of those whom a name may mean: by their whole name, or else by whole words of it."""
    words = folded(name).split()
    words_by_id = {member_id: folded(own).split() for member_id, own in names.items()}
    exactly = [member_id for member_id, own in words_by_id.items() if own == words]
    in_part = [member_id for member_id, own in words_by_id.items() if set(words) <= set(own)]
    return (exactly or in_part) if words else []
