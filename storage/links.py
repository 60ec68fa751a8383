"""The tokens that sign a browser in. A coach who does not run has no rows of their own, so the seeds are marks."""

import hmac
import time
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from secrets import token_hex

from stridewatch.storage.database import Database
from stridewatch.storage.marks import Marks

# Any holder but these two is a member's id.
OPERATOR = "me"  # whoever runs the install
INVITED = "invited"  # whoever may join the squad
TOKEN_BYTES = 24


@dataclass(frozen=True, slots=True)
class Links:
    database: Database

    def token_of(self, holder: str) -> str:
        if not self._tokens(holder):
            Marks(self.database).set(_prefix(holder) + token_hex(TOKEN_BYTES), time.time())
        return self._tokens(holder)[0]

    def holder_of(self, token: str) -> str | None:
        holder = token.partition(".")[0]
        if not (token.isascii() and token.isprintable()):
            return None
        return holder if any(hmac.compare_digest(token, right) for right in self._tokens(holder)) else None

    def has(self, holder: str) -> bool:
        return bool(self._tokens(holder))

    def revoke(self, holder: str) -> None:
        Marks(self.database).forget_all(_prefix(holder))

    def _tokens(self, holder: str) -> list[str]:
        """Where the install has a secret key, a copy of the store alone gives no token away."""
        key = next(iter(self.database.sealer.keys), "").encode()
        seeds = Marks(self.database).starting_with(_prefix(holder))
        secrets = (hmac.digest(key, seed.encode(), "sha256")[:TOKEN_BYTES] for seed in seeds)
        return [f"{holder}.{urlsafe_b64encode(secret).decode()}" for secret in secrets]


def _prefix(holder: str) -> str:
    return f"link:{holder}:"
