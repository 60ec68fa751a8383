"""Holds an OAuth grant, which the providers renew and the store keeps."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Tokens:
    """An OAuth grant. Each refresh may replace both tokens."""

    refresh: str = field(repr=False)
    access: str | None = field(default=None, repr=False)
    expires_at: float = 0  # epoch seconds
    refused_at: float | None = None  # when the provider last said that the grant is gone
