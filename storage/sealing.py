"""Encrypting stored credentials. The first key seals; any of them opens."""

from base64 import urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from stridewatch.domain.errors import InputError

if TYPE_CHECKING:
    from cryptography.fernet import MultiFernet

MARK = "sealed:"
SHORTEST_KEY = 24
_HOW = "Set STRIDEWATCH_SECRET_KEYS to the output of `openssl rand -hex 32`, followed by any earlier keys, with commas."


@dataclass(frozen=True)
class Sealer:
    keys: Sequence[str] = field(repr=False)
    required: bool

    def sealed(self, text: str) -> str:
        if not (self.keys or self.required):
            return text
        return MARK + self._fernet.encrypt(text.encode()).decode()

    def opened(self, text: str) -> str:
        if not text.startswith(MARK):
            return text
        fernet = self._fernet
        from cryptography.fernet import InvalidToken  # it comes only with the extra "fleet"

        try:
            return fernet.decrypt(text.removeprefix(MARK)).decode()
        except InvalidToken:
            raise InputError(f"Stored credentials were encrypted with another key. {_HOW}") from None

    @cached_property
    def _fernet(self) -> "MultiFernet":
        if not self.keys or min(map(len, self.keys)) < SHORTEST_KEY:
            raise InputError(
                f"Credentials in this store are encrypted, with keys of {SHORTEST_KEY} characters or more. {_HOW}"
            )
        try:
            from cryptography.fernet import Fernet, MultiFernet
        except ImportError:
            raise InputError("Encryption needs the extra: install stridewatch[fleet].") from None
        return MultiFernet([Fernet(urlsafe_b64encode(sha256(key.encode()).digest())) for key in self.keys])
