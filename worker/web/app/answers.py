"""How every page is answered: in a thread, with the strict headers, and with a refusal as a page of its own."""

from collections.abc import Awaitable, Callable

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from stridewatch.domain.errors import InputError, StoreError
from stridewatch.worker.views.app.rendering import rendered
from stridewatch.worker.web.app import guards

NO_STORE = "Your data cannot be reached just now. Try again in a minute."


def in_a_thread(handle: Callable[[Request], Response]) -> Callable[[Request], Awaitable[Response]]:
    return lambda request: run_in_threadpool(handle, request)


def guarded(handle: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            response = await handle(request)
        except HTTPException as refusal:
            response = message(refusal.detail, refusal.status_code)
        except StoreError:
            response = message(NO_STORE, 503)
        except InputError as error:
            response = message(str(error), 503)
        response.headers.update(guards.HEADERS)
        return response

    return endpoint


def message(text: str, status: int) -> Response:
    return HTMLResponse(rendered("message", text=text, status=status), status)


def redirect(path: str) -> Response:
    return RedirectResponse(path, 303)
