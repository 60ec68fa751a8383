"""The two pages of an invitation: the way to Intervals.icu's sign-in, and the way back."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_hex

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from stridewatch.domain.errors import InputError, StoreError
from stridewatch.providers.errors import ProviderError
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.usecases.joining import is_an_invitation, join, sign_in_address
from stridewatch.worker.views.app.rendering import rendered
from stridewatch.worker.web.app import guards
from stridewatch.worker.web.app.answers import guarded, in_a_thread, redirect

COOKIE = "stridewatch-joining"  # it holds the state of the sign-in, and the invitation
WAY_BACK = "/join/back"
SIGN_IN_WITHIN_S = 1800
NO_INVITATION = "This invitation is not valid, or has been renewed. Ask your coach for the latest one."


@dataclass(frozen=True, slots=True)
class Joining:
    runtime: Runtime
    request_cycle: Callable[[str], None]

    def routes(self) -> list[Route]:
        return [
            Route(WAY_BACK, guarded(in_a_thread(self._back))),
            Route("/join/{token}", guarded(in_a_thread(self._invite))),
        ]

    def _invite(self, request: Request) -> Response:
        token, state, is_https = request.path_params["token"], token_hex(16), guards.is_https(request)
        if not is_an_invitation(self.runtime, token):
            raise HTTPException(403, NO_INVITATION)
        way_back = f"{'https' if is_https else 'http'}://{request.url.netloc}{WAY_BACK}"
        response = HTMLResponse(rendered("join", address=sign_in_address(self.runtime, way_back, state)))
        response.set_cookie(COOKIE, f"{state}.{token}", SIGN_IN_WITHIN_S, path=WAY_BACK, secure=is_https, httponly=True)
        return response

    def _back(self, request: Request) -> Response:
        state, _, token = request.cookies.get(COOKIE, "").partition(".")
        if not is_an_invitation(self.runtime, token):
            raise HTTPException(
                403, "The sign-in took too long, or ended in another browser. Open your invitation again."
            )
        try:
            member_id, home_token = join(self.runtime, str(request.url), state)
        except StoreError:
            raise
        except (InputError, ProviderError) as error:
            cause = str(error).partition(". ")[0].rstrip(".")
            raise HTTPException(400, f"{cause}. Open your invitation again, and leave every box ticked.") from None
        self.request_cycle(member_id)
        response = redirect("/app/")
        response.delete_cookie(COOKIE, WAY_BACK)
        guards.sign_in(response, request, home_token)
        return response
