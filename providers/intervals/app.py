"""Signs an athlete in through an Intervals.icu OAuth app, which webhooks need."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from stridewatch.providers.errors import NeedsLogin, Unavailable
from stridewatch.providers.http import Http
from stridewatch.providers.intervals.client import NAME

SCOPES = ("ACTIVITY:READ", "WELLNESS:READ", "CALENDAR:WRITE", "SETTINGS:READ")


@dataclass(frozen=True, slots=True)
class IntervalsApp:
    http: Http
    base_url: str
    client_id: str = ""
    client_secret: str = field(default="", repr=False)

    def authorize_url(self, redirect: str, state: str) -> str:
        query = {"client_id": self.client_id, "redirect_uri": redirect, "scope": ",".join(SCOPES), "state": state}
        return f"{self.base_url.removesuffix('/api/v1')}/oauth/authorize?{urlencode(query)}"

    def exchange(self, query: dict[str, str]) -> str:
        """Exchanges the code of a sign-in for a token, which does not expire."""
        form = {"client_id": self.client_id, "client_secret": self.client_secret, "code": query["code"]}
        reply = self.http.send("POST", f"{self.base_url.removesuffix('/v1')}/oauth/token", repeatable=False, data=form)
        token = reply.fields.get("access_token")
        if not reply.ok or not isinstance(token, str):
            raise NeedsLogin(
                f"{NAME} gave no token. Check intervals.client_id and client_secret; a code lasts two minutes."
            )
        if lacking := _lacking_scopes(reply.fields.get("scope")):
            raise NeedsLogin(f"{NAME} did not grant {', '.join(lacking)}. Sign in again, and leave every box ticked.")
        return token

    def revoke(self, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        reply = self.http.send("DELETE", f"{self.base_url}/disconnect-app", repeatable=True, headers=headers)
        if not reply.ok and reply.status != 401:  # 401: it is gone already
            raise Unavailable(f"{NAME} did not revoke the token (HTTP {reply.status}).")


def _lacking_scopes(listed: object) -> list[str]:
    """A reply that lists no scopes has granted them all, and leave to write includes leave to read."""
    if not listed:
        return []
    given = str(listed).split(",")
    return [scope for scope in SCOPES if scope not in given and scope.replace("READ", "WRITE") not in given]
