"""The routes of `serve`. A webhook only says "look again": nothing in it is believed."""

import json
import socket
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from hmac import compare_digest
from threading import Thread
from typing import Any

import uvicorn
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import SecretStr
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from stridewatch.domain.errors import InputError
from stridewatch.storage.database import StoreError
from stridewatch.worker.daemon import Daemon
from stridewatch.worker.pages import PAGES, page_token

LARGEST_BODY_BYTES = 2**20
_PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}


def routes(daemon: Daemon) -> Starlette:
    runtime, settings = daemon.runtime, daemon.runtime.settings

    async def intervals(request: Request) -> set[str]:
        body = await _json_object(request)
        _require(body.get("secret"), settings.intervals.webhook_secret)
        events = body.get("events")
        if not isinstance(events, list):
            raise HTTPException(400, "events should be a list")
        named = {str(event.get("athlete_id")) for event in events if isinstance(event, dict)}
        return {athlete_id for athlete_id in named if athlete_id.isprintable() and runtime.athletes.by_id(athlete_id)}

    async def strava(request: Request) -> set[str]:
        _require(request.path_params["secret"], settings.strava.webhook_secret)
        owner = (await _json_object(request)).get("owner_id")
        if not isinstance(owner, int | str) or not str(owner).isdigit():
            raise HTTPException(400, "owner_id is missing")
        return runtime.athletes.on_strava_as(str(owner))

    def webhook(athletes_in: Callable[[Request], Awaitable[set[str]]]) -> Callable[[Request], Awaitable[Response]]:
        async def receive(request: Request) -> Response:
            result = "refused"
            try:
                for athlete_id in (athletes := await athletes_in(request)):
                    await run_in_threadpool(daemon.request, athlete_id)  # a write can wait for the store
                result = "recorded" if athletes else "ignored"
            except StoreError:
                raise HTTPException(503, "not recorded") from None
            finally:
                daemon.webhooks.labels(athletes_in.__name__, result).inc()
            return JSONResponse({"result": result})  # a 200 even for a stranger's event, or it would be sent again

        return receive

    async def handshake(request: Request) -> Response:
        for given in (request.path_params["secret"], request.query_params.get("hub.verify_token")):
            _require(given, settings.strava.webhook_secret)
        if request.query_params.get("hub.mode") != "subscribe" or "hub.challenge" not in request.query_params:
            raise HTTPException(400, "not a handshake")
        return JSONResponse({"hub.challenge": request.query_params["hub.challenge"]})

    async def health(_: Request) -> Response:
        return JSONResponse({"healthy": daemon.is_healthy}, 200 if daemon.is_healthy else 503)

    async def metrics(_: Request) -> Response:
        return Response(generate_latest(daemon.registry), media_type=CONTENT_TYPE_LATEST)

    def page(request: Request) -> Response:
        try:
            job = runtime.stored_job()
            _require(request.path_params["token"], SecretStr(page_token(job)), status=404)
            media_type, make = PAGES[request.path_params["name"]]
            return Response(make(job), media_type=media_type, headers=_PRIVATE)
        except (InputError, KeyError):
            raise HTTPException(404) from None

    return Starlette(
        routes=[
            Route("/webhooks/intervals", webhook(intervals), methods=["POST"]),
            Route("/webhooks/strava/{secret}", webhook(strava), methods=["POST"]),
            Route("/webhooks/strava/{secret}", handshake),
            Route("/healthz", health),
            Route("/metrics", metrics),
            Route("/pages/{token}/{name}", page),
        ]
    )


@contextmanager
def listening(app: Starlette, host: str, port: int) -> Iterator[int]:
    """Yields the port."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"{host}:{port} cannot be used ({error.strerror}). Choose another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sys.setswitchinterval(0.001)  # so that a busy cycle does not hold up an answer
    # The addresses hold secrets, so there is no access log.
    config = uvicorn.Config(app, access_log=False, log_config=None, lifespan="off", timeout_graceful_shutdown=5)
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        server.should_exit = True
        thread.join()


def _require(given: Any, secret: SecretStr | None, status: int = 403) -> None:
    if not (
        secret
        and isinstance(given, str)
        and compare_digest(given.encode(errors="replace"), secret.get_secret_value().encode())
    ):
        raise HTTPException(status)


async def _json_object(request: Request) -> dict[str, Any]:
    body = bytearray()
    try:
        if int(request.headers.get("Content-Length", 0)) > LARGEST_BODY_BYTES:
            raise HTTPException(413)
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY_BYTES:
                raise HTTPException(413)
        parsed = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        parsed = None
    if not isinstance(parsed, dict):
        raise HTTPException(400, "not a JSON object")
    return parsed
