"""The routes of `serve` and of a fleet's receiver."""

from collections.abc import Awaitable
from typing import Protocol

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, generate_latest
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from stridewatch.domain.errors import InputError, StoreError
from stridewatch.worker.runtime import Clock, Runtime, wall_clock
from stridewatch.worker.usecases.links import holder_of
from stridewatch.worker.web.app.guards import PRIVATE
from stridewatch.worker.web.app.joining import Joining
from stridewatch.worker.web.app.routes import App
from stridewatch.worker.web.pages import PAGES
from stridewatch.worker.web.webhooks import (
    athletes_in_intervals_webhook,
    athletes_in_strava_webhook,
    challenge_in_strava_handshake,
)


class Service(Protocol):
    """What runs the cycles behind these routes."""

    registry: CollectorRegistry

    @property
    def is_healthy(self) -> bool: ...
    def request(self, athlete_id: str) -> None: ...


def routes(runtime: Runtime, service: Service, owner_id: str | None = None, clock: Clock = wall_clock) -> Starlette:
    """`owner_id` is the athlete whose read-only pages are served, where that is not the owner of the install."""
    received = Counter("stridewatch_webhooks", "Webhooks", ["provider", "result"], registry=service.registry)

    async def receive(provider: str, reading: Awaitable[set[str]]) -> Response:
        result = "refused"
        try:
            athlete_ids = await reading
            for athlete_id in athlete_ids:
                await run_in_threadpool(service.request, athlete_id)  # a write can wait for the store
            result = "recorded" if athlete_ids else "ignored"
        except StoreError:
            raise HTTPException(503, "not recorded") from None
        finally:
            received.labels(provider, result).inc()
        return JSONResponse({"result": result})  # a 200 even for a stranger's event, or it would be sent again

    async def intervals(request: Request) -> Response:
        return await receive("intervals", athletes_in_intervals_webhook(runtime, request))

    async def strava(request: Request) -> Response:
        return await receive("strava", athletes_in_strava_webhook(runtime, request))

    async def handshake(request: Request) -> Response:
        challenge = challenge_in_strava_handshake(request, runtime.settings.strava.webhook_secret)
        return JSONResponse({"hub.challenge": challenge})

    def health(_: Request) -> Response:
        is_healthy = service.is_healthy
        return JSONResponse({"healthy": is_healthy}, 200 if is_healthy else 503)

    def metrics(_: Request) -> Response:
        return Response(generate_latest(service.registry), media_type=CONTENT_TYPE_LATEST)

    def page(request: Request) -> Response:
        return _page(runtime, owner_id, request.path_params["token"], request.path_params["name"])

    return Starlette(
        routes=[
            Route("/webhooks/intervals", intervals, methods=["POST"]),
            Route("/webhooks/strava/{secret}", strava, methods=["POST"]),
            Route("/webhooks/strava/{secret}", handshake),
            Route("/healthz", health),
            Route("/metrics", metrics),
            Route("/pages/{token}/{name}", page),
            *Joining(runtime, service.request).routes(),
            *App(runtime, service.request, clock).routes(),
        ]
    )


def _page(runtime: Runtime, owner_id: str | None, token: str, name: str) -> Response:
    try:
        athlete_id = holder_of(runtime, owner_id, token)
        if athlete_id is None or name not in PAGES:
            raise HTTPException(404)
        page = PAGES[name]
        return Response(page.render(runtime, athlete_id), media_type=page.media_type, headers=PRIVATE)
    except StoreError:
        raise HTTPException(503) from None  # a calendar app may drop a feed that is "not found"
    except InputError:
        raise HTTPException(404) from None
