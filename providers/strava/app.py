"""This client does what a Strava app does in its own name: sign-in, revocation and its webhook subscription."""

import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from stridewatch.domain.core.tokens import Tokens
from stridewatch.domain.core.wording import plain
from stridewatch.providers.errors import NeedsLogin, Unavailable
from stridewatch.providers.http import Http, Response
from stridewatch.providers.strava.client import ASSUMED_TOKEN_LIFE_S, NAME, StravaApp

SCOPE = "activity:read_all"
LONGEST_REFUSAL = 80  # characters


@dataclass(frozen=True, slots=True)
class AppClient:
    http: Http
    app: StravaApp

    def authorize_url(self, redirect: str, state: str) -> str:
        query = {
            "client_id": self.app.client_id,
            "redirect_uri": redirect,
            "response_type": "code",
            "scope": SCOPE,
            "state": state,
            "approval_prompt": "force",
        }
        return f"{self.app.oauth_url}/authorize?{urlencode(query)}"

    def exchange(self, query: dict[str, str]) -> tuple[Tokens, str | None]:
        """Exchanges the code of a sign-in for the tokens and the athlete's id at Strava."""
        granted_scopes = query.get("scope", "").replace(",", " ").split()
        if SCOPE not in granted_scopes:
            raise NeedsLogin(
                "The box for private activities was not ticked, so runs would go missing. Sign in again, and tick it."
            )
        form = self._credentials | {"code": query["code"], "grant_type": "authorization_code"}
        data = self._accepted(self.http.send("POST", f"{self.app.oauth_url}/token", repeatable=False, data=form))
        if not (isinstance(data, dict) and data.get("refresh_token") and data.get("access_token")):
            raise Unavailable(f"{NAME} sent no token. Try again.")
        tokens = Tokens(
            refresh=str(data["refresh_token"]),
            access=str(data["access_token"]),
            expires_at=time.time() + ASSUMED_TOKEN_LIFE_S,
        )
        athlete = data.get("athlete")
        owner = athlete.get("id") if isinstance(athlete, dict) else None
        return tokens, str(owner) if owner else None

    def revoke(self, tokens: Tokens) -> None:
        auth = (self.app.client_id, self.app.client_secret)
        form = {"token": tokens.refresh}
        self._accepted(self.http.send("POST", f"{self.app.oauth_url}/revoke", repeatable=True, auth=auth, data=form))

    def subscriptions(self) -> dict[str, str]:
        """Returns the address of each subscription by its id."""
        data = self._accepted(self.http.send("GET", self._subscriptions, repeatable=True, params=self._credentials))
        if not isinstance(data, list):
            raise Unavailable(f"{NAME} sent no list of subscriptions. Try again.")
        return {str(row.get("id")): str(row.get("callback_url")) for row in data if isinstance(row, dict)}

    def subscribe(self, callback_url: str, verify_token: str) -> None:
        form = self._credentials | {"callback_url": callback_url, "verify_token": verify_token}
        self._accepted(self.http.send("POST", self._subscriptions, repeatable=False, data=form))

    def unsubscribe(self, subscription_id: str) -> None:
        url = f"{self._subscriptions}/{subscription_id}"
        self._accepted(self.http.send("DELETE", url, repeatable=False, params=self._credentials))

    @property
    def _subscriptions(self) -> str:
        return f"{self.app.base_url}/push_subscriptions"

    @property
    def _credentials(self) -> dict[str, str]:
        return {"client_id": self.app.client_id, "client_secret": self.app.client_secret}

    def _accepted(self, reply: Response) -> Any:
        if reply.ok:
            return reply.data
        errors = reply.fields.get("errors")
        fault = errors[0] if isinstance(errors, list) and errors else None
        if reply.status == 429 or not isinstance(fault, dict):
            raise Unavailable(f"{NAME} answered with HTTP {reply.status}. Try again later.")
        why = plain(f"{fault.get('field')}: {fault.get('code')}", LONGEST_REFUSAL)
        raise NeedsLogin(
            f"{NAME} refused ({why}). Check the app, and its subscription, at https://www.strava.com/settings/api."
        )
