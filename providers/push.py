"""Pushes, through Apprise. An address holds secrets, so no message repeats more of it than its scheme."""

import logging

from stridewatch.domain.errors import InputError
from stridewatch.domain.notes.pushes import Push
from stridewatch.providers.errors import Unavailable

LONGEST_SCHEME = 12  # characters


def send(address: str, push: Push) -> None:
    import apprise  # it takes most of a second, and most cycles push nothing

    logging.getLogger("apprise").disabled = True  # it would log addresses
    sender = apprise.Apprise()
    if not sender.add(address):
        raise InputError(f"{described(address)} is not one that Apprise knows. Write it as in ntfys://ntfy.sh/TOPIC.")
    kind = apprise.NotifyType.WARNING if push.is_urgent else apprise.NotifyType.INFO
    if not sender.notify(push.body, push.title, kind, body_format=apprise.NotifyFormat.TEXT):
        raise Unavailable(f"{described(address)} did not take the push. Check it, and that its server is up.")


def described(address: str) -> str:
    scheme, has_one, _ = address.partition("://")
    is_plain = has_one and scheme.isalnum() and len(scheme) <= LONGEST_SCHEME
    return f"The {scheme} address in notify.urls" if is_plain else "An address in notify.urls"
