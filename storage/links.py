"""The tokens that sign a browser in. A coach who does not run has no rows of their own, so each is kept in a mark's name."""

import hmac
import time
from dataclasses import dataclass
from secrets import token_urlsafe

from stridewatch.storage.database import Database
from stridewatch.storage.marks import Marks
from stridewatch.storage.sealing import Sealer

# Any holder but these two is a member's id.
OPERATOR = "me"  # whoever runs the install
INVITED = "invited"  # whoever may join the squad
TOKEN_BYTES = 24
_LINK = "link:"


@dataclass(frozen=True, slots=True)
class Links:
    database: Database

    def token_of(self, holder: str) -> str:
        if not self._tokens(holder):
            secret = self.database.sealer.sealed(token_urlsafe(TOKEN_BYTES))
            Marks(self.database).set(_prefix(holder) + secret, time.time())
        return self._tokens(holder)[0]

    def holder_of(self, token: str) -> str | None:
        holder = token.partition(".")[0]
        if not (token.isascii() and token.isprintable()) or ":" in holder:
            return None
        return holder if any(hmac.compare_digest(token, right) for right in self._tokens(holder)) else None

    def has(self, holder: str) -> bool:
        return bool(self._tokens(holder))

    def revoke(self, holder: str) -> None:
        Marks(self.database).forget_all(_prefix(holder))

    def _tokens(self, holder: str) -> list[str]:
        sealed = Marks(self.database).starting_with(_prefix(holder))
        return [f"{holder}.{self.database.sealer.opened(secret)}" for secret in sealed]


def resealed_name(name: str, old: Sealer, new: Sealer) -> str:
    """The name of any other mark comes back as it is."""
    if not name.startswith(_LINK):
        return name
    holder, _, secret = name.removeprefix(_LINK).partition(":")
    return _prefix(holder) + new.sealed(old.opened(secret))


def _prefix(holder: str) -> str:
    return f"{_LINK}{holder}:"
