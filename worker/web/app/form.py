"""A form's fields, read as people type them. An error names the field by its label."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from hashlib import sha256
from math import nan
from typing import TypeVar

from stridewatch.domain.core.days import EARLIEST, LATEST
from stridewatch.domain.errors import InputError

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Form:
    """A query is read in the same way."""

    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)
    uploads: Mapping[str, Upload] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        files = [(name, sha256(upload.content).hexdigest()) for name, upload in self.uploads.items()]
        return sha256(ascii([*self.fields.items(), *files]).encode()).hexdigest()

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def texts(self, name: str) -> list[str]:
        return [value.replace("\0", "").strip() for value in self.fields.get(name, ())]

    def day(self, name: str, label: str) -> date | None:
        if not self.text(name):
            return None
        try:
            day = date.fromisoformat(self.text(name))
        except ValueError:
            day = LATEST
        if not EARLIEST <= day < LATEST:
            raise InputError(f"{label} is not a date. Write it as 2027-04-18.")
        return day

    def number(self, name: str, label: str, least: float, most: float) -> float | None:
        if not self.text(name):
            return None
        try:
            number = float(self.text(name).replace(",", "."))
        except ValueError:
            number = nan
        if not least <= number <= most:
            raise InputError(f"{label} should be a number from {least:g} to {most:g}.")
        return number

    def whole_number(self, name: str, label: str, least: int, most: int) -> int | None:
        number = self.number(name, label, least, most)
        return None if number is None else round(number)

    def yes_or_no(self, name: str) -> bool | None:
        return {"yes": True, "no": False}.get(self.text(name))

    def choice(self, name: str, kind: type[Choice]) -> Choice | None:
        return next((one for one in kind if one == self.text(name)), None)


T = TypeVar("T")


def required(value: T | None, what: str) -> T:
    if value is None:
        raise InputError(f"Give {what}.")
    return value
