"""Provider failures are named for the caller's next move. No message holds a secret.

ProviderError
    Unavailable       try again next cycle
        RateLimited   do not call before the wait is over
    NeedsLogin        only the athlete can mend it
        Revoked       the grant is gone, and cached data must go with it
    Refused           the request itself was turned down
    OutcomeUnknown    a write may or may not have happened: look before doing anything else
"""

from datetime import timedelta


class ProviderError(Exception):
    pass


class Unavailable(ProviderError):
    pass


class RateLimited(Unavailable):
    def __init__(self, message: str, wait: timedelta) -> None:
        super().__init__(message)
        self.wait = wait


class NeedsLogin(ProviderError):
    pass


class Revoked(NeedsLogin):
    pass


class Refused(ProviderError):
    pass


class OutcomeUnknown(ProviderError):
    pass
