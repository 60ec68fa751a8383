"""Reading the providers' webhooks. One only says "look again": nothing else in it is believed."""

import json
from hmac import compare_digest
from typing import Any

from pydantic import SecretStr
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from stridewatch.worker.runtime import Runtime
from stridewatch.worker.usecases.webhooks import athletes_among, athletes_on_strava_as

LARGEST_BODY_BYTES = 2**20


async def athletes_in_intervals_webhook(runtime: Runtime, request: Request) -> set[str]:
    body = await _json_object(request)
    _require(body.get("secret"), runtime.settings.intervals.webhook_secret)
    events = body.get("events")
    if not isinstance(events, list):
        raise HTTPException(400, "events should be a list")
    kinds = [(str(event.get("athlete_id")), str(event.get("type"))) for event in events if isinstance(event, dict)]
    return await run_in_threadpool(athletes_among, runtime, kinds)


async def athletes_in_strava_webhook(runtime: Runtime, request: Request) -> set[str]:
    _require(request.path_params["secret"], runtime.settings.strava.webhook_secret)
    body = await _json_object(request)
    owner = body.get("owner_id")
    if not isinstance(owner, int | str) or not str(owner).isdigit():
        raise HTTPException(400, "owner_id is missing")
    return await run_in_threadpool(athletes_on_strava_as, runtime, str(owner), str(body.get("subscription_id")))


def challenge_in_strava_handshake(request: Request, secret: SecretStr | None) -> str:
    query = request.query_params
    _require(request.path_params["secret"], secret)
    _require(query.get("hub.verify_token"), secret)
    if query.get("hub.mode") != "subscribe" or "hub.challenge" not in query:
        raise HTTPException(400, "not a handshake")
    return query["hub.challenge"]


def _require(given: Any, secret: SecretStr | None) -> None:
    if not secret or not isinstance(given, str):
        raise HTTPException(403)
    if not compare_digest(given.encode(errors="replace"), secret.get_secret_value().encode()):
        raise HTTPException(403)


async def _json_object(request: Request) -> dict[str, Any]:
    try:
        parsed = json.loads(await _body_within_the_limit(request))
    except (ValueError, RecursionError, ClientDisconnect):
        parsed = None
    if not isinstance(parsed, dict):
        raise HTTPException(400, "not a JSON object")
    return parsed


async def _body_within_the_limit(request: Request) -> bytearray:
    if int(request.headers.get("Content-Length", 0)) > LARGEST_BODY_BYTES:
        raise HTTPException(413)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY_BYTES:
            raise HTTPException(413)
    return body
